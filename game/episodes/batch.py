"""Races side by side, with their observations. A single environment is a batch of one.

Kernels do all that they can. Python steps in for a robot that goes by a route.
"""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from game.episodes import planning, starting, stepping
from game.episodes.maze_supply import Supply
from game.episodes.options import Options
from game.episodes.state import CALL_ACTION, FIRST_BLOCK_ACTION, PLANES, Episode, Episodes, Shaping, Views
from game.errors import InputError
from game.kernels.engines import fastest
from game.kernels.kernel import Buffer, Engine, buffer, interpreted
from game.kernels.random_numbers import MAX_SEED
from game.kernels.structs import Table
from game.maze.grid import Position
from game.maze.level import MOST_BLOCKS
from game.race.course.course import Course
from game.race.live_race import LiveRace
from game.race.plan.where_blocks_may_stand import prospect, tiles_on_routes
from game.race.rules.state import new_arena
from game.race.streams.compiled_loading import sieve_for_races
from game.race.streams.maze_filter import out_of_patience

Observation = NDArray[np.uint8]

_EVENTS_KEPT: Final = 64
_MOST_ANSWERS_KEPT: Final = 10_000
_TILES_BEFORE_COMPILING: Final = 150_000
"""Steps are interpreted until their observations total this many tiles, so a short trial never waits for Numba."""
_BOUND: Final = (
    "step_one",
    "_step_one",
    "_step_all",
    "_restart",
    "_deal",
    "_set_blocks",
    "_offer_blocks",
    "_for_kernels",
)


class RaceBatch:
    step_one: Callable[[int, int], float]
    """Takes a race's number and an action, and returns the reward."""

    def __init__(self, many: int, options: Options, *, drawn: bool = False) -> None:
        self._options, self._supply = options, Supply(options, many)
        supply, shape = self._supply, self._supply.shape
        area = shape.rows * shape.cols
        self.actions_known = FIRST_BLOCK_ACTION + area if supply.has_blocks else CALL_ACTION + (not supply.recipe)
        self.highest_tile = supply.highest_tile
        self.arena = new_arena(shape, many, 1, supply.robots, memory=supply.memory, events=_EVENTS_KEPT if drawn else 1)
        self._planes = np.zeros((many, PLANES, shape.rows, shape.cols), np.uint8)
        side = 2 * (options.view or 0) + 1
        self.observations: Observation = np.zeros((many, PLANES, side, side), np.uint8) if side > 1 else self._planes
        self.masks = np.zeros((many, self.actions_known), np.int8)
        self.actions, self.rewards, self.over = np.zeros(many, np.int64), np.zeros(many), np.zeros(many, np.bool_)
        self._episodes = Table.of(Episode, many)
        self._marked = np.zeros(many * (1 + supply.robots), np.int64)
        self._placed = np.zeros((many, MOST_BLOCKS), np.int32)
        self._seen = np.zeros(many * area, np.uint8)
        self._distances = np.zeros(many * shape.size if options.shaping else 1, np.int32)
        self._races: dict[int, tuple[int, LiveRace]] = {}
        self._planned: dict[int, tuple[tuple[int, int], Course]] = {}
        """For each episode, the last course that Python planned, by its seed and index."""
        self._kept_actions: dict[tuple[int | Position, ...], list[int]] = {}
        self._assisted = supply.needs_python or supply.has_routes or supply.has_blocks
        self.steps_interpreted = max(1, _TILES_BEFORE_COMPILING // (many * shape.size))
        """How many steps are left before the kernels are compiled."""
        self._bind(interpreted)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _BOUND}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind(interpreted if self.steps_interpreted else fastest(_explain_the_wait))

    def count_step(self) -> None:
        """Call on each step while `steps_interpreted` is not 0."""
        self.steps_interpreted -= 1
        if not self.steps_interpreted:
            self._bind(fastest(_explain_the_wait))

    def reset(
        self, number: int, seed: int | None, chance: Callable[[], "np.random.Generator"], maze: object = None
    ) -> None:
        """A seed starts the random races that `play --seed` does; each later reset takes the next, or else `maze`."""
        episode = self._episodes[number]
        if seed is not None or not episode.restarts:
            episode.seed = int(chance().integers(MAX_SEED)) if seed is None else int(seed) % (MAX_SEED + 1)
            episode.next_index = 0
            self._supply.reseed(number, episode.seed)
        episode.loaded = 0
        if maze is not None:
            self._load(number, self._supply.chosen(episode.seed, maze))
        elif self._supply.needs_python:
            self._load_next(number)
        elif self._deal:
            self.over[number] = True
            if not self._deal(number, number + 1):
                raise self._no_maze()
        self._begin(number)

    def start_on(self, number: int, course: Course, blocks: list[Position]) -> None:
        """Begin a race that was planned elsewhere for the same level and walker, with `blocks` standing already."""
        self._load(number, course)
        self._stand(number, blocks)
        self._begin(number)

    def step_all(self) -> None:
        """Carry out `actions`."""
        if self._assisted:
            self._before_all()
        if self._deal and not self._deal(0, len(self.over)):
            raise self._no_maze()
        if status := self._step_all(0, 0):
            self._check_actions()
            assert status == stepping.NO_MAZE
            raise self._no_maze()
        if self._assisted:
            self._after_all()

    def race(self, number: int) -> LiveRace:
        """A view of the episode under way."""
        episode = self._episodes[number]
        restarts, race = self._races.get(number, (None, None))
        if not race or restarts != episode.restarts:
            race = LiveRace(self._course(number), self.arena, number)
            self._races[number] = episode.restarts, race
        race.placing = [self._standing(number)]
        return race

    def bad_action(self, action: object) -> InputError:
        return InputError(f"{action} is not an action; choose from 0 to {self.actions_known - 1}")

    def _check_actions(self) -> None:
        if len(bad := self.actions[(self.actions < 0) | (self.actions >= self.actions_known)]):
            raise self.bad_action(bad[0])

    def _no_maze(self) -> InputError:
        assert self._supply.recipe
        return out_of_patience(sieve_for_races(self._supply.recipe))

    def _course(self, number: int) -> Course:
        key = self._episodes[number].seed, self._episodes[number].index
        if number not in self._planned or self._planned[number][0] != key:
            self._planned[number] = key, self._supply.course(*key)
        return self._planned[number][1]

    def _load_next(self, number: int) -> None:
        self._supply.move_on(self._episodes[number])
        self._load(number, self._course(number))

    def _load(self, number: int, course: Course) -> None:
        race, episode = LiveRace(course, self.arena, number), self._episodes[number]
        race.load()
        self._races[number], episode.loaded = (episode.restarts + 1, race), 1
        episode.banked, episode.by_route = 0, any(rival.kind.goes_by_route for rival in course.rivals)
        episode.blocks_set, episode.blocks_allowed = 0, course.blocks if self._supply.has_blocks else 0

    def _stand(self, number: int, blocks: list[Position]) -> None:
        """Set these blocks in a race that Python has a view of."""
        _, race = self._races[number]
        race.set_blocks([blocks])
        self._placed[number, : len(blocks)] = [race.course.maze.cell(block) for block in blocks]
        self._episodes[number].blocks_set = len(blocks)

    def _standing(self, number: int) -> list[Position]:
        cells = self._placed[number, : self._episodes[number].blocks_set].tolist()
        return [(row - 1, col - 1) for row, col in (divmod(cell, self.arena.shape.stride) for cell in cells)]

    def _begin(self, number: int) -> None:
        self._episodes[number].unsettled = self._episodes[number].action_done = 0
        if not self._restart(number, 0):
            raise self._no_maze()
        self.over[number] = False
        self._mask_blocks(number, number + 1)

    def _before_all(self) -> None:
        self._check_actions()
        self._take_blocks(0, len(self.over))
        for number in np.flatnonzero(self.over).tolist() if self._supply.needs_python else ():
            self._load_next(number)

    def _after_all(self) -> None:
        for number in np.flatnonzero(self._episodes.column("unsettled")).tolist():
            self.rewards[number] = self._settle(number)
            self.over[number] = self.arena.races[number].ending
        self._mask_blocks(0, len(self.over))

    def _assisted_step(self, number: int, action: int) -> float:
        if action >= FIRST_BLOCK_ACTION:
            self.actions[number] = action
            self._take_blocks(number, number + 1)
        reward = self._step_one(number, action)
        if not self.arena.races[number].tick:
            self._mask_blocks(number, number + 1)
        return self._settle(number) if self._episodes[number].unsettled else reward

    def _settle(self, number: int) -> float:
        """Finish an action during which walls have moved. Returns its reward."""
        while True:
            self.race(number).settle()
            reward = self._step_one(number, 0)
            if not self._episodes[number].unsettled:
                return reward

    def _take_blocks(self, first: int, end: int) -> None:
        """Carry out the `actions` that set a block, for the episodes from `first` up to `end`."""
        if self._supply.has_blocks:
            self._set_blocks(first, end)
        for number in self._planning_by_route(first, end):
            if self.actions[number] >= FIRST_BLOCK_ACTION and not self.over[number]:
                course, standing = self.race(number).course, self._standing(number)
                tile = divmod(int(self.actions[number]) - FIRST_BLOCK_ACTION, self.arena.shape.cols)
                if self.masks[number, self.actions[number]] or not prospect(course, standing, tile).refusal:
                    self._stand(number, [*standing, tile])
                    self._episodes[number].action_done = 1

    def _mask_blocks(self, first: int, end: int) -> None:
        """Put the tiles where a block may stand into the masks of the episodes from `first` up to `end`."""
        if not self._options.action_mask or not self._supply.has_blocks:
            return
        self._offer_blocks(first, end)
        for number in self._planning_by_route(first, end):
            self.masks[number, self._block_actions(number)] = 1

    def _block_actions(self, number: int) -> list[int]:
        """The legal tiles on the route. A banked level comes round again and again, so its answers are kept."""
        banked, standing, cols = self._episodes[number].banked, self._standing(number), self.arena.shape.cols
        if (actions := self._kept_actions.get((banked, *standing))) is None:
            course = self.race(number).course
            tiles = tiles_on_routes(prospect(course, standing))
            legal = [tile for tile in tiles if not prospect(course, standing, tile).refusal]
            actions = [FIRST_BLOCK_ACTION + row * cols + col for row, col in legal]
            if banked and len(self._kept_actions) < _MOST_ANSWERS_KEPT:
                self._kept_actions[banked, *standing] = actions
        return actions

    def _planning_by_route(self, first: int, end: int) -> list[int]:
        """Those of the episodes that may still set a block, and whose plan the kernels leave to Python."""
        if not self._supply.has_routes:
            return []
        by_route, allowed = (self._episodes.column(name)[first:end] for name in ("by_route", "blocks_allowed"))
        numbers: list[int] = (first + np.flatnonzero(by_route * allowed)).tolist()
        return [number for number in numbers if planning.may_set_block(self._for_kernels, number)]

    def _bind(self, engine: Engine) -> None:
        shape, options = self.arena.shape, self._options
        spots = np.zeros((shape.rows + 2, shape.stride), np.int32)
        spots[1:-1, 1:-1] = np.arange(shape.rows * shape.cols).reshape(shape.rows, shape.cols)
        whole = _flat(spots), _flat(self._planes), _flat(self._marked), _flat(self._seen)
        masks = _flat(self.masks.view(np.uint8))
        views = Views(*whole, options.view or 0, _flat(self.observations), bool(options.action_mask), masks)
        shaping = Shaping(
            float(options.shaping), _flat(self._distances), buffer(shape.size), buffer(shape.size, np.int32)
        )
        parts = self.actions_known, self._episodes, self._supply.sources(), views, shaping, _flat(self._placed)
        traffic: tuple[Any, ...] = _flat(self.actions), self.rewards.data, _flat(self.over.view(np.uint8))
        episodes, dealer = Episodes(self.arena, len(self.over), *parts, *traffic), self._supply.dealer()
        self._step_all = engine(stepping.perform, episodes, stepping.STEP_ALL)
        self._step_one = engine(stepping.perform, episodes, stepping.STEP_ONE)
        self._restart = engine(stepping.perform, episodes, stepping.RESTART)
        self._deal = engine(starting.deal_where_over, episodes, dealer) if dealer else None
        self._for_kernels = episodes
        if self._supply.has_blocks:
            room = planning.new_plan_room(shape)
            self._set_blocks = engine(planning.set_blocks, episodes, room)
            self._offer_blocks = engine(planning.offer_blocks, episodes, room)
        self.step_one = self._assisted_step if self._assisted else self._step_one


@cache
def _explain_the_wait() -> None:
    """Once in a process. With no logging set up, a warning goes to standard error."""
    logging.getLogger("game.env").warning(
        "Maze Race is compiling its environment, which takes some seconds. Later runs load it from disk."
    )


def _flat(array: NDArray[Any]) -> Buffer:
    return array.reshape(-1).data
