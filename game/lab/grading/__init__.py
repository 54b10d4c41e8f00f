"""Grading a class's walkers. Start at `tournament.py`.

`exports` finds each student's files, `submissions` picks the one to run, and `contestants` runs it on the mazes of
`exercises`. `mistakes` names what went wrong. `marks` and `pages` report it.
"""
