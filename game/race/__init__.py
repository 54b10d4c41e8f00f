"""The rules of a race: ticks, movement, pace, bots and scoring. No pygame, files or clock."""
