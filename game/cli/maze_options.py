"""The options that choose a generated maze and a walker, shared by every command that takes them."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from game.errors import InputError
from game.maze.chance import MAX_SEED
from game.maze.generators import KINDS, Recipe
from game.maze.walkers import WALKERS, Walker

Command = Callable[..., int | None]

SEEDS = click.IntRange(0, MAX_SEED)


@dataclass(frozen=True)
class MazeChoice:
    """What was typed; None means that it was not."""

    recipe: Recipe
    seed: int | None
    index: int | None
    given: bool
    """Whether any of the five options was typed."""


def make_recipe(size: str | None, walls: float | None, kind: str | None) -> Recipe:
    typed: dict[str, Any] = {"walls": walls, "kind": kind}
    if size is not None:
        sides = re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX×*,]\s*(\d{1,9}))?\s*", size)
        if not sides:
            raise InputError(f"--size {size} is not a size. Give rows and columns, such as 12x20.")
        typed |= {"rows": int(sides[1]), "cols": int(sides[2] or sides[1])}
    return Recipe(**{name: value for name, value in typed.items() if value is not None})


def maze_options(command: Command) -> Command:
    """Add --seed, --index, --size, --walls and --kind, and pass them on as `generated`."""

    @click.option("--seed", type=SEEDS, metavar="N", help="The stream of mazes.")
    @click.option("--index", type=SEEDS, metavar="I", help="Which maze of the stream, from 0.")
    @click.option("--size", metavar="RxC", help="Rows and columns of tiles.  [default: 12x12]")
    @click.option("--walls", type=float, metavar="P", help="The chance that a classic tile is wall.  [default: 0.3]")
    @click.option("--kind", type=click.Choice(KINDS), help="How the maze is made.  [default: classic]")
    @functools.wraps(command)
    def with_choice(
        seed: int | None, index: int | None, size: str | None, walls: float | None, kind: str | None, **others: object
    ) -> int | None:
        given = any(value is not None for value in (seed, index, size, walls, kind))
        return command(generated=MazeChoice(make_recipe(size, walls, kind), seed, index, given), **others)

    return with_choice


def find_walker(name: str) -> Walker:
    if name not in WALKERS:
        raise InputError(f"There is no walker called {name!r}. Choose from {', '.join(WALKERS)}.")
    return name


def walker_option(command: Command) -> Command:
    """Add --walker, and pass it on as `walker`: None when it was not typed."""
    return click.option(
        "--walker",
        metavar="W",
        callback=lambda _context, _option, name: None if name is None else find_walker(name),
        help=f"{', '.join(WALKERS)}, or your own as FILE.py:Name.",
    )(command)
