"""Maze Race."""
