"""What the game keeps for the player. `profile.py` holds it while the game runs."""
