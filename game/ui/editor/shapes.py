"""Changes to many tiles at once. Each returns new tiles, and leaves those that it is given alone."""

import numpy as np

from game.maze.grid import Position, Tiles
from game.maze.tiles import SYMBOLS, TO_SYMBOLS

Area = tuple[slice, slice]


def area_between(one: Position, other: Position) -> Area:
    rows, cols = (slice(min(ends), max(ends) + 1) for ends in zip(one, other, strict=True))
    return rows, cols


def with_rectangle(tiles: Tiles, area: Area, tile: int, *, hollow: bool) -> Tiles:
    changed = tiles.copy()
    changed[area] = tile
    if hollow:
        changed[area][1:-1, 1:-1] = tiles[area][1:-1, 1:-1]
    return changed


def with_piece(tiles: Tiles, piece: Tiles, corner: Position) -> Tiles:
    """Stamp `piece` with its top left at `corner`. Any part that hangs over the edge is left out."""
    changed = tiles.copy()
    room = changed[corner[0] : corner[0] + piece.shape[0], corner[1] : corner[1] + piece.shape[1]]
    room[:] = piece[: room.shape[0], : room.shape[1]]
    return changed


def flooded(tiles: Tiles, origin: Position, tile: int) -> Tiles:
    """Fill every tile of the origin's kind that is joined to it by a side, a run of a row at a time."""
    alike = np.pad(tiles == tiles[origin], 1)
    stride, unfilled = alike.shape[1], bytearray(alike.tobytes())
    seeds = [(origin[0] + 1) * stride + origin[1] + 1]
    while seeds:
        if not unfilled[seed := seeds.pop()]:
            continue
        first, end = unfilled.rfind(0, 0, seed) + 1, unfilled.find(0, seed)
        unfilled[first:end] = bytes(end - first)
        for shift in (-stride, stride):
            at = first + shift
            while (at := unfilled.find(1, at, end + shift)) >= 0:
                seeds.append(at)
                at = unfilled.find(0, at)
    changed = tiles.copy()
    changed[(alike != np.frombuffer(unfilled, bool).reshape(alike.shape))[1:-1, 1:-1]] = tile
    return changed


def made_symmetric(tiles: Tiles, axis: int) -> Tiles:
    """Reflect the top half onto the bottom (axis 0), or the left half onto the right (axis 1)."""
    changed, half = tiles.copy(), tiles.shape[axis] // 2
    np.flip(changed, axis).swapaxes(0, axis)[:half] = tiles.swapaxes(0, axis)[:half]
    return changed


def piece_text(piece: Tiles) -> str:
    return "".join(row.tobytes().translate(TO_SYMBOLS).decode() + "\n" for row in piece)


def piece_from(text: str) -> Tiles | None:
    """The tiles that `text` spells, or None unless it is a rectangle of native symbols with no start."""
    rows, symbols = text.split(), "".join(SYMBOLS.values())
    if len(set(map(len, rows))) != 1 or not set(text) <= {*symbols, "\r", "\n"}:
        return None
    numbers = "".join(rows).encode().translate(bytes.maketrans(symbols.encode(), bytes(SYMBOLS)))
    return np.frombuffer(numbers, np.uint8).reshape(len(rows), -1)
