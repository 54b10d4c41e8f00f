"""Printable pictures of a maze and a route. `figure.py` lays one out, and each other module writes a format."""
