"""Detour's graded puzzles: the chapters, and the Daily's week. `assets/scripts/detours.py` chose them beforehand."""

from datetime import date
from typing import Final, NamedTuple

import numpy as np

from game.language import tr
from game.maze.grid import Maze, Position
from game.maze.level import THEMES, TWINS, Level
from game.maze.tiles import SYMBOLS
from game.modes.detour_puzzles import ROBOT_SPEED, Puzzle
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import prospect
from game.race.solver.longest_detour import Detour

FIRST_GRADED_DAY: Final = date(2027, 1, 4)
"""A Monday. The days before it keep the puzzles that were dealt from their seeds."""

_TILES: Final = {symbol: tile for tile, symbol in SYMBOLS.items()}


class Setting(NamedTuple):
    """What a puzzle is made of."""

    blocks: int
    mirrors: bool = False
    twins: bool = False


class PuzzleGrade(NamedTuple):
    """A kind of puzzle, and how far greed falls short in it. Greed always takes the tile that gains most."""

    name: str
    about: str
    setting: Setting
    least_share: float
    most_share: float
    """Greed gains at least `least_share` of the most steps that can be added, and at most this."""


# fmt: off
CHAPTERS: Final = (
    PuzzleGrade(tr("One block"), tr("Find the tile that sends the robot the longest way round."), Setting(1), 1, 1),
    PuzzleGrade(tr("Two blocks"), tr("The best pair may begin with a block that gains little."), Setting(2), 0.35, 0.9),
    PuzzleGrade(tr("Three blocks"), tr("The biggest gains now earn one medal at most."), Setting(3), 0.35, 0.75),
    PuzzleGrade(tr("Mirrors"), tr("A mirror swaps the robot's hand."), Setting(3, mirrors=True), 0.25, 0.65),
    PuzzleGrade(tr("Twins"), tr("The first twin out ends the walk, so delay both."), Setting(3, twins=True), 0.2, 0.6),
    PuzzleGrade(tr("Twins and mirrors"), tr("Each twin swaps hands at a mirror."), Setting(3, True, True), 0.1, 0.5),
)
WEEK: Final = (
    PuzzleGrade(tr("Monday"), tr("two blocks"), Setting(2), 0.8, 0.95),
    PuzzleGrade(tr("Tuesday"), tr("a trickier pair of blocks"), Setting(2), 0.68, 0.79),
    PuzzleGrade(tr("Wednesday"), tr("three blocks"), Setting(3), 0.58, 0.67),
    PuzzleGrade(tr("Thursday"), tr("a trickier three blocks"), Setting(3), 0.5, 0.57),
    PuzzleGrade(tr("Friday"), tr("mirrors"), Setting(3, mirrors=True), 0.4, 0.49),
    PuzzleGrade(tr("Saturday"), tr("twins"), Setting(3, twins=True), 0.3, 0.39),
    PuzzleGrade(tr("Sunday"), tr("twins and mirrors"), Setting(3, True, True), 0, 0.29),
)
# fmt: on


class BookEntry(NamedTuple):
    """One graded puzzle, as the book holds it."""

    rows: str
    """The maze in a level file's symbols, with a space after each row but the last. The start is plain floor."""
    start: Position
    twins: bool
    blocks: tuple[Position, ...]
    """A best placing, in an order in which it can be set."""

    @property
    def level(self) -> Level:
        tiles = np.array([[_TILES[symbol] for symbol in row] for row in self.rows.split()], np.uint8)
        return Level(
            Maze(tiles, self.start),
            rival=TWINS if self.twins else "right-hand",
            theme=THEMES[self.start[0] % len(THEMES)],
            speed=ROBOT_SPEED,
            blocks=len(self.blocks),
        )

    @property
    def puzzle(self) -> Puzzle:
        course = make_course(self.level)
        steps, best_steps = prospect(course, ()).steps, prospect(course, self.blocks).steps
        return Puzzle(course, Detour(str(course.level.rival), steps, best_steps, self.blocks, proven=True))


class Book(NamedTuple):
    """The puzzles of each of `CHAPTERS`, easiest first, and those of each day of `WEEK`."""

    chapters: list[list[BookEntry]]
    week: list[list[BookEntry]]

    def daily(self, day: date) -> BookEntry:
        """For `FIRST_GRADED_DAY` or later. When the book's weeks run out, they begin again."""
        entries = self.week[day.weekday()]
        return entries[(day - FIRST_GRADED_DAY).days // len(WEEK) % len(entries)]
