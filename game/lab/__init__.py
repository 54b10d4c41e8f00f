"""Batch simulation, statistics and plots. `simulation.simulate` is the way in."""
