"""Bots play through the same commands as a keyboard. Each is a script that watches the race as it goes."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Final

from game.maze.grid import EXIT, WALL, opposite
from game.race.clock import to_ticks
from game.race.command import CALL, NOTHING, Command
from game.race.rules import Race

Spans = Iterator[tuple[Command, int]]

# The model of a person, in seconds. It is the yardstick for the difficulties, so tune them and not this.
_START_DELAY = 0.3, 0.7
_TURN_DELAY = 0.0, 0.25
_CALL_DELAY = 1.5, 3.5
_WRONG_TURN_CHANCE = 0.1


def follow(race: Race, route: bytes) -> Spans:
    """Run `route` without a slip, with the first key down at the signal."""
    runner = race.runners[0]
    for heading in route:
        already_down = race.tick == 0 or heading in runner.held
        yield Command((heading,), () if already_down else (heading,)), 1
        yield Command((heading,)), runner.arrives - race.tick


def perfect(race: Race, chance: Random) -> Spans:
    if race.course.best:
        yield from follow(race, race.course.best.route)
    else:
        yield CALL, 1


def idle(race: Race, chance: Random) -> Spans:
    yield NOTHING, race.course.deadline


def human(race: Race, chance: Random) -> Spans:
    def wait(delay: tuple[float, float]) -> Spans:
        if ticks := to_ticks(chance.uniform(*delay)):
            yield NOTHING, ticks

    def step(heading: int) -> Spans:
        if runner.steps and heading != runner.heading:
            yield from wait(_TURN_DELAY)
        yield from follow(race, bytes([heading]))

    runner = race.runners[0]
    if not race.course.best:
        yield from wait(_CALL_DELAY)
        yield CALL, 1
        return
    yield from wait(_START_DELAY)
    for heading in race.course.best.route:
        side_turnings = _side_turnings(race, heading)
        if side_turnings and chance.random() < _WRONG_TURN_CHANCE:
            wrong = side_turnings[int(chance.random() * len(side_turnings))]
            yield from step(wrong)
            yield from step(opposite(wrong))
        yield from step(heading)


def _side_turnings(race: Race, onward: int) -> list[int]:
    """The open ways from here, other than the right one and the way back."""
    maze, runner = race.course.maze, race.runners[0]
    known = onward, opposite(runner.heading) if runner.steps else onward
    return [
        heading
        for heading, offset in enumerate(maze.offsets)
        if heading not in known and maze.cells[runner.cell + offset] not in (WALL, EXIT)
    ]


BOTS: Final[dict[str, Callable[[Race, Random], Spans]]] = {"perfect": perfect, "human": human, "idle": idle}
