"""Series of races, from a level or from a stream of random mazes."""
