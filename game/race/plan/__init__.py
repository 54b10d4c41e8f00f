"""The plan: the time before the signal, in which a player sets blocks."""
