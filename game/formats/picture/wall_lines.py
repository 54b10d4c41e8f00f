"""Pictures of cells between lines: where the lines run, and which sides of each cell are drawn."""

from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.formats.picture.colours import Shades
from game.formats.symbol_grid import Mask

Places = NDArray[np.intp]

_LEAST_PITCH: Final = 3
_DOTTED_FROM: Final = 10  # Pixels to a cell.
_DRAWN: Final = 0.3
"""The share of a strong line's ink from which a side is wall."""
_STRONGEST_FILL: Final = 0.8  # Any stronger, and a line beside it cannot be told from it.
_LEAST_BORDER: Final = 0.8
_WHOLE_BORDER: Final = 0.97
_FEW_CELLS: Final = 16
_MOST_DOUBTFUL: Final = 0.04


def fit_lines(ink: Shades) -> list[Places] | None:
    """Evenly spaced lines from one outer wall to the other, down and across, however blurred or heavy they are."""
    down, across = _fit(ink.mean(axis=1, dtype=np.float32)), _fit(ink.mean(axis=0, dtype=np.float32))
    if down is None or across is None or not 0.5 < np.diff(down).mean() / np.diff(across).mean() < 2:
        return None
    return [down, across]


def _fit(profile: NDArray[np.float32]) -> Places | None:
    strong = profile > 0.6 * profile.max()
    if not strong.any() or strong.all():
        return None
    begins, ends = np.flatnonzero(np.diff(strong, prepend=False, append=False)).reshape(-1, 2).T
    if len(begins) > 2:  # A sliver of dark margin may lie just beyond an outer wall.
        weight = ends - begins
        outer = slice(
            int(2 * (begins[1] - ends[0]) < weight[1]), -1 if 2 * (begins[-1] - ends[-2]) < weight[-2] else None
        )
        begins, ends = begins[outer], ends[outer]
    half = min(ends[0] - begins[0], ends[-1] - begins[-1]) / 2
    first, last = ends[0] - half - 0.5, begins[-1] + half - 0.5
    pixels = np.arange(len(profile))
    contrasts = {}
    for cells in range(3, min(int(last - first) // _LEAST_PITCH, 1000) + 1):
        pitch = (last - first) / cells
        lines = first + pitch * np.arange(1, cells)
        on = np.max([np.interp(lines + pitch * off, pixels, profile) for off in (-0.08, 0, 0.08)], axis=0)
        between = np.maximum(*(np.interp(lines + pitch * off, pixels, profile) for off in (-0.5, 0.5)))
        contrasts[cells] = float(np.mean(on - between))
    if not contrasts or (best := max(contrasts.values())) < 0.05 * profile.max():
        return None
    # A count that skips lines fits as well as the true one, so the largest multiple that fits is taken.
    likeliest = max(contrasts, key=contrasts.__getitem__)
    cells = max(cells for cells, contrast in contrasts.items() if contrast > 0.6 * best and not cells % likeliest)
    return np.rint(np.linspace(first, last, cells + 1)).astype(np.intp)


def with_cropped_lines(ink: Shades, lines: list[Places]) -> tuple[list[Places], list[tuple[int | slice, ...]]]:
    """Add a line at each edge of the picture where the border was cut off. Returns the lines, and those sides."""
    whole, cropped = list(lines), list[tuple[int | slice, ...]]()
    for axis, end in product((0, 1), (0, -1)):
        turned = np.moveaxis(ink, axis, 0)
        last, edge = int(lines[axis][end]), range(len(turned))[end]
        if not 0.8 < abs(edge - last) / np.diff(lines[axis]).mean() < 1.2:
            continue
        strong = turned[last].max() // 2
        drawn = np.mean(turned[last] > strong)
        is_inked = turned[:, lines[1 - axis]] > strong
        runs_on = is_inked[min(last, edge) + 1 : max(last, edge)].all(axis=0)
        overshoots = (runs_on & (is_inked.mean(axis=0) > _LEAST_BORDER))[[0, -1]].any()
        # A route or an arrow may stick out of a door, but a border does not overshoot its corner.
        if (drawn <= _LEAST_BORDER and runs_on[1:-1].any()) or (drawn < _WHOLE_BORDER and overshoots):
            whole[axis] = np.sort(np.append(whole[axis], edge))
            cropped.append((slice(None), end) if axis else (end,))
    return whole, cropped


def drawn_walls(ink: Shades, lines: list[Places], reach: int | None) -> Mask | None:
    """A tile for each cell, side and post. None unless the cells are clear, and each side plainly drawn or not.

    `reach` is how many pixels a line may stray, if that is known.
    """
    rows, cols = lines
    reach = int(np.diff(rows).mean() / 4) if reach is None else max(reach, 1)
    level, upright = ink_of_sides(ink, rows, cols, reach), ink_of_sides(ink.T, cols, rows, reach).T
    inner = np.concatenate([level[1:-1].ravel(), upright[:, 1:-1].ravel()])
    if not len(inner) or not (strong := np.percentile(inner, 90) or inner.max()):
        return None
    strong = max(strong, 0.4 * float(np.median(level[0])))
    centres = ink[np.ix_(*((each[:-1] + each[1:] + 1) // 2 for each in lines))]
    doubtful = np.mean(np.abs(inner / strong - _DRAWN) < 0.08)
    if doubtful > _MOST_DOUBTFUL or np.count_nonzero(centres > 0.6 * strong) > 2 + 0.02 * centres.size:
        return None
    if centres.size <= _FEW_CELLS and np.count_nonzero(centres > _DRAWN * strong) > centres.size // 8:
        return None  # With so few cells any blot would fit, so they must be nearly empty.
    fill = _fills(ink, rows, cols)
    level, upright = _above_fill(level, fill, strong), _above_fill(upright.T, fill.T, strong).T
    walls = np.zeros((2 * len(lines[0]) - 1, 2 * len(lines[1]) - 1), bool)
    walls[::2, ::2], walls[::2, 1::2], walls[1::2, ::2] = True, level > _DRAWN * strong, upright > _DRAWN * strong
    return walls


def _fills(ink: Shades, rows: Places, cols: Places) -> Shades:
    """The ink that covers the whole of each cell. A dot or a letter does not count."""
    downs, acrosses = ([each[:-1] + np.diff(each) * quarter // 4 for quarter in (1, 2, 3)] for each in (rows, cols))
    return np.asarray(np.min([ink[np.ix_(down, across)] for down in downs for across in acrosses], axis=0))


def _above_fill(sides: NDArray[np.float64], fills: Shades, strong: float) -> NDArray[np.float64]:
    """The edge of a coloured cell is no wall, so a level side beside one is measured from that colour up."""
    padded = np.pad(fills, ((1, 1), (0, 0)))
    paper = np.maximum(padded[:-1], padded[1:]) / strong
    paper *= (paper > _DRAWN) & (paper < _STRONGEST_FILL)
    return np.asarray((sides - paper * strong) / (1 - paper))


def ink_of_sides(ink: Shades, rows: Places, cols: Places, reach: int) -> NDArray[np.float64]:
    """The ink of each level side: the most across its line, and the least along its middle."""
    across = ink[(rows[:, None] + np.arange(-reach, reach + 1)).clip(0, len(ink) - 1)].max(axis=1)
    along = np.rint(cols[:-1, None] + np.diff(cols)[:, None] * np.array([0.4, 0.5, 0.6])).astype(np.intp)
    along = np.column_stack([along, along[:, 1] + (np.diff(cols) > _DOTTED_FROM)])  # A dotted line is no wall.
    return np.asarray(across[:, along.clip(0, ink.shape[1] - 1)].min(axis=2), np.float64)
