"""A director for each mode, which connects the mode's rules to the race screen."""
