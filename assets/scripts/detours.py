"""Choose and solve Detour's graded puzzles, and write `assets/detours.json`: `python -m assets.scripts.detours`.

Greed does well in nearly every random maze. So each puzzle begins as one, and its tiles are swapped about for as long
as that makes greed do no better. It needs Numba, and some minutes. Its choices are fixed by its seeds, and to change
them is to change released Dailies.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from math import inf
from random import Random
from typing import Final, NamedTuple

import numpy as np

from game.errors import InputError
from game.kernels.engines import fastest
from game.kernels.kernel import Buffer, buffer, kernel
from game.maze.breadth_first import EVERY_EXIT, Search, new_search, search_from
from game.maze.grid import Maze, Position, Shape, shape_of
from game.maze.level import Level
from game.maze.tiles import BLOCK, FLOOR, MIRROR, TO_SYMBOLS
from game.maze.walkers.kinds import WALKER_NUMBERS, run_walk
from game.maze.walkers.moves import ESCAPED
from game.maze.walkers.state import WalkerState, budget, steps_in
from game.modes.detour_chapters import CHAPTERS, WEEK, Book, BookEntry, PuzzleGrade, Setting
from game.modes.detour_puzzles import LEAST_GAIN, LONGEST_ROUTE, greedy_steps
from game.race.course.course import Course
from game.race.make_course import make_course
from game.race.plan.block_rule import occupied
from game.race.plan.where_blocks_may_stand import check_blocks, prospect, tiles_on_routes
from game.race.streams.maze_filter import race_mazes
from game.storage.bundled import DETOURS

_FIRST_SEED: Final = 2_000_000_000  # Far from the numbered puzzles' seeds, and from any that a player can type.
_WEEKS: Final = 104
_PUZZLES_IN_A_CHAPTER: Final = 12
_PUZZLES_IN_THE_FIRST: Final = 4  # One block needs no idea, so that chapter only teaches the keys and the robot.
_LONGEST_WALK: Final = 130  # Steps, with the best placing.
_SWAPS_TRIED: Final = 2000
_TIES_FOLLOWED: Final = 4
_STEP: Final = 4096
_RIGHT_HAND, _LEFT_HAND = WALKER_NUMBERS["right-hand"], WALKER_NUMBERS["left-hand"]


class _Trial(NamedTuple):
    """A maze, and the room in which to try every placing in it."""

    shape: Shape
    start: int
    twins: int
    cells: Buffer
    free: Buffer
    """The cells that a block may stand on."""
    chosen: Buffer
    """The placing being tried, as rising places in `free`."""
    best: Buffer
    ranks: Buffer
    """After a search for one block, the rank with it on each cell that was tried, and 0 for the rest."""
    walker: WalkerState
    log: Buffer
    paths: Search


@kernel
def _walk(trial: _Trial, kind: int) -> int:
    """The walker's steps, or 0 if it does not get out."""
    count = run_walk(trial.walker, kind, trial.cells, trial.shape, trial.start, 0, trial.log, trial.log)
    return steps_in(trial.log, count) if trial.log[count] == ESCAPED else 0


@kernel
def _rank(trial: _Trial) -> int:
    """`Prospect.rank` in one number: the first robot's steps in `_STEP`s, plus all their steps. 0 if one is trapped."""
    right = _walk(trial, _RIGHT_HAND)
    left = _walk(trial, _LEFT_HAND) if trial.twins and right else right
    return _STEP * min(right, left) + right + left if left else 0


@kernel
def _try_every_placing(trial: _Trial, blocks: int) -> int:
    """Returns the highest rank with exactly so many more blocks, and leaves their cells in `trial.best`."""
    chosen, free, many_free, highest, moving = trial.chosen, trial.free, 0, 0, 0
    search_from(trial.paths, trial.cells, trial.shape, trial.start, EVERY_EXIT)
    for cell in range(trial.shape.size):
        free[many_free], trial.ranks[cell] = cell, 0
        many_free += not trial.paths.unseen[cell] and not occupied(trial.cells[cell], cell == trial.start)
    chosen[0] = -1
    while moving >= 0 and many_free >= blocks:
        chosen[moving] += 1
        for slot in range(moving + 1, blocks):
            chosen[slot] = chosen[slot - 1] + 1
        for slot in range(blocks):
            trial.cells[free[chosen[slot]]] = BLOCK
        rank = trial.ranks[free[chosen[0]]] = _rank(trial)
        for slot in range(blocks):
            trial.cells[free[chosen[slot]]] = FLOOR
            if rank > highest:
                trial.best[slot] = free[chosen[slot]]
        highest, moving = max(highest, rank), blocks - 1
        while moving >= 0 and chosen[moving] == many_free - blocks + moving:
            moving -= 1
    return highest


class _Draft:
    """A maze of walls and mirrors that is being made into a puzzle."""

    def __init__(self, maze: Maze, setting: Setting) -> None:
        self._start, self._setting, shape = maze.start, setting, shape_of(maze.rows, maze.cols)
        self._cells = np.frombuffer(maze.cells, np.uint8).copy()
        self._inner = [maze.cell((row + 1, col + 1)) for row, col in np.ndindex(maze.rows - 2, maze.cols - 2)]
        free, chosen, best, ranks = (buffer(shape.size, np.int64) for _ in range(4))
        room = free, chosen, best, ranks, WalkerState(), buffer(budget(shape) + 1), new_search(shape)
        self._trial = _Trial(shape, maze.cell(maze.start), setting.twins, self._cells.data, *room)
        self._rank, self.best_rank = fastest()(_rank, self._trial), fastest()(_try_every_placing, self._trial)

    def solved(self) -> BookEntry:
        """With a best placing, in any order."""
        self.best_rank(self._setting.blocks)
        tiles = self._cells.reshape(-1, self._trial.shape.stride)[1:-1, 1:-1]
        rows = " ".join(row.tobytes().translate(TO_SYMBOLS).decode() for row in tiles)
        blocks = map(Maze(tiles.copy(), self._start).position, self._trial.best[: self._setting.blocks])
        return BookEntry(rows, self._start, self._setting.twins, tuple(blocks))

    def mislead_greed(self, most_share: float, chance: Random) -> bool:
        """Swap tiles until greed seems to gain at most that share of what one placing does. False if it never does."""
        self.best_rank(self._setting.blocks)
        answer, lowest = self._trial.best[: self._setting.blocks].tolist(), inf
        for _ in range(_SWAPS_TRIED):
            first, second = pair = chance.sample(self._inner, 2)
            moved = [second if cell == first else first if cell == second else cell for cell in answer]
            if self._cells[first] == self._cells[second] and moved == answer:
                continue
            self._cells[pair] = self._cells[pair[::-1]]
            steps = self._rank() // _STEP
            gain = self._steps_with(moved) - steps
            if 0 < steps <= LONGEST_ROUTE and LEAST_GAIN <= gain <= _LONGEST_WALK - steps:
                share = (self._greedy(len(moved), self._rank()) // _STEP - steps) / gain
                if share <= most_share:
                    return True
                if share <= lowest:
                    answer, lowest = moved, share
                    continue
            self._cells[pair] = self._cells[pair[::-1]]
        return False

    def _steps_with(self, blocks: Sequence[int]) -> int:
        self._cells[list(blocks)] = BLOCK
        rank: int = self._rank()
        self._cells[list(blocks)] = FLOOR
        return rank // _STEP

    def _greedy(self, blocks: int, rank: int) -> int:
        """The rank that greed reaches from this one. It is a quick estimate, which follows only a few of the ties."""
        top: int = self.best_rank(1)
        if blocks == 1 or top <= rank:
            return max(top, rank)
        outcomes = []
        for cell in np.flatnonzero(np.asarray(self._trial.ranks) == top).tolist()[:_TIES_FOLLOWED]:
            self._cells[cell] = BLOCK
            outcomes.append(self._greedy(blocks - 1, top))
            self._cells[cell] = FLOOR
        return max(outcomes)


def _graded(grade: PuzzleGrade, seed: int) -> Iterator[tuple[float, BookEntry]]:
    """The puzzles of that grade, each with the share of the best gain that greed gets."""
    setting, chance = grade.setting, Random(seed)
    for _, maze in race_mazes(seed, engine=fastest()):
        route = tiles_on_routes(prospect(make_course(Level(maze), engine=fastest()), ()))
        mirrors = chance.sample(route[2:-2], chance.randint(1, 2) * setting.mirrors)
        draft = _Draft(maze.with_tile(MIRROR, mirrors), setting)
        if not draft.mislead_greed(grade.most_share, chance):
            continue
        entry = draft.solved()
        course = make_course(entry.level, engine=fastest())
        steps, outlook = prospect(course, ()).steps, prospect(course, entry.blocks)
        walked = {course.maze.cells[cell] for each in outlook.rivals for cell in course.maze.cells_along(each.route)}
        if (
            outlook.steps <= _LONGEST_WALK
            and all(len(rival.route) <= LONGEST_ROUTE for rival in course.rivals)
            and (MIRROR in walked) == setting.mirrors
            and all(draft.best_rank(fewer) // _STEP < outlook.steps for fewer in range(1, setting.blocks))
            and (order := _legal_order(course, entry.blocks))
        ):
            share = (greedy_steps(course) - steps) / (outlook.steps - steps)
            if grade.least_share <= share <= grade.most_share:
                yield share, entry._replace(blocks=order)


def _legal_order(course: Course, blocks: tuple[Position, ...]) -> tuple[Position, ...]:
    for order in permutations(blocks):
        with suppress(InputError):
            check_blocks(course, order)
            return order
    return ()


def _chapter(grade: PuzzleGrade, seed: int) -> list[BookEntry]:
    """Spread evenly over the grade's shares, easiest first. Of two with one share, the shorter walk is the easier."""
    count = _PUZZLES_IN_A_CHAPTER if grade.setting.blocks > 1 else _PUZZLES_IN_THE_FIRST
    bounds, chosen = np.linspace(grade.least_share, grade.most_share, 5).tolist(), []
    for quarter in range(4):
        found = _graded(grade._replace(least_share=bounds[quarter], most_share=bounds[quarter + 1]), seed + quarter)
        chosen += [next(found) for _ in range(count // 4)]
    return [entry for _, entry in sorted(chosen, key=lambda each: (-each[0], each[1].puzzle.solution.best_steps))]


def main() -> None:
    book = Book([], [])
    for number, grade in enumerate(CHAPTERS):
        book.chapters.append(_chapter(grade, _FIRST_SEED + 10 * number))
        print(grade.name, flush=True)
    for number, grade in enumerate(WEEK):
        found = _graded(grade, _FIRST_SEED + 1000 + number)
        book.week.append([next(found)[1] for _ in range(_WEEKS)])
        print(grade.name, flush=True)
    DETOURS.write_text(json.dumps(book, separators=(",", ":")).replace(',["', ',\n["') + "\n")


if __name__ == "__main__":
    main()
