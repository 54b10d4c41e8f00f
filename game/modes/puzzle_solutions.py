"""The solutions of the campaign's puzzles, as races to watch."""

from typing import Final

from game.maze.grid import Position
from game.race.course.course import Course
from game.race.solver.plays import Play, PlayFinder

HINTED_BLOCKS: Final[dict[str, tuple[Position, ...]]] = {
    "The Old Oak": ((11, 5),),
    "The Toadstool": ((11, 6),),
    "Boulder and Fern": ((10, 7),),
    "The Back Door": ((11, 9),),
    "The Apple Pips": ((11, 6),),
    "Up the Garden Path": ((11, 10),),
    "Stepping Stone": ((7, 6), (10, 5)),
    "The Cut Flower": ((9, 6), (8, 6)),
    "The Spade and the Hoe": ((11, 9), (11, 3)),
    "The Butterfly Twins": ((1, 8), (1, 6)),
    "The Portcullis": (),
    "The Asp": (),
    "The Scales of Anubis": ((1, 8),),
    "The Plumb Line": ((6, 5), (1, 8)),
    "The False Door": ((11, 7), (11, 9)),
    "The Sarcophagus": (),
    "The Drawbridge": ((11, 5),),
    "The Hourglass": ((11, 3),),
    "The Oasis": ((11, 9),),
    "The Riddle of the Sphinx": ((8, 1),),
    "The Skating Pond": (),
    "Below Zero": ((8, 7),),
    "Curling": ((9, 6),),
    "Back to Square One": ((11, 5),),
    "Deep Snow": ((11, 9),),
    "Slalom": ((9, 5), (3, 9)),
    "The Snow Globe": ((6, 7),),
    "Ice Fishing": ((1, 6),),
    "Heart of Ice": ((5, 2),),
    "The Walrus": ((11, 2), (11, 12)),
    "Return to Sender": ((10, 6),),
    "Belt and Braces": ((6, 8), (6, 6)),
    "Smoke and Mirrors": ((8, 11),),
    "The Conveyor": ((3, 13), (6, 9)),
    "The Steam Press": (),
    "The Looking Glass": ((10, 7),),
    "Left-Hand Drive": ((11, 9), (7, 1)),
    "Ping-Pong": ((8, 4),),
    "The Missing Links": ((6, 7), (8, 7), (11, 7)),
    "The Prime Mover": ((1, 4), (3, 13)),
}
"""For each puzzle's title, the blocks that its hint means, in the order of setting.

A search could take minutes, and at `easy` it may find a win that misses the idea.
"""


def hinted_play(course: Course) -> Play:
    """The way to play a puzzle's hinted blocks that leaves most time to spare."""
    play = PlayFinder(course).roomiest(HINTED_BLOCKS[course.level.title])
    assert play
    return play
