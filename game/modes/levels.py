"""One level as a round: a campaign's, a user's or a random one."""

from collections.abc import Collection, Sequence
from typing import Final

from game.language import level_text
from game.maze.grid import Position
from game.maze.tiles import TILE_KINDS
from game.modes.rounds import ROUTE_SHOWN_AT, Round
from game.race.course import Course

LOOK_SECONDS: Final = 2.8
_WIDE_LOOK_SECONDS: Final = 4.0
_RETRY_LOOK_SECONDS: Final = 1.2
_WIDEST_SEEN_AT_ONCE: Final = 15
_TAUGHT_TILES: Final = {tile: kind.name for tile, kind in enumerate(TILE_KINDS) if kind.lesson and kind.format > 1}
"""The first format's tiles explain themselves, so only Arcade stops to teach those."""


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
