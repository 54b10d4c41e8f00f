"""The rules of a race as kernels: state in flat memory, and `advance.py`, the one step function."""
