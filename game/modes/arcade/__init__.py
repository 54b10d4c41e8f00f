"""Arcade's rules: a run of heats, how each is generated, and what it scores."""
