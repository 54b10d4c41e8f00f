"""Mazes that are given as the four walls of each cell."""
