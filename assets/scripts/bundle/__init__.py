"""Builds a folder that runs with no Python: `python -m assets.scripts.bundle`."""
