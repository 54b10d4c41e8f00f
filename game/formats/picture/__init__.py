"""Pictures of mazes. Start at `reading.py`."""
