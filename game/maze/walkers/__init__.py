"""The rules by which a walker, or a robot, picks its next step. `kinds.py` is the table of them."""
