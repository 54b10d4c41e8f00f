"""Working out which of a foreign file's symbols are wall, start and exit. Start at `meanings.py`."""
