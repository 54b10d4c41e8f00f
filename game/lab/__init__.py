"""Batch simulation, statistics and plots."""
