"""Headless work: simulations, series of races, and grading a class."""
