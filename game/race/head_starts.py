"""Placing the robots for the signal. A head start takes seconds in a large maze, so the latest result is cached."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.race.course.course import Course
from game.race.rules.setting_up import line_up, line_up_players
from game.race.rules.state import Arena


class _Remembered(NamedTuple):
    terms: tuple[object, ...]
    """All that a head start depends on."""
    robots: list[NDArray[np.generic]]


_latest: list[_Remembered] = []


def line_up_unblocked(course: Course, arena: Arena, number: int) -> None:
    """`line_up`, for a race in which no block stands."""
    walks = [(rival.kind.name, rival.route) for rival in course.rivals]
    terms = course.maze, course.pace, course.seed, course.dead, walks, arena.memory_each
    if known := next((each for each in _latest if each.terms == terms), None):
        line_up_players(arena, number)
        for part, was in zip(_robots_of(arena, number), known.robots, strict=True):
            part[:] = was
        return
    course.engine(line_up)(arena, number, False)
    if course.pace.head_start:
        _latest[:] = [_Remembered(terms, [part.copy() for part in _robots_of(arena, number)])]


def _robots_of(arena: Arena, number: int) -> list[NDArray[np.generic]]:
    first, end = number * arena.robots_each, (number + 1) * arena.robots_each
    memory = np.asarray(arena.memory)[first * arena.memory_each : end * arena.memory_each]
    return [arena.robots.words[first:end], arena.walkers.words[first:end], memory]
