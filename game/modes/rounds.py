"""What a mode asks the race screen to put on."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from game.language import level_text
from game.maze.grid import Position
from game.maze.tiles import TILE_KINDS
from game.race.course.course import Course
from game.race.race import Race
from game.race.rules.state import RIGHT_CALL

READY_SECONDS: Final = 0.3
"""The time from the end of the plan to the signal."""
ROUTE_SHOWN_AT: Final = ("easy", "normal")


def interlude_seconds(*, won: bool) -> float:
    """The pause between the end of a heat and the next maze. It is longer after a loss, to show what went wrong."""
    return 0.85 if won else 1.8


def is_learned(lesson: str, race: Race) -> bool:
    """Whether a lesson is done. Blocking, lifting and calling are taught until the player does them; others once."""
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
    """The time to study the maze in a round with no plan. If None, any round waits for the player's first move."""
    plan_seconds: float | None = None
    """The time allowed for the plan, or None for no limit."""
    shows_route: bool = True
    takes_calls: bool = True
    """Whether the player may call "no way out". False where a call could only lose the race."""
    forgives_a_call: bool = False
    """Whether a wrong call is explained instead of losing the race."""
    lesson: str = ""
    """The name of the new thing that this round teaches, if any."""
    blocks: Sequence[Position] | None = None
    """Blocks that are already set. If they are given, the round has no plan."""
    previews: bool = True
    """Whether the plan shows what a block at the cursor would do. If not, that shows only once the block is set."""
    seconds_to_move_a_block: float = 0.0
    """What it takes from the plan's time to move a block that is set, or to take it back."""
    marks_islands: bool = False
    """Whether the plan shows what each tight island pays."""
    runner: str = "player"
    """The sprite of the first player."""
    boss: str = ""
    """The sprite of a robot that does not look like others of its kind."""

    @property
    def has_plan(self) -> bool:
        return self.course.blocks > 0 and self.blocks is None

    @property
    def wait_seconds(self) -> float:
        """The time before the signal in which the player can neither plan nor move."""
        return READY_SECONDS if self.look_seconds and self.has_plan else self.look_seconds or 0.0


LOOK_SECONDS: Final = 2.8
_WIDE_LOOK_SECONDS: Final = 4.0
_RETRY_LOOK_SECONDS: Final = 1.2
_WIDEST_SEEN_AT_ONCE: Final = 15
_TAUGHT_TILES: Final = {tile: kind.name for tile, kind in enumerate(TILE_KINDS) if kind.lesson and kind.format > 1}
"""The tiles that get a lesson in a single level. Those of format 1 are obvious, so only Arcade teaches them."""


def level_round(
    course: Course,
    title: str,
    difficulty: str,
    *,
    again: bool = False,
    may_be_dead: bool = True,
    taught: Collection[str] | None = None,
    blocks: Sequence[Position] | None = None,
) -> Round:
    """`taught` names the lessons that the player has had; None if there is nobody to teach."""
    wide = max(course.maze.tiles.shape) > _WIDEST_SEEN_AT_ONCE
    look = _RETRY_LOOK_SECONDS if again else _WIDE_LOOK_SECONDS if wide else LOOK_SECONDS
    news = [lesson for tile, lesson in _TAUGHT_TILES.items() if tile in course.maze.cells]
    news += ("block", "lift") if course.blocks and blocks is None else ()
    lesson = "" if taught is None else next((lesson for lesson in news if lesson not in taught), "")
    return Round(
        course,
        level_text(course.level.title) or title,
        None if lesson else look,
        shows_route=difficulty in ROUTE_SHOWN_AT or bool(lesson),
        takes_calls=may_be_dead and not (course.blocks or blocks),
        forgives_a_call=taught is not None and "call" not in taught and "wrong-call" not in taught,
        lesson=lesson,
        blocks=blocks,
    )
