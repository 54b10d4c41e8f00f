"""Races side by side, with their observations. The single environment is a batch of one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import numpy as np
from gymnasium.spaces import Box, Discrete

from game.env import stepping
from game.env.stepping import CALL_ACTION, DEALT, LOADED, PLANES, REPEATED, Episode, Episodes
from game.errors import InputError
from game.formats import load
from game.lab.courses import Courses
from game.lab.engines import fastest
from game.maze.chance import MAX_SEED
from game.maze.generators import Recipe
from game.maze.kernel import Engine, interpreted, shape_of
from game.maze.level import Level
from game.maze.records import Table
from game.maze.rules import RULES, budget
from game.maze.tiles import UNSEEN
from game.maze.walkers import AnyWalker, as_walker, check_walker
from game.race.dealing import can_deal, sieve_for_dealing
from game.race.difficulty import par_multiple
from game.race.live import LiveRace
from game.race.selection import CLASSIC, out_of_patience
from game.race.state import new_arena

Source = Level | Recipe | Path | str

_EVENTS_KEPT: Final = 64
_TILES_BEFORE_COMPILING: Final = 150_000
"""Of the observations given. A short trial is over before the compiler would have loaded."""


class RaceBatch:
    step_all: Callable[[], int]
    step_one: Callable[[int, int], float]

    def __init__(self, many: int, level: Source, difficulty: str, walker: AnyWalker | None, *, drawn: bool) -> None:
        self._source = source = load(level) if isinstance(level, Path | str) else level
        self._difficulty, self._walker = difficulty, None if walker is None else as_walker(walker)
        self._multiple = par_multiple(difficulty)
        if self._walker:
            check_walker(self._walker)
        size = source.maze if isinstance(source, Level) else source
        self.action_space = Discrete(CALL_ACTION + isinstance(source, Level))
        self.observation_space = Box(0, UNSEEN, (PLANES, size.rows, size.cols), np.uint8)

        shape, dealt = shape_of(size.rows, size.cols), can_deal(source, self._walker)
        # A robot that goes by a route may have been given another, and needs its first again.
        walkers = (self._walker,) if self._walker else source.rivals if isinstance(source, Level) else ()
        repeated = isinstance(source, Level) and all(walker in RULES for walker in walkers)
        self._origin = DEALT if dealt else REPEATED if repeated else LOADED
        robots = len(next(self._courses_of(0)).rivals) if isinstance(source, Level) and len(walkers) > 1 else 1
        memory, events = 0 if dealt else budget(shape), _EVENTS_KEPT if drawn else 1
        self.arena = new_arena(shape, many, 1, robots, memory=memory, events=events)
        self.planes = np.zeros((many, *self.observation_space.shape), np.uint8)
        self.actions, self.rewards, self.over = np.zeros(many, np.int64), np.zeros(many), np.zeros(many, np.bool_)
        self._episodes = Table.of(Episode, many)
        self._marked = np.zeros(many * (1 + robots), np.int64)
        self._seen = np.zeros(many * size.rows * size.cols, np.uint8)
        self._courses: dict[int, Courses] = {}
        self._races: dict[int, tuple[int, LiveRace]] = {}
        self.steps_interpreted = max(1, _TILES_BEFORE_COMPILING // (many * shape.size))
        """Left to go, before the kernels are compiled."""
        self._bind(interpreted)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("step_all", "step_one", "_restart")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind(interpreted if self.steps_interpreted else fastest())

    @property
    def needs_loading(self) -> bool:
        """Whether `load_next` must come before a kernel restarts an episode."""
        return self._origin == LOADED

    def count_step(self) -> None:
        """Call on each step while `steps_interpreted` is not 0."""
        self.steps_interpreted -= 1
        if not self.steps_interpreted:
            self._bind(fastest())

    def reset(self, number: int, seed: int | None, chance: Callable[[], np.random.Generator]) -> None:
        """A seed starts the random races that `play --seed` does; each later reset takes the next."""
        fresh = seed is not None or number not in self._courses
        if fresh:
            stream = int(chance().integers(MAX_SEED)) if seed is None else int(seed) % (MAX_SEED + 1)
            self._courses[number] = self._courses_of(stream)
            self.arena.races[number].seed, self._episodes[number].next_index = stream, 0
        if self._origin == LOADED or (self._origin == REPEATED and fresh):
            self.load_next(number)
        if self._restart(number):
            raise self.no_maze()
        self.over[number] = False

    def load_next(self, number: int) -> None:
        race = LiveRace(next(self._courses[number]), self.arena, number)
        race.load()
        self._races[number] = self._episodes[number].restarts + 1, race

    def race(self, number: int) -> LiveRace:
        """A view of the episode under way."""
        episode, courses = self._episodes[number], self._courses[number]
        restarts, race = self._races.get(number, (None, None))
        if not race or restarts != episode.restarts:
            if isinstance(self._source, Recipe):
                course = courses.on(Level(self._source.maze(courses.seed, episode.next_index - 1)))
            else:
                course = next(courses)
            race = LiveRace(course, self.arena, number)
            self._races[number] = episode.restarts, race
        return race

    def no_maze(self) -> InputError:
        assert isinstance(self._source, Recipe)
        return out_of_patience(sieve_for_dealing(self._source))

    def bad_action(self, action: object) -> InputError:
        return InputError(f"{action} is not an action; choose from 0 to {self.action_space.n - 1}")

    def _courses_of(self, seed: int) -> Courses:
        return Courses(self._source, self._difficulty, self._walker, seed)

    def _bind(self, engine: Engine) -> None:
        shape, source = self.arena.shape, self._source
        spots = np.zeros((shape.rows + 2, shape.stride), np.int32)
        spots[1:-1, 1:-1] = np.arange(shape.rows * shape.cols).reshape(shape.rows, shape.cols)
        sieve = sieve_for_dealing(source if isinstance(source, Recipe) and self._origin == DEALT else CLASSIC)
        arrays: tuple[Any, ...] = (
            spots,
            self.planes,
            self._marked,
            self._seen,
            self.actions,
            self.rewards,
            self.over.view(np.uint8),
        )
        settings = len(self.planes), int(self.action_space.n), self._origin, sieve, self._multiple, self._episodes
        episodes = Episodes(self.arena, *settings, *(array.reshape(-1).data for array in arrays))
        self.step_all = engine(stepping.step_all, episodes)
        self.step_one = engine(stepping.step_one, episodes)
        self._restart = engine(stepping.restart, episodes)
