"""For each mode, what stands between its rules and the race screen."""
