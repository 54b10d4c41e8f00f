"""Draws everything in `assets/images/`. From the project's root: `python -m assets.scripts.art`."""
