"""Threads, processes and signals. It knows nothing of mazes."""
