"""What can be chosen about an environment."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Final

from game.arguments import one_or_more, whole, wrong
from game.errors import InputError, explain
from game.formats.options import ReadOptions
from game.maze.generate.recipes import Recipe
from game.maze.grid import MAX_SIDE
from game.maze.level import MOST_BLOCKS, Level
from game.maze.walkers.walking import AnyWalker
from game.race.rules.pace import FASTEST, SLOWEST
from game.race.streams.maze_filter import CLASSIC
from game.storage.files.zips import load_level
from game.storage.packs import holds_levels, levels_below

OneLevel = Level | Path | str
Source = Recipe | OneLevel | Iterable[OneLevel]

_WIDEST_VIEW: Final = MAX_SIDE // 2


@dataclass(frozen=True)
class Options:
    """The arguments of an environment. docs/api.md says what each means."""

    level: Source = CLASSIC
    difficulty: str = "easy"
    walker: AnyWalker | None = None
    view: int | None = None
    shaping: float = 0.0
    action_mask: bool = False
    blocks: int | None = 0
    speed: float | None = None

    def __post_init__(self) -> None:
        for name, least, most in ("view", 1, _WIDEST_VIEW), ("blocks", 0, MOST_BLOCKS):
            if (given := getattr(self, name)) is not None:
                if not least <= whole(name, given) <= most:
                    raise wrong(name, given, f"a number from {least} to {most}")
                object.__setattr__(self, name, int(given))
        if isinstance(self.shaping, bool) or not (isinstance(self.shaping, Real) and isfinite(self.shaping)):
            raise wrong("shaping", self.shaping, "the reward for a step towards the exit, such as 0.05")
        if self.speed is not None and not (isinstance(self.speed, Real) and SLOWEST <= self.speed <= FASTEST):
            raise wrong("speed", self.speed, f"tiles a second, from {SLOWEST} to {FASTEST}")


def levels_of(source: object) -> list[Level]:
    """`source` is a level, a file, a folder or a zip with its subfolders, or any number of those."""
    levels: list[Level] = []
    for each in one_or_more(source):
        if isinstance(each, Level):
            levels.append(each)
        elif not isinstance(each, str | PathLike) or each == "":
            raise wrong("level", each, "a Recipe, or else a Level, a file, a folder or a list of those")
        else:
            files = levels_below(Path(each), _unlisted) if holds_levels(Path(each)) else [Path(each)]
            levels += [load_level(file, ReadOptions()) for file in files]
    if not levels:
        raise wrong("level", source, "a list or a folder that holds at least one level")
    return levels


def _unlisted(error: OSError) -> None:
    raise InputError(explain(error)) from error
