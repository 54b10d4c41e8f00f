"""Grading a class's walkers. Start at `tournament.py`."""
