"""Searches for the best use of the blocks."""
