"""What a mode asks the race screen to put on."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from game.maze.grid import Position
from game.race.course import Course
from game.race.race import Race
from game.race.state import RIGHT_CALL

READY_SECONDS: Final = 0.3
"""From "go" to the signal."""
ROUTE_SHOWN_AT: Final = ("easy", "normal")


def interlude_seconds(*, won: bool) -> float:
    """From the end of one heat to the first sight of the next. A loss is given time to be understood."""
    return 0.85 if won else 1.8


def is_learned(lesson: str, race: Race) -> bool:
    """Three are taught until the player has done the thing."""
    done = {
        "block": any(race.placing),
        "lift": any(robot.marooned for robot in race.robots),
        "call": race.state.ending == RIGHT_CALL,
    }
    return bool(lesson) and done.get(lesson, True)


class Round(NamedTuple):
    course: Course
    title: str
    look_seconds: float | None
    """Before the signal, where there is no plan. If None, the race waits for the first move, plan or no plan."""
    plan_seconds: float | None = None
    """None for as long as the player likes."""
    shows_route: bool = True
    takes_calls: bool = True
    """False where the key could only lose the race."""
    forgives_a_call: bool = False
    """A wrong call does not lose, but is explained."""
    lesson: str = ""
    """The name of the new thing that it teaches."""
    blocks: Sequence[Position] | None = None
    """Set beforehand, in place of a plan."""

    @property
    def has_plan(self) -> bool:
        return self.course.blocks > 0 and self.blocks is None

    @property
    def wait_seconds(self) -> float:
        """Before the signal, with the player neither planning nor able to start."""
        return READY_SECONDS if self.look_seconds and self.has_plan else self.look_seconds or 0.0
