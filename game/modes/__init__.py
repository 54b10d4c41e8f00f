"""The rules of each way to play: which race comes next, and what it is worth. No pygame, files or clock."""
