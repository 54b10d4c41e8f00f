"""Many races between a bot, or a policy, and a walker."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Final, NamedTuple

from game.episodes.policies import Policy, wins_of
from game.errors import InputError
from game.kernels.engines import adaptive, engine_for
from game.kernels.kernel import Buffer, Engine, buffer, fill, kernel
from game.kernels.random_numbers import check_seed
from game.kernels.structs import IntStruct, int_fields
from game.language import tr
from game.maze.breadth_first import write_shortest_route
from game.maze.generate.recipes import Recipe
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_generate, seconds_to_line_up
from game.maze.walkers.walking import Walker
from game.modes.bot_names import bot_called
from game.race.bots import raced
from game.race.course.course import Course
from game.race.course.difficulty import par_multiple
from game.race.course.par_by_moves import has_swinging_gates
from game.race.human_model import DRAWS_A_MOVE, Dice, Hands, begin_run, next_move
from game.race.race import Race
from game.race.rules.player_moves import call_dead_maze
from game.race.rules.setting_up import start_afresh
from game.race.rules.state import Arena, new_arena
from game.race.rules.steering import Steering, hold, let_go, new_steering, press, steer_and_advance
from game.race.streams.compiled_loading import (
    RaceRecipe,
    is_default_race,
    load_any_race,
    load_default_race,
    race_recipe_for,
    sieve_for_races,
)
from game.race.streams.courses import Courses
from game.race.streams.maze_filter import CLASSIC, Sieve, out_of_patience

_SECONDS_A_RACE: Final = 0.0006
"""Roughly the time that one race takes when interpreted."""
_ROLLS_AT_ONCE: Final = 4096
_RACES_AT_ONCE: Final = 200
_UNKNOWN: Final = -1


@dataclass(frozen=True)
class Series:
    races: int
    player_wins: int
    notices: tuple[str, ...]

    @property
    def walker_wins(self) -> int:
        return self.races - self.player_wins


def race_series(
    races: int,
    source: Level | Recipe,
    *,
    bot: str | Policy,
    difficulty: str,
    walker: Walker | None,
    seed: int,
    speed: float | None = None,
    blocks: int | None = None,
) -> Series:
    if races < 1:
        raise InputError(tr("a series needs at least one race"))
    check_seed(seed)
    if isinstance(bot, Policy):
        rules = {"difficulty": difficulty, "walker": walker, "speed": speed, "blocks": blocks}
        wins, notices = wins_of(bot, races, seed, level=source, **rules)
        return Series(races, wins, tuple(sorted(notices - {""})))
    make_plan = bot_called(bot)
    courses = Courses(source, difficulty, walker, int(seed), speed, blocks)
    only_runs = bot == "human" or (bot != "idle" and not (getattr(source, "blocks", 0) if blocks is None else blocks))
    # Levels with gates cannot run wholly in kernels: when walls move, Python must reroute a robot that goes by a route.
    if only_runs and not (isinstance(source, Level) and has_swinging_gates(source.maze)):
        return _InKernels(races, courses, human=bot != "perfect").run()
    dice, wins, notices = Dice(Random(int(seed))), 0, set()
    for _ in range(races):
        course = next(courses)
        wins += bool(raced(course, make_plan(course, dice.chance, ()), dice).state.winners)
        notices.add(course.notice)
    return Series(races, wins, tuple(sorted(notices - {""})))


@int_fields
class _Progress(IntStruct):
    races: int
    wins: int
    under_way: int
    next_index: int
    """The index of the stream's next maze, or -1 once no more suitable mazes can be found."""


class _Track(NamedTuple):
    arena: Arena
    steering: Steering
    hands: Hands
    human: int
    rolls: Buffer
    route: Buffer
    steps: int
    """The length of `route`, or `_UNKNOWN` if each race must find its own route."""
    deals: int
    sieve: Sieve
    waves: Buffer
    """`sieve.search.waves` viewed as bytes, so that a kernel can clear it."""
    multiple: float
    progress: _Progress


class _InKernels:
    """Runs a series inside kernels, for a bot that only runs. The results are the same as `Race.run` would give."""

    def __init__(self, races: int, courses: Courses, *, human: bool) -> None:
        self._races, self._courses, self._human = races, courses, human
        self._multiple = par_multiple(courses.difficulty)
        self._dice, self._steering = Dice(Random(courses.seed), _ROLLS_AT_ONCE), new_steering(1)
        self._progress, self._notices = _Progress(), set[str]()

    def run(self) -> Series:
        source, walker, speed = self._courses.source, self._courses.walker, self._courses.speed
        if isinstance(source, Level):
            self._race_on(next(self._courses), self._races)
        elif (race_recipe := race_recipe_for(source, walker, speed)) or is_default_race(source, walker):
            self._race_on_dealt(source, race_recipe)
        else:
            for raced_after in range(1, self._races + 1):
                self._race_on(next(self._courses), raced_after)
        return Series(self._races, self._progress.wins, tuple(sorted(self._notices - {""})))

    def _race_on(self, course: Course, until: int) -> None:
        route = memoryview(course.best.route if course.best else b"")
        engine = self._engine(_SECONDS_A_RACE * len(route) / 16 + seconds_to_line_up(course.steps_before_the_signal))
        self._notices.add(course.notice)
        track = self._track(Race(replace(course, engine=engine)).arena, route, len(route), self._idle_sieve)
        self._go_on(engine(_race_until, track), track, until)

    def _race_on_dealt(self, recipe: Recipe, race_recipe: RaceRecipe | None) -> None:
        engine, sieve, progress = self._engine(seconds_to_generate(recipe)), sieve_for_races(recipe), self._progress
        arena = new_arena(shape := sieve.stack.shape, memory=shape.size)
        arena.races[0].seed = self._courses.seed
        track = self._track(arena, buffer(shape.size), _UNKNOWN, sieve)._replace(deals=not race_recipe)
        race_until = engine(_race_until, track)
        if not race_recipe:
            self._go_on(race_until, track, self._races)
            return
        deal_from = engine(load_any_race, arena, 0, sieve, race_recipe, self._multiple)
        while progress.races < self._races:
            index = deal_from(progress.next_index)
            progress.next_index = index + (index >= 0)
            self._go_on(race_until, track, progress.races + 1)
            if arena.walkers[0].kind != race_recipe.walker_kind and not self._notices:
                self._notices.add(self._courses.at(index).notice)

    def _go_on(self, race_until: Callable[[int], object], track: _Track, races: int) -> None:
        progress = self._progress
        while progress.races < races:
            if progress.next_index < 0:
                raise out_of_patience(track.sieve)
            self._dice.top_up()
            race_until(min(races, progress.races + _RACES_AT_ONCE))

    def _engine(self, seconds_more_a_race: float) -> Engine:
        return engine_for(self._races * (_SECONDS_A_RACE + seconds_more_a_race), otherwise=adaptive)

    @cached_property
    def _idle_sieve(self) -> Sieve:
        return sieve_for_races(CLASSIC)

    def _track(self, arena: Arena, route: Buffer, steps: int, sieve: Sieve) -> _Track:
        running = self._steering, self._dice.hands, self._human, self._dice.rolls.data, route, steps
        return _Track(arena, *running, False, sieve, sieve.search.waves.cast("B"), self._multiple, self._progress)


@kernel
def _race_until(track: _Track, races: int) -> None:
    """Run races until `races` are done. Returns early if the random rolls or the mazes run out."""
    arena, steering, hands, progress, race = (
        track.arena,
        track.steering,
        track.hands,
        track.progress,
        track.arena.races[0],
    )
    while progress.races < races and hands.drawn + DRAWS_A_MOVE <= _ROLLS_AT_ONCE:
        if not progress.under_way and not _begin_race(track):
            return
        end = race.tick + next_move(hands, arena, 0, track.route, track.rolls)
        hold(steering, 0, hands.held)
        if hands.pressed:
            press(arena, steering, 0, hands.held & 3)
        if hands.calls:
            call_dead_maze(arena, 0, 0)
        while race.tick < end and not race.ending:
            steer_and_advance(arena, steering, end)
        if race.ending:
            progress.races, progress.wins, progress.under_way = progress.races + 1, progress.wins + race.winners, 0


@kernel
def _begin_race(track: _Track) -> bool:
    arena, sieve, progress = track.arena, track.sieve, track.progress
    if track.deals:
        index = load_default_race(arena, 0, sieve, track.multiple, progress.next_index)
        progress.next_index = index + (index >= 0)
        if index < 0:
            return False
    steps = track.steps
    if steps == _UNKNOWN:
        fill(track.waves, 0, 4 * arena.shape.size)
        steps = write_shortest_route(sieve.search, arena.layouts, arena.shape, arena.races[0].start, track.route)
    start_afresh(arena, 0)
    let_go(track.steering, 0)
    begin_run(track.hands, track.human, steps)
    progress.under_way = 1
    return True
