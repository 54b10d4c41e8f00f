"""Many races between a bot, or a policy, and a walker."""

from dataclasses import dataclass
from random import Random
from typing import Final, NamedTuple

from game.errors import InputError
from game.lab.courses import Courses
from game.lab.engines import adaptive, engine_for, seconds_to_generate
from game.lab.episodes.policies import Policy, wins_of
from game.language import tr
from game.maze.chance import check_seed
from game.maze.generators import Recipe
from game.maze.kernel import Buffer, buffer, fill, kernel
from game.maze.level import Level
from game.maze.records import Record, record
from game.maze.search import retrace, search_from
from game.maze.tiles import PLATE
from game.maze.walkers import Walker
from game.race.bots import bot_called, raced
from game.race.dealing import can_deal, deal, sieve_for_dealing
from game.race.difficulty import par_multiple
from game.race.legs import DRAWS_A_MOVE, Dice, Legs, begin_run, next_move
from game.race.moving import lay_out, line_up
from game.race.players import call
from game.race.race import Race
from game.race.selection import CLASSIC, Sieve, out_of_patience
from game.race.state import Arena, new_arena
from game.race.steering import Steering, hold, let_go, new_steering, press, steer_and_advance

_SECONDS_A_RACE: Final = 0.0006
"""Interpreted, and roughly."""
_ROLLS_AT_ONCE: Final = 4096
_RACES_AT_ONCE: Final = 200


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
    # A plate moves walls, which a robot that goes by a route must be asked about.
    if only_runs and not (isinstance(source, Level) and PLATE in source.maze.cells):
        return _in_kernels(races, courses, human=bot != "perfect")
    dice, wins, notices = Dice(Random(int(seed))), 0, set()
    for _ in range(races):
        course = next(courses)
        wins += bool(raced(course, make_plan(course, dice.chance, ()), dice).state.winners)
        notices.add(course.notice)
    return Series(races, wins, tuple(sorted(notices - {""})))


@record
class _Progress(Record):
    races: int
    wins: int
    under_way: int
    next_index: int
    """-1 once the stream has run dry."""


class _Track(NamedTuple):
    arena: Arena
    steering: Steering
    legs: Legs
    human: int
    rolls: Buffer
    route: Buffer
    steps: int
    random_mazes: int
    sieve: Sieve
    waves: Buffer
    """The bytes of the sieve's search."""
    multiple: float
    progress: _Progress


def _in_kernels(races: int, courses: Courses, *, human: bool) -> Series:
    """The same races as `Race.run` would give."""
    source, notices = courses.source, set()
    dealt = isinstance(source, Recipe) and can_deal(source, courses.walker) and not courses.speed
    sieve = sieve_for_dealing(source if isinstance(source, Recipe) and dealt else CLASSIC)
    dice, progress, steering = Dice(Random(courses.seed), _ROLLS_AT_ONCE), _Progress(), new_steering(1)
    dealing = dealt, sieve, sieve.search.waves.cast("B"), par_multiple(courses.difficulty)

    def race_on(arena: Arena, route: Buffer, last: int) -> None:
        track = _Track(arena, steering, dice.legs, human, dice.rolls.data, route, len(route), *dealing, progress)
        seconds = seconds_to_generate(source) if isinstance(source, Recipe) else _SECONDS_A_RACE * len(route) / 16
        race_until = engine_for(races * (_SECONDS_A_RACE + seconds), otherwise=adaptive)(_race_until, track)
        while progress.races < last:
            dice.top_up()
            race_until(min(last, progress.races + _RACES_AT_ONCE))
            if progress.next_index < 0:
                raise out_of_patience(sieve)

    if dealt:
        arena = new_arena(sieve.stack.shape)
        arena.races[0].seed = courses.seed
        race_on(arena, buffer(arena.shape.size), races)
    while progress.races < races:  # What a kernel cannot deal is planned here: a level once, a recipe for each race.
        course = next(courses)
        notices.add(course.notice)
        route = memoryview(course.best.route if course.best else b"")
        race_on(Race(course).arena, route, races if isinstance(source, Level) else progress.races + 1)
    return Series(races, progress.wins, tuple(sorted(notices - {""})))


@kernel
def _race_until(track: _Track, races: int) -> None:
    """Stops early when the dice run out."""
    arena, steering, legs, progress, race = (
        track.arena,
        track.steering,
        track.legs,
        track.progress,
        track.arena.races[0],
    )
    while progress.races < races and legs.drawn + DRAWS_A_MOVE <= _ROLLS_AT_ONCE:
        if not progress.under_way and not _begin_race(track):
            return
        end = race.tick + next_move(legs, arena, 0, track.route, track.rolls)
        hold(steering, 0, legs.held)
        if legs.pressed:
            press(arena, steering, 0, legs.held & 3)
        if legs.calls:
            call(arena, 0, 0)
        while race.tick < end and not race.ending:
            steer_and_advance(arena, steering, end)
        if race.ending:
            progress.races, progress.wins, progress.under_way = progress.races + 1, progress.wins + race.winners, 0


@kernel
def _begin_race(track: _Track) -> bool:
    arena, sieve, progress = track.arena, track.sieve, track.progress
    if track.random_mazes:
        index = deal(arena, 0, sieve, track.multiple, progress.next_index)
        progress.next_index = index + (index >= 0)
        if index < 0:
            return False
        fill(track.waves, 0, 4 * arena.shape.size)
        way_out = search_from(sieve.search, arena.layouts, arena.shape, arena.races[0].start, 1)
        retrace(arena.shape, sieve.search.waves, way_out, track.route)
    lay_out(arena, 0)
    line_up(arena, 0, arena.robots_each > 1 and not arena.races[0].dead)
    let_go(track.steering, 0)
    begin_run(track.legs, track.human, sieve.find.shortest if track.random_mazes else track.steps)
    progress.under_way = 1
    return True
