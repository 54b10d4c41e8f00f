"""Races that go an action at a time, for the Gymnasium environments and for policies. Start at `batch.py`."""
