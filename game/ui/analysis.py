"""What a level amounts to: the verdict, the rival's route and the best one."""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from game.errors import InputError
from game.maze.grid import EXIT, KEY, Maze, Tiles, opposite
from game.maze.kernel import Engine, interpreted
from game.maze.level import Level
from game.maze.walkers import Walk, walk
from game.race.course import STAND_IN, USUAL_RIVAL
from game.race.par import MAX_PICKUPS, BestRun, best_run
from game.ui.art.palette import BAD, GOLD, GOOD, Color

BEST_SHIFT: Final = 4


class Assessment(NamedTuple):
    headline: str
    detail: str
    color: Color


NO_EXIT: Final = Assessment("No exit", "Paint an exit to race or save this level.", BAD)
_LOST_KEY = Assessment("Key out of reach", "Open a way to every key, or nobody can win.", BAD)
_MANY_KEYS = Assessment("Too many keys", f"A level may have {MAX_PICKUPS} keys at most.", BAD)
_DEAD = Assessment("No way out", "A dead maze: the player wins by calling it.", GOLD)
_ESCAPES = Assessment("The robot escapes", "Ready to race.", GOOD)


@dataclass(frozen=True)
class Analysis:
    assessment: Assessment
    rival: str
    walked: Walk
    best: BestRun | None

    @property
    def raceable(self) -> bool:
        return self.assessment.color != BAD


def sentence(cause: str) -> str:
    """An error's cause, which is worded to follow "Error:", made fit to stand alone."""
    return f"{cause[:1].upper()}{cause[1:].rstrip('.')}."


def analyse(level: Level, engine: Engine = interpreted) -> Analysis:
    maze, rival, best = level.maze, level.rival or USUAL_RIVAL, None
    walked = walk(maze, rival, engine=engine)
    if EXIT not in maze.cells:
        assessment = NO_EXIT
    elif walked.verdict == "dead":
        assessment = _DEAD
    elif maze.cells.count(KEY) > MAX_PICKUPS:
        assessment = _MANY_KEYS
    else:
        try:
            best = best_run(maze, engine=engine)
            assessment = _way_out(level, walked) if best else _DEAD
        except InputError:
            assessment = _LOST_KEY
    return Analysis(assessment, rival, walked, best)


def route_links(maze: Maze, analysis: Analysis) -> Tiles:
    """For each tile, a bit for each side that the rival crosses, and above those the same for the best route."""
    links = np.zeros(len(maze.cells), np.uint8)
    for route, shift in ((analysis.walked.route, 0), (analysis.best.route if analysis.best else b"", BEST_SHIFT)):
        cells, headings = maze.cells_along(route), np.frombuffer(route, np.uint8)
        for heading, offset in enumerate(maze.offsets):
            left = cells[:-1][headings == heading]
            links[left] |= 1 << heading + shift
            links[left + offset] |= 1 << opposite(heading) + shift
    return links.reshape(-1, maze.stride)[1:-1, 1:-1]


def _way_out(level: Level, walked: Walk) -> Assessment:
    if walked.verdict == "escaped":
        return _ESCAPES
    headline = "The robot is trapped" if walked.verdict == "trapped" else "The robot gives up"
    instead = "The player races the clock." if level.rival else f"The {STAND_IN} robot will race instead."
    return Assessment(headline, instead, GOLD)
