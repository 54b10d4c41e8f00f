"""How much some walls look like a maze: a closed border, a connected floor, and doors that are joined."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.symbol_grid import Codes, Mask, SymbolGrid, among
from game.maze.grid import Position

_WHOLE_TILES: Final = 100 * 100
_WINDOW: Final = 64
NEARLY_SOLID: Final = 0.7
_WALLED: Final = 0.6
_MOST_INNER_WALL: Final = 0.55
_TURNS_TO_AN_END: Final = 8
_NARROWEST_MAZE: Final = 5

Box = tuple[slice, slice]


class Likeness(NamedTuple):
    closed: float
    """From 0 for a border that is half wall or less, to 1 for one with no gaps but doors."""
    connected: float
    """The share of the floor that is in its largest piece."""
    joined: bool
    sealed: bool
    """Whether a marked door has wall on every side."""
    inner_wall: float
    """The share of the tiles inside the border."""

    @property
    def points(self) -> float:
        nearly_solid = self.inner_wall > NEARLY_SOLID
        return 7 * self.closed + 4 * self.connected**2 + 2 * self.joined - 2 * self.sealed - nearly_solid


def rim(grid: NDArray[np.generic]) -> NDArray[np.generic]:
    if min(grid.shape) < 3:
        return grid.ravel()
    return np.concatenate([grid[0], grid[-1], grid[1:-1, 0], grid[1:-1, -1]])


def box_around(walls: Mask) -> Box:
    if all(side.any() for side in (walls[0], walls[-1], walls[:, 0], walls[:, -1])) or not walls.any():
        return slice(0, len(walls)), slice(0, walls.shape[1])
    rows, cols = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def window(codes: Codes) -> Codes:
    """All of a small grid, or enough of the top left of a large one to judge it by."""
    return codes if codes.size <= _WHOLE_TILES else codes[:_WINDOW, :_WINDOW]


def pieces(mask: Mask) -> NDArray[np.intp]:
    """A number above 0 for each tile of `mask`, the same for tiles that are joined side to side."""
    begins = mask.copy()
    begins[:, 1:] &= ~mask[:, :-1]
    runs = begins.cumsum().reshape(mask.shape) * mask
    parents = list(range(int(runs.max()) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = run = parents[parents[run]]
        return run

    touching = mask[1:] & mask[:-1] & (begins[1:] | begins[:-1])
    for above, below in zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True):
        parents[root(below)] = root(above)
    return np.asarray(np.take([root(run) for run in range(len(parents))], runs), np.intp)


def likeness(grid: SymbolGrid, wall_codes: list[int], doors: list[Position]) -> Likeness:
    """`doors` are the start and an exit, as far as they are marked."""
    walls = grid.where(wall_codes)
    box = box_around(walls)
    boxed = [(row - box[0].start, col - box[1].start) for row, col in doors]
    closed = _closed(walls, doors)
    inside = walls[box]
    if min(inside.shape) >= 3 and all(0 <= row < len(inside) and 0 <= col < inside.shape[1] for row, col in boxed):
        # In text, what looks like a margin is as often the true border.
        within_margin = _closed(inside, boxed) * (1 if grid.pictured else 0.5)
        if within_margin > max(closed, 0.25):
            walls, doors, closed = inside, boxed, within_margin
    if grid.pictured and rim(walls).all():  # The margin around a maze, taken for wall, looks like this.
        closed *= 1 - 0.8 * _closed(~walls[box_around(~walls)], []) ** 3
    inner = walls[1:-1, 1:-1]
    inner_wall = np.count_nonzero(inner) / max(inner.size, 1)
    connected, joined = _floor(walls, doors)
    if inner_wall > _MOST_INNER_WALL and connected < 0.7 and not grid.pictured:
        closed *= connected  # This is probably an open field whose floor was taken for wall.
    if not doors and inner_wall > NEARLY_SOLID and not grid.pictured:
        closed /= 4  # This is probably a nearly empty room whose floor was taken for wall.
    if not doors and closed < 1 and not grid.pictured and (walls[0, 0] or walls[-1, -1]):
        # With neither marks nor a whole border, people run from corner to corner.
        closed, joined = closed * connected, joined and closed > _WALLED
    sealed = [door for door in doors if _is_sealed(walls, door)]
    if any(row in (0, len(walls) - 1) and col in (0, walls.shape[1] - 1) for row, col in sealed):
        closed /= 4  # Nobody puts a door in the corner of a wall.
    return Likeness(closed, connected, joined, bool(sealed), float(inner_wall))


def _is_sealed(walls: Mask, door: Position) -> bool:
    row, col = door
    down, across = walls[max(row - 1, 0) : row + 2, col], walls[row, max(col - 1, 0) : col + 2]
    return bool(np.count_nonzero(~down) == np.count_nonzero(~across) == 1)


def _closed(walls: Mask, doors: list[Position]) -> float:
    """How closed the border is, from 0 to 1.

    Half of any border is wall by chance, and doors are not held against it.
    """
    border = rim(walls)
    rows, cols = walls.shape
    gaps = 2 - len(doors) + sum(row in (0, rows - 1) or col in (0, cols - 1) for row, col in doors)
    share = min(np.count_nonzero(border) / max(len(border) - gaps, 1), 1)
    return float(max(2 * share - 1, 0) ** 3)


def _floor(walls: Mask, doors: list[Position]) -> tuple[float, bool]:
    floor = ~window(walls.view(np.uint8)).view(bool)
    whole = floor.shape == walls.shape
    if not whole:  # Whatever leaves the window may join up outside it.
        floor = np.pad(floor, (0, 1), constant_values=True)
    numbers = pieces(floor)
    open_tiles = numbers[floor]
    if not len(open_tiles):
        return 0, False
    # Unmarked doors will be put on the first and last open tiles.
    ends = [*(numbers[door] for door in doors if whole), open_tiles[-1], open_tiles[0]][:2]
    return float(np.bincount(open_tiles).max() / len(open_tiles)), bool(whole and ends[0] == ends[1])


def largest_floor_share(walls: Mask) -> float:
    return _floor(walls, [])[0]


def is_one_floor(walls: Mask) -> bool:
    return largest_floor_share(walls) == 1


def has_whole_border(walls: Mask) -> bool:
    """Whether the border is all wall, apart from a few doors."""
    border = rim(walls)
    return bool(len(border) - np.count_nonzero(border) <= max(2, len(border) // 12))


def is_walled_maze(walls: Mask) -> bool:
    """Whether there is wall all round, and within it more than a few scattered holes."""
    if min(walls.shape) < _NARROWEST_MAZE or not has_whole_border(walls):
        return False
    if not walls[[0, 0, -1, -1], [0, -1, 0, -1]].all():  # A gap in a corner is no door.
        return False
    inner = window(walls[1:-1, 1:-1].view(np.uint8)).view(bool)
    # Corridors are long, even where walls are thick.
    longest = np.bincount(pieces(~inner)[~inner], minlength=1).max()
    return bool(inner.any() and (inner.mean() <= _MOST_INNER_WALL or longest >= sum(inner.shape)))


def is_corner_route(walls: Mask) -> bool:
    """Whether a narrow way runs from the first corner to the last, as in a grid where 1 is open."""
    if walls.size > _WHOLE_TILES or min(walls.shape) < 4 or walls[0, 0] or walls[-1, -1]:
        return False
    floor = ~walls
    wide = np.count_nonzero(floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1])
    numbers = pieces(floor)
    return bool(numbers[0, 0] == numbers[-1, -1] and 8 * wide <= np.count_nonzero(floor) and rim(walls).mean() > 0.3)


def are_loops(walls: Mask) -> bool:
    """Whether lines turn many corners but hardly ever end or branch, like the edges of shapes."""
    padded = np.pad(walls, 1)
    down, across = padded[:-2, 1:-1] ^ padded[2:, 1:-1], padded[1:-1, :-2] ^ padded[1:-1, 2:]
    return bool(_TURNS_TO_AN_END * np.count_nonzero(walls & (down ^ across)) < np.count_nonzero(walls & down & across))


def beside(mask: Mask) -> Mask:
    """The tiles that have a neighbour in `mask`."""
    padded = np.pad(mask, 1)
    return np.asarray(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:])


def is_scattered(codes: Codes, code: int) -> bool:
    own = codes == code
    return bool(2 * np.count_nonzero(own & beside(own)) <= np.count_nonzero(own))


def is_trail(codes: Codes, code: int, door_codes: list[int]) -> bool:
    """Whether a symbol leads on from a door's mark, or in from a gap in the border."""
    own = codes == code
    return bool((own & beside(among(codes, door_codes))).any() or 0 < np.count_nonzero(rim(own)) <= 2)
