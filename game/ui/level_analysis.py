"""What a level amounts to: the verdict, the rival's route and the best one."""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Engine, interpreted
from game.language import as_sentence, tr
from game.maze.grid import Maze, Tiles, opposite
from game.maze.level import Level
from game.maze.walkers.walking import Walk, walk
from game.race.course.par import BestRun
from game.race.course.rivals import never_out
from game.race.make_course import inspect_level
from game.ui.art.palette import BAD, GOLD, GOOD, Color

BEST_SHIFT: Final = 4


class Assessment(NamedTuple):
    headline: str
    detail: str
    color: Color


_DEAD = Assessment(tr("No way out"), tr("A dead maze: the player wins by calling it."), GOLD)
_ESCAPES = Assessment(tr("The robot escapes"), tr("Ready to race."), GOOD)


@dataclass(frozen=True)
class Analysis:
    assessment: Assessment
    rival: str
    walked: Walk
    best: BestRun | None
    raceable: bool


def sentence(cause: str) -> str:
    """An error's cause, which is worded to follow "Error:", made fit to stand alone."""
    return as_sentence(cause if cause.endswith(".") else tr("{cause}.", cause=cause))


def analyse(level: Level, engine: Engine = interpreted) -> Analysis:
    rival = level.rivals[0]
    walked, (best, fault, _) = walk(level.maze, rival, engine=engine), inspect_level(level, engine)
    if fault:
        assessment = Assessment(fault.headline, sentence(fault.cause), BAD)
    else:
        assessment = _way_out(level, walked) if best else _DEAD
    return Analysis(assessment, rival, walked, best, raceable=not (fault and fault.fatal))


def route_links(maze: Maze, analysis: Analysis) -> Tiles:
    """For each tile, bits 0 to 3 mark the sides that the rival's route crosses, and bits 4 to 7 the best route's."""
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
    headline = tr("The robot is trapped") if walked.verdict == "trapped" else tr("The robot gives up")
    return Assessment(headline, never_out(level.rivals[0], stays=bool(level.rival)), GOLD)
