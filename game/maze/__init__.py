"""Grids, tiles, generators, walkers and searches. No pygame, files, clock or global random state."""
