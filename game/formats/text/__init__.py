"""Mazes that are written as text. `families.py` finds which reader suits a text."""
