"""Finding and running users' walkers, in Python or any other language. Start at `finding.py`."""
