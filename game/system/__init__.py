"""Threads, processes and signals. This package knows nothing of mazes."""
