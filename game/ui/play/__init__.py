"""A race in real time: who gives the commands, and what is said and heard."""
