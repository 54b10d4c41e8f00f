"""Maps from the Tiled editor. Start at `reading.py`."""
