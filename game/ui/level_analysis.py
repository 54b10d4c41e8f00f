"""What a level amounts to: the verdict, the rivals' routes and the best one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Engine, interpreted
from game.language import as_sentence, tr
from game.maze.grid import Maze, opposite
from game.maze.level import Level
from game.maze.walkers.walking import Walk, walk
from game.race.course.par import BestRun
from game.race.course.rivals import never_out
from game.race.make_course import inspect_level
from game.ui.art.palette import BAD, GOLD, GOOD, Color

BEST_SHIFT, TWIN_SHIFT = 4, 8
RouteLinks = NDArray[np.uint16]


class Assessment(NamedTuple):
    headline: str
    detail: str
    color: Color


_DEAD = Assessment(tr("No way out"), tr("A dead maze: the player wins by calling it."), GOLD)
READY = Assessment(tr("The robot escapes"), tr("Ready to race."), GOOD)


@dataclass(frozen=True)
class Analysis:
    assessment: Assessment
    rival: str
    walked: Walk
    twin: Walk | None
    best: BestRun | None
    raceable: bool


def sentence(cause: str) -> str:
    """An error's cause, which is worded to follow "Error:", made fit to stand alone."""
    return as_sentence(cause if cause.endswith(".") else tr("{cause}.", cause=cause))


def analyse(level: Level, engine: Engine = interpreted) -> Analysis:
    walked, *twins = (walk(level.maze, rival, engine=engine) for rival in level.rivals)
    twin, (best, fault, _) = twins[0] if twins else None, inspect_level(level, engine)
    if fault:
        assessment = Assessment(fault.headline, sentence(fault.cause), BAD)
    else:
        assessment = _way_out(level, twin if twin and twin.verdict == "escaped" else walked) if best else _DEAD
    return Analysis(assessment, level.rivals[0], walked, twin, best, raceable=not (fault and fault.fatal))


def route_links(maze: Maze, analysis: Analysis) -> RouteLinks:
    """For each tile, a bit for each side that a route crosses: four for the rival, then the best, then the twin."""
    links = np.zeros(len(maze.cells), np.uint16)
    for run, shift in ((analysis.walked, 0), (analysis.best, BEST_SHIFT), (analysis.twin, TWIN_SHIFT)):
        route = run.route if run else b""
        cells, headings = maze.cells_along(route), np.frombuffer(route, np.uint8)
        for heading, offset in enumerate(maze.offsets):
            left = cells[:-1][headings == heading]
            links[left] |= 1 << heading + shift
            links[left + offset] |= 1 << opposite(heading) + shift
    return links.reshape(-1, maze.stride)[1:-1, 1:-1]


def _way_out(level: Level, walked: Walk) -> Assessment:
    if walked.verdict == "escaped":
        return READY
    headline = tr("The robot is trapped") if walked.verdict == "trapped" else tr("The robot gives up")
    return Assessment(headline, never_out(level.rivals[0], stays=bool(level.rival)), GOLD)
