"""Many mazes, several walkers, one set of statistics. Start at `simulation.py`."""
