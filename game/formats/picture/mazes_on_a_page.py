"""A page with several mazes on it, or with a title or a key beside its one maze."""

from typing import Final

import numpy as np

from game.formats.guessing.maze_likeness import Box, box_around
from game.formats.symbol_grid import Mask

_MOST_ACROSS: Final = 30
_MOST_PARTS: Final = 1000
_SMALLEST_MAZE: Final = 9  # Pixels a side.
_LEAST_FRAME: Final = 0.85
_MOST_INK: Final = 0.7
_LEAST_IN_MAZES: Final = 0.7


def mazes_on(ink: Mask) -> list[Box]:
    """In reading order. Empty unless blank paper parts the page, and walled mazes hold most of its ink."""
    if not 1 < len(parts := _parts(ink)) <= _MOST_PARTS:
        return []
    mazes = [box for box in parts if _is_walled(ink[box])]
    if any(box[0] == maze[0] or box[1] == maze[1] for box in parts if box not in mazes for maze in mazes):
        return []  # That part is a wall of the maze, cut off by a straight passage.
    held = sum(np.count_nonzero(ink[box]) for box in mazes)
    return mazes if mazes and held >= _LEAST_IN_MAZES * np.count_nonzero(ink) else []


def _parts(ink: Mask) -> list[Box]:
    """Cut into rows, each of those into columns, and each of those into rows again, to part a maze from its title."""
    parts = []
    for band in _runs(ink):
        for cols in _runs(ink[band].T):
            for rows in _runs(ink[band, cols], band.start):
                across = box_around(ink[rows, cols])[1]
                parts.append((rows, slice(cols.start + across.start, cols.start + across.stop)))
    return parts


def _runs(ink: Mask, offset: int = 0) -> list[slice]:
    """The runs of rows that have ink. Very many runs mean writing or noise, and are returned as one."""
    edges = np.flatnonzero(np.diff(ink.any(axis=1), prepend=False, append=False)) + offset
    pairs = edges[[[0, -1]]] if len(edges) > 2 * _MOST_ACROSS else edges.reshape(-1, 2)
    return [slice(start, end) for start, end in pairs.tolist()]


def _is_walled(ink: Mask) -> bool:
    """Whether there is an outer wall with two doors or none. Half of a maze has other gaps, and so fails."""
    if min(ink.shape) < _SMALLEST_MAZE or ink.mean() > _MOST_INK:
        return False
    depth = min(ink.shape) // 100 + 1  # The ends of lines may jut out.
    frame = np.concatenate([np.rot90(ink, turns)[:depth].any(axis=0) for turns in range(4)])
    gaps = np.count_nonzero(frame > np.roll(frame, 1))
    return bool(gaps in (0, 2) and frame.mean() >= _LEAST_FRAME)
