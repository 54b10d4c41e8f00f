"""Many mazes, several walkers, one set of statistics."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import BinaryIO, Final

from game.errors import InputError
from game.kernels.engines import Advise, engine_for
from game.kernels.kernel import Engine, interpreted
from game.kernels.random_numbers import check_seed
from game.lab.simulate import csv_rows, outcomes
from game.lab.simulate.summary import Summary
from game.lab.simulate.tally import Tally
from game.language import tr
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.time_estimates import seconds_to_generate, seconds_to_solve, seconds_to_walk
from game.maze.walkers.walking import Walker, check_walker, walker_name
from game.system.interrupts import uninterrupted
from game.system.worker_pool import cores, in_order
from game.user_code.finding import named_apart

DEFAULT_MAZES: Final = 10_000

# A batch is sized by its time interpreted: short enough for Ctrl-C and progress, long enough to be worth handing out.
_BATCH_SECONDS: Final = 0.1
_COMPILED_BATCH_SECONDS: Final = 16.0
_MOST_RESULTS_A_BATCH: Final = 2**17
_MOST_ROWS_A_BATCH: Final = 2**15
_WORTH_PROCESSES: Final = 2.0
# Workers hold a batch, and some ten bytes for each tile of a maze.
_MEMORY_FOR_WORKERS: Final = 240e6
_MEMORY_A_BATCH: Final = 12e6


@dataclass(frozen=True)
class _Batch:
    mazes: int
    tallies: list[Tally]
    rows: bytes
    failure: InputError | None = None
    """The walker's error that cut the batch short, in the maze after the last one counted."""


@dataclass(frozen=True)
class _Plan:
    """All that a worker needs."""

    recipes: Sequence[Recipe]
    walkers: Sequence[Walker]
    seed: int
    engine: Engine
    labels: Sequence[csv_rows.Label] | None
    """The labels for the CSV's rows, or None if no CSV is wanted."""

    def run(self, indexes: range) -> _Batch:
        results: list[outcomes.Outcomes] = []
        failure = None
        for recipe in self.recipes:
            try:
                results += outcomes.of_generated(recipe, self.seed, indexes, self.walkers, self.engine)
            except outcomes.CutShortError as error:
                results += error.finished
                failure, indexes = error, indexes[: len(error.finished[0].steps)]
        results = [result.first(len(indexes)) for result in results]
        text = csv_rows.spell_rows(indexes.start, self.labels, results) if self.labels and indexes else b""
        return _Batch(len(indexes), [Tally.of(result, indexes.start) for result in results], text, failure)


class Simulation:
    """One run. `summaries` covers the mazes finished so far, even after Ctrl-C or a walker's failure."""

    def __init__(
        self,
        walkers: Sequence[Walker],
        seed: int = 0,
        csv: BinaryIO | None = None,
        progress: Callable[[int], None] | None = None,
        advise: Advise | None = None,
        earlier_rows: Callable[[BinaryIO], None] | None = None,
    ) -> None:
        """`earlier_rows` writes an earlier run's rows, which go between the CSV's header and this run's rows."""
        if not walkers:
            raise InputError(tr("Name at least one walker."))
        for walker in walkers:
            check_walker(walker)
        check_seed(seed)
        self._walkers, self._seed = named_apart(walkers), int(seed)
        self._csv, self._progress, self._advise = csv, progress, advise
        self._earlier_rows = earlier_rows
        self._labels: list[csv_rows.Label] = []
        self._tallies: list[Tally] = []
        self._files: list[str] = []
        self.mazes_done = 0

    def summaries(self) -> list[Summary]:
        """One for each recipe and walker, in that order."""
        return [Summary.of(tally, label, self._files) for label, tally in zip(self._labels, self._tallies, strict=True)]

    def run_generated(
        self, recipes: Sequence[Recipe], count: int, first: int = 0, jobs: int | None = None, processes: bool = False
    ) -> None:
        """`processes` lets Python code use several cores. The main module must then be safe to import."""
        if count < 1 or not recipes or (jobs is not None and jobs < 1):
            raise InputError(tr("A simulation needs at least one maze, one recipe and one job."))
        check_seed(first, tr("first index"))
        check_seed(first + count - 1, tr("last index"))
        self._begin(labels_of(recipes, self._walkers, self._seed), with_file=False)

        built_in, own = self._seconds_a_maze(recipes)
        engine = engine_for(count * built_in, self._advise) if built_in > own else interpreted
        in_python = own > 0 or engine is interpreted
        size = _BATCH_SECONDS / (built_in + own) if in_python else _COMPILED_BATCH_SECONDS / built_in
        most = (_MOST_ROWS_A_BATCH if self._csv else _MOST_RESULTS_A_BATCH) // len(self._labels)
        jobs = min(jobs or cores(), _affordable_jobs(recipes))
        if in_python and not (processes and count * (built_in + own) > _WORTH_PROCESSES):
            jobs = 1
        step = max(min(int(size), most, count // jobs), 1)

        plan = _Plan(recipes, self._walkers, self._seed, engine, self._labels if self._csv else None)
        # One maze on its own comes first, so that the other cores need not wait for a whole batch.
        starts = range(first + 1 - step, first + count, step)
        parts = (range(max(start, first), min(start + step, first + count)) for start in starts)
        with closing(in_order(plan.run, parts, jobs, in_python)) as batches:
            for batch in batches:
                self._add(batch)

    def run_levels(self, levels: Iterable[tuple[str, Maze]]) -> None:
        """Run the walkers on levels, which are given as pairs of a name and a maze."""
        labels = [csv_rows.Label(walker_name(walker), None, None, None, None, self._seed) for walker in self._walkers]
        self._begin(labels, with_file=True)
        seconds = 0.0
        for index, (name, maze) in enumerate(levels):
            seconds += seconds_to_solve(maze.tiles.size, self._walkers)
            engine = engine_for(seconds, self._advise)
            results = outcomes.of_level(name, maze, self._seed, self._walkers, engine)
            sized = [label._replace(rows=maze.rows, cols=maze.cols) for label in labels]
            text = csv_rows.spell_rows(index, sized, results, name) if self._csv else b""
            self._files.append(name)
            self._add(_Batch(1, [Tally.of(result, index) for result in results], text))

    def _seconds_a_maze(self, recipes: Sequence[Recipe]) -> tuple[float, float]:
        """The time for one index, interpreted: in kernels, and in users' walkers."""
        built_in = own = 0.0
        for recipe in recipes:
            tiles = recipe.rows * recipe.cols
            built_in += seconds_to_generate(recipe) + seconds_to_solve(tiles, self._walkers)
            own += sum(seconds_to_walk(tiles, walker) for walker in self._walkers if not isinstance(walker, str))
        return built_in, own

    def _begin(self, labels: list[csv_rows.Label], with_file: bool) -> None:
        with uninterrupted():
            self._labels = labels
            self._tallies = [Tally() for _ in self._labels]
            if self._csv:
                self._csv.write(csv_rows.header(with_file))
        if self._csv and self._earlier_rows:
            self._earlier_rows(self._csv)

    def _add(self, batch: _Batch) -> None:
        with uninterrupted():  # An interrupt here would leave the CSV and the statistics covering different mazes.
            if self._csv:
                self._csv.write(batch.rows)
            self._tallies = [total + tally for total, tally in zip(self._tallies, batch.tallies, strict=True)]
            self.mazes_done += batch.mazes
        if self._progress:
            self._progress(self.mazes_done)
        if batch.failure:
            raise batch.failure


def labels_of(recipes: Sequence[Recipe], walkers: Sequence[Walker], seed: int) -> list[csv_rows.Label]:
    names = [walker_name(walker) for walker in named_apart(walkers)]
    return [
        csv_rows.Label(
            name, recipe.walls if recipe.kind == "classic" else None, recipe.rows, recipe.cols, recipe.kind, seed
        )
        for recipe in recipes
        for name in names
    ]


def _affordable_jobs(recipes: Sequence[Recipe]) -> int:
    tiles = max(recipe.rows * recipe.cols for recipe in recipes)
    return max(int(_MEMORY_FOR_WORKERS / (_MEMORY_A_BATCH + 10 * tiles)), 1)
