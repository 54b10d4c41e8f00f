"""Synthesises everything in assets/sounds. Run `python -m assets.scripts.sound` from the top of a checkout."""
