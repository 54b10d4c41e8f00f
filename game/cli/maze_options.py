"""The options that choose a generated maze and a walker, shared by every command that takes them."""

import functools
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from game.cli.output import tell
from game.errors import InputError
from game.kernels.random_numbers import MAX_SEED
from game.language import tr
from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import Walker

CommandFunction = Callable[..., int | None]

SEEDS = click.IntRange(0, MAX_SEED)
WALKER_HELP = f"{', '.join(WALKERS)}, or your own as FILE.py, FILE.py:Name or run:COMMAND."

advise = functools.cache(tell)
"""Like `tell`, but prints each message only once."""

size_option = click.option("--size", metavar="RxC", help="Rows and columns of tiles.  [default: 12x12]")
kind_option = click.option("--kind", type=click.Choice(MAZE_KINDS), help="How the maze is made.  [default: classic]")


@dataclass(frozen=True)
class MazeChoice:
    """The maze options as typed. `seed` and `index` are None if they were not given."""

    recipe: Recipe
    seed: int | None
    index: int | None
    given: bool
    """Whether any of the five options was typed."""

    def seed_or_new(self) -> int:
        """The seed typed; for an index alone 0, as in `simulate`; or else a new one, which the user is told."""
        if self.seed is not None or self.index is not None:
            return self.seed or 0
        seed = int.from_bytes(os.urandom(3))
        tell(tr("Chose --seed {seed}.", seed=seed))
        return seed

    def seed_beside(self, file: str | None) -> int:
        """The seed to use. With a level file, it only seeds bots and walkers that use chance."""
        if not file:
            return self.seed_or_new()
        self.refuse_beside_files()
        return self.seed or 0

    def refuse_beside_files(self) -> None:
        if self.index is not None or self.recipe != Recipe():
            raise InputError(tr("--index, --size, --walls and --kind make a maze. Give either them or a file."))


def make_recipe(size: str | None, walls: float | None, kind: str | None) -> Recipe:
    if walls is not None and kind not in (None, "classic"):
        tell(tr("Note: --walls {walls} has no effect on {kind} mazes.", walls=walls, kind=kind))
        walls = None
    typed: dict[str, Any] = {"walls": walls, "kind": kind}
    if size is not None:
        sides = re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX×*,]\s*(\d{1,9}))?\s*", size)
        if not sides:
            raise InputError(tr("--size {size} is not a size. Give rows and columns, such as 12x20.", size=size))
        typed |= {"rows": int(sides[1]), "cols": int(sides[2] or sides[1])}
    return Recipe(**{name: value for name, value in typed.items() if value is not None})


def maze_options(command: CommandFunction) -> CommandFunction:
    """Add --seed, --index, --size, --walls and --kind, and pass them on as `generated`."""

    @click.option("--seed", type=SEEDS, metavar="N", help="The stream of mazes.")
    @click.option("--index", type=SEEDS, metavar="I", help="Which maze of the stream, from 0.")
    @size_option
    @click.option("--walls", type=float, metavar="P", help="The chance that a classic tile is wall.  [default: 0.3]")
    @kind_option
    @functools.wraps(command)
    def with_choice(
        seed: int | None, index: int | None, size: str | None, walls: float | None, kind: str | None, **others: object
    ) -> int | None:
        given = any(value is not None for value in (seed, index, size, walls, kind))
        return command(generated=MazeChoice(make_recipe(size, walls, kind), seed, index, given), **others)

    return with_choice


def named_walker(text: str) -> Walker:
    """The walker that `text` names. A user's file runs in a process of its own, which ends with the command."""
    if text in WALKERS:
        return text
    from game.user_code.finding import find_walker

    walker = find_walker(text, apart=True)
    if not isinstance(walker, str):
        click.get_current_context().find_root().call_on_close(walker.close)
    return walker


def _find_walker(_context: click.Context, _option: click.Parameter, text: str | None) -> Walker | None:
    return None if text is None else named_walker(text)


def walker_option(command: CommandFunction) -> CommandFunction:
    """Add --walker, and pass it on as `walker`: None when it was not typed."""
    return click.option("--walker", metavar="W", callback=_find_walker, help=WALKER_HELP)(command)
