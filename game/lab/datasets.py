"""Many generated mazes as arrays, in memory and as `.npz`."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Final

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from game.errors import InputError
from game.kernels.engines import Advise, adaptive, engine_for
from game.kernels.kernel import Engine
from game.kernels.random_numbers import check_seed
from game.language import tr
from game.maze.generate.recipes import Recipe, Stack
from game.maze.grid import Maze, shape_of
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_generate
from game.storage.files.atomic_write import replacing

MOST_TILES: Final = 2**31
_CELLS_AT_ONCE: Final = 800_000
_MAKER: Final = b"mazerace generate"
_ARRAYS_SAVED: Final = 7


@dataclass(frozen=True, eq=False)
class Mazes:
    """Mazes of one recipe and seed. `mazes[n]` is the `n`th as a `Level`."""

    tiles: NDArray[np.uint8]
    """Indexed by maze, row and column."""
    starts: NDArray[np.int32]
    """A row and a column for each maze."""
    exits: NDArray[np.int32]
    indexes: NDArray[np.int64]
    """Each maze's index in its stream."""
    recipe: Recipe
    seed: int

    def __len__(self) -> int:
        return len(self.tiles)

    def __getitem__(self, number: int) -> Level:
        row, col = self.starts[number].tolist()
        return Level(Maze(self.tiles[number].copy(), (row, col)))

    def __iter__(self) -> Iterator[Level]:
        return map(self.__getitem__, range(len(self)))

    def save(self, path: str | Path) -> None:
        """Save the mazes as a `.npz` file, for `numpy.load`."""
        with replacing(Path(path), rescue=True) as stream:
            self._write(stream)

    def _write(self, stream: BinaryIO) -> None:
        arrays = {"tiles": self.tiles, "starts": self.starts, "exits": self.exits, "indexes": self.indexes}
        facts = {"kind": self.recipe.kind, "walls": self.recipe.walls, "seed": self.seed}
        # The zip is written by hand, since `numpy.savez` cannot add the comment that names its maker.
        with zipfile.ZipFile(stream, "w") as archive:
            archive.comment = _MAKER
            for name, value in (arrays | facts).items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, np.asarray(value), allow_pickle=False)


def holds_only(path: Path, recipe: Recipe, seed: int, indexes: NDArray[np.int64]) -> bool:
    """Whether the file is a saved batch of some of these mazes, with nothing added."""
    with suppress(zipfile.BadZipFile, KeyError, ValueError), zipfile.ZipFile(path) as archive:
        if archive.comment != _MAKER or len(archive.namelist()) != _ARRAYS_SAVED:
            return False
        with archive.open("tiles.npy") as tiles:
            npy.read_magic(tiles)
            _, rows, cols = npy.read_array_header_1_0(tiles)[0]
        with np.load(path) as saved:
            is_same = Recipe(rows, cols, saved["walls"].item(), saved["kind"].item()) == recipe
            return bool(is_same and saved["seed"] == seed and np.isin(saved["indexes"], indexes).all())
    return False


def make_mazes(
    recipe: Recipe, seed: int, first: int, count: int, *, solvable: bool, advise: Advise | None = None
) -> Mazes:
    most = MOST_TILES // (recipe.rows * recipe.cols)
    if not 1 <= count <= most:
        raise InputError(
            tr(
                "A batch cannot hold {count} mazes of this size. Ask for 1 to {most} at a time.",
                count=f"{count:,}",
                most=f"{most:,}",
            )
        )
    indexes = indexes_of(recipe, seed, first, count, solvable=solvable, advise=advise)
    engine = engine_for(count * seconds_to_generate(recipe), advise, otherwise=adaptive)
    tiles, doors = np.empty((count, recipe.rows, recipe.cols), np.uint8), np.empty((2, count), np.int32)
    done = 0
    for stack, kept in _stacks(recipe, seed, indexes, engine):
        part = slice(done, done + len(kept))
        tiles[part], doors[:, part], done = stack.tiles[kept], (stack.starts[kept], stack.exits[kept]), part.stop
    starts, exits = np.stack(np.divmod(doors, recipe.cols + 2), axis=-1) - 1
    return Mazes(tiles, starts, exits, indexes, recipe, seed)


def indexes_of(
    recipe: Recipe, seed: int, first: int, count: int, *, solvable: bool, advise: Advise | None = None
) -> NDArray[np.int64]:
    """The indexes of `count` mazes of a stream, from `first` on. `solvable` skips mazes with no way out."""
    check_seed(first, "index")
    check_seed(first + count - 1, tr("last index"))
    if not solvable:
        return first + np.arange(count, dtype=np.int64)
    # Imported here, so that plain `generate` does not wait for the race rules to load.
    from game.race.streams.maze_filter import sifted

    engine = engine_for(count * seconds_to_generate(recipe), advise, otherwise=adaptive)
    return np.fromiter(islice(sifted(recipe, seed, first, engine), count), np.int64, count)


def _stacks(
    recipe: Recipe, seed: int, indexes: NDArray[np.int64], engine: Engine
) -> Iterator[tuple[Stack, NDArray[np.int64]]]:
    """Stacks that fit a core's cache, each with the places in it of the mazes that are wanted."""
    at_once = _CELLS_AT_ONCE // shape_of(recipe.rows, recipe.cols).size + 1
    while len(indexes):
        places = indexes[:at_once] - indexes[0]
        kept = places[places < at_once]
        yield recipe.stack(seed, int(indexes[0]), int(kept[-1]) + 1, engine), kept
        indexes = indexes[len(kept) :]
