"""Sifting a stream for the mazes that have a way out."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from game.errors import InputError
from game.lab.engines import Advise, engine_for, seconds_to_generate
from game.lab.stacks import follow_stack
from game.maze.chance import MAX_SEED
from game.maze.generators import Recipe
from game.maze.moves import ESCAPED

# The search gives up after a run of dead mazes with this many tiles, though never after just a few mazes.
_PATIENCE_IN_TILES: Final = 15_000_000
_LEAST_PATIENCE: Final = 20
_MOST_TILES_AT_ONCE: Final = 500_000


def solvable_indexes(recipe: Recipe, seed: int, first: int, advise: Advise | None = None) -> Iterator[int]:
    """From `first` on. Raises `InputError` rather than search for ever."""
    if recipe.kind != "classic":
        yield from range(first, MAX_SEED + 1)
    elif recipe.walls == 1:
        raise InputError("With --walls 1 no maze has a way out. Lower it, or leave out --solvable.")
    else:
        yield from _sift(recipe, seed, first, advise)
    raise InputError(f"The stream ends at index {MAX_SEED}. Start from a lower --index.")


def _sift(recipe: Recipe, seed: int, first: int, advise: Advise | None) -> Iterator[int]:
    tiles = recipe.rows * recipe.cols
    patience = max(_PATIENCE_IN_TILES // tiles, _LEAST_PATIENCE)
    index, give_up_at = first, first + patience
    while index <= MAX_SEED:
        if index == give_up_at:
            raise InputError(
                f"None of {patience:,} mazes in a row had a way out. Lower --walls, or choose another --kind."
            )
        count = min(1 + min(index - first, _MOST_TILES_AT_ONCE // tiles), give_up_at - index, MAX_SEED + 1 - index)
        engine = engine_for((index + count - first) * seconds_to_generate(recipe), advise)
        endings, _ = follow_stack(recipe.stack(seed, index, count, engine), "right-hand", engine)
        for number in np.flatnonzero(endings == ESCAPED).tolist():
            yield index + number
            give_up_at = index + number + 1 + patience
        index += count
