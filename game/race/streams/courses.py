"""The races of a level or a recipe, one after another."""

from game.kernels.engines import adaptive, engine_for
from game.kernels.kernel import Engine
from game.maze.generate.recipes import Recipe
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_generate, seconds_to_make_course, seconds_to_solve
from game.maze.walkers.walking import Walker
from game.race.course.course import Course
from game.race.make_course import make_course
from game.race.streams.maze_filter import CLASSIC, sifted


class Courses:
    """One level again and again, or a recipe's random races. Unlike a generator, it can be copied."""

    def __init__(
        self,
        source: Level | Recipe,
        difficulty: str,
        walker: Walker | None,
        seed: int,
        speed: float | None = None,
        blocks: int | None = None,
    ) -> None:
        self.source, self.difficulty, self.walker, self.seed = source, difficulty, walker, seed
        self.speed, self.blocks = speed, blocks
        self.next_index = 0
        self._same: Course | None = None

    def __next__(self) -> Course:
        if isinstance(self.source, Level):
            self._same = self._same or self.on(self.source)
            return self._same
        index = self.index_from(self.next_index)
        self.next_index = index + 1
        return self.at(index)

    def index_from(self, first: int) -> int:
        """The index of the recipe's next maze that is worth racing, from `first` on."""
        assert isinstance(self.source, Recipe)
        return next(sifted(self.source, self.seed, first, self._engine, contests_only=self.source == CLASSIC))

    def at(self, index: int) -> Course:
        assert isinstance(self.source, Recipe)
        return self.on(Level(self.source.maze(self.seed, index, self._engine)))

    def on(self, level: Level) -> Course:
        return make_course(
            level.with_rules(self.speed, self.blocks), self.difficulty, self.walker, self.seed, self._engine
        )

    @property
    def _engine(self) -> Engine:
        source, walkers = self.source, [self.walker or "right-hand"]
        if isinstance(source, Level):
            return engine_for(seconds_to_make_course(source.maze, walkers), otherwise=adaptive)
        seconds = seconds_to_generate(source) + seconds_to_solve(source.rows * source.cols, walkers)
        return engine_for(seconds, otherwise=adaptive)
