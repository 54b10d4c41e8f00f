"""Hot loops that are written once, and either interpreted or compiled by Numba. Start at `kernel.py`."""
