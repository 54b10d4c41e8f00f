"""Printable pictures of a maze and a route. `figure.py` lays one out, and the other modules write a format each."""
