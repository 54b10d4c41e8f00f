"""Files: what ships with the game, and what the player saves."""
