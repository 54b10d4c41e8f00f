"""Pictures whose rows and columns run straight: find the tiles, and weigh their colours."""

from dataclasses import replace
from itertools import product
from typing import Final

import numpy as np

from game.formats.guessing.doors import is_closed
from game.formats.guessing.maze_likeness import NEARLY_SOLID, Box, Likeness, are_loops, box_around
from game.formats.guessing.meanings import choose_legend, draw_up
from game.formats.guessing.wall_or_floor import ProposedLegend, is_black_and_white
from game.formats.options import Pixel
from game.formats.picture.colours import (
    DARK_PAPER,
    LEAST_CONTRAST,
    Pixels,
    Shades,
    colour_grid,
    look_up,
    shadings,
)
from game.formats.picture.mazes_on_a_page import mazes_on
from game.formats.picture.tile_lattice import Lattice, find_lattice
from game.formats.picture.wall_lines import Places
from game.formats.source import AmbiguousError, Draft, Frame, LevelError, Reading, check_size
from game.formats.symbol_grid import Codes, SymbolGrid, count_codes
from game.language import tr
from game.maze.tiles import WALL

NO_GRID: Final = tr("the picture has no rows and columns of tiles or cells")
OUTLINED: Final = tr("its lines seem to be the outlines of solid walls")
_LEAST_REACH: Final = 4
_MOST_MARKS: Final = 8
_SMALL: Final = 50  # Tiles a side.
_THINNEST: Final = 0.15
_MOSTLY_ONE_FLOOR: Final = 0.85
_SMALLEST_CODE: Final = 21 * 21  # The tiles of a QR code.


def read_upright(pixels: Pixels, reading: Reading, *, exact: bool) -> Draft:
    """In an `exact` picture each pixel is a tile, and nothing is cropped."""
    return _read_page(pixels, reading, exact=exact, origin=None)


def _read_page(pixels: Pixels, reading: Reading, *, exact: bool, origin: Pixel | None) -> Draft:
    """`origin` is where on the page these pixels begin. It is None for a whole page, which may hold several mazes."""
    failure = LevelError(tr("the picture is all of one shade"), tr("Draw dark walls on a light floor."))
    for table in shadings(pixels):
        shades = look_up(pixels.keys, table)
        darkest, lightest = _extremes(shades)
        if lightest - darkest < LEAST_CONTRAST:
            continue
        dark = shades <= (darkest + lightest) // 2
        if not (exact or origin) and (mazes := mazes_on(dark)):
            if len(mazes) == 1:
                reading.ignore(tr("Ignored what stands apart from the maze."))
            rows, cols = reading.pick(mazes)
            part = Pixels(pixels.keys[rows, cols], pixels.colours)
            return _read_page(part, reading, exact=False, origin=(cols.start, rows.start))
        attempt = replace(reading, notes=list(reading.notes))
        lattice = Lattice(dark, None) if exact else find_lattice(shades, dark, darkest, lightest)
        try:
            draft = _read_tiles(pixels, shades, (darkest, lightest), lattice, attempt, origin or (0, 0), crop=not exact)
        except AmbiguousError as error:
            failure = failure if isinstance(failure, AmbiguousError) else error
        else:
            vars(reading).update(vars(attempt))
            return draft
    raise failure


def _extremes(shades: Shades) -> tuple[int, int]:
    """The darkest and lightest shades that cover more than a speck."""
    some = shades.ravel()[:: shades.size // 50_021 | 1]
    darkest, lightest = (int(shade) for shade in np.percentile(some, [0.7, 99.3], method="nearest"))
    return (darkest, lightest) if lightest - darkest >= LEAST_CONTRAST else (int(shades.min()), int(shades.max()))


def _read_tiles(
    pixels: Pixels,
    shades: Shades,
    extremes: tuple[int, int],
    lattice: Lattice | None,
    reading: Reading,
    origin: Pixel,
    *,
    crop: bool,
) -> Draft:
    options = reading.options
    told = bool(options.wall or options.meanings)
    middle = sum(extremes) // 2
    is_paper_dark = np.mean(shades[:: len(shades) // 99 | 1] <= middle) > DARK_PAPER
    insist = [replace(options, wall=shade) for shade in (("light", "dark") if is_paper_dark else ("dark", "light"))]
    if not lattice:
        if not told:
            raise AmbiguousError(NO_GRID, insist)
        lattice = Lattice(shades <= middle, None, tr("Found no grid in the picture, so each pixel is a tile."))
    if lattice.note:
        reading.note(lattice.note)
    check_size(*(lattice.dark[box_around(lattice.dark)] if crop else lattice.dark).shape)
    grid = colour_grid(_tile_colours(pixels, shades, middle, lattice), extremes[1] - extremes[0])
    if options.wall in ("dark", "light"):
        reading.options = replace(options, wall=colours_called(options.wall, grid))
    elif lattice.drawn and not told:
        reading.options = replace(options, wall=grid.symbols[int(grid.codes[0, 0])].name)
    chosen = choose_legend(grid, reading)
    box = slice(0, len(grid.codes)), slice(0, grid.codes.shape[1])
    if crop:
        box = box_around(grid.where([code for code in chosen.legend if chosen.legend[code] == WALL]))
        if grid.codes[box].shape != grid.codes.shape:
            reading.ignore(tr("Ignored the margin around the walls."))
            grid.codes = grid.codes[box]
    draft = draw_up(grid, chosen.legend, reading)
    reading.frame = _frame(lattice, box, origin)
    is_likely = _is_maze(chosen.looks, draft, lattice) or _is_scatter(chosen, grid, draft, lattice)
    if not told and lattice.drawn and _is_outline(chosen.looks, draft, lattice):
        raise AmbiguousError(OUTLINED, insist)
    if not told and (not is_likely or _is_lettering(chosen.looks, draft) or _is_outline(chosen.looks, draft, lattice)):
        raise AmbiguousError(tr("the picture does not look like a maze"), insist)
    return draft


def _frame(lattice: Lattice, box: Box, origin: Pixel) -> Frame:
    """Where the tiles in `box` lie on the page."""
    centres = lattice.centres or [np.arange(side) for side in lattice.dark.shape]
    rows, cols = (each[span] + 0.5 + offset for each, span, offset in zip(centres, box, origin[::-1], strict=True))
    if lattice.drawn and min(len(rows), len(cols)) > 2:
        return Frame.upright(cols[0], rows[0], cols[-1], rows[-1], (len(rows) // 2, len(cols) // 2), thin=True)
    down, across = (max(np.ptp(each) / max(len(each) - 1, 1), 1) / 2 for each in (rows, cols))
    edges = cols[0] - across, rows[0] - down, cols[-1] + across, rows[-1] + down
    return Frame.upright(*edges, (len(rows), len(cols)), thin=False)


def _tile_colours(pixels: Pixels, shades: Shades, middle: int, lattice: Lattice) -> Pixels:
    """The colour at each tile's centre, unless that is a speck, a letter or the blur of a line."""
    if lattice.centres is None:
        return pixels
    at = np.ix_(*lattice.centres)
    keys, is_dark = pixels.keys[at], shades[at] <= middle
    if not lattice.drawn:
        if (grounds := _grounds(pixels, lattice.centres)) is not None:
            return Pixels(grounds, pixels.colours)
        for dark in (True, False):
            alike = lattice.dark == dark
            if (odd := alike & (is_dark != dark)).any() and (sound := keys[alike & ~odd]).size:
                keys[odd] = count_codes(sound).most_common(1)[0][0]
        return Pixels(keys, pixels.colours)
    paper = count_codes(keys[1::2, 1::2]).most_common(1)[0][0]
    posts = keys[::2, ::2].ravel()
    line = posts[np.abs(pixels.colours[posts] - pixels.colours[paper]).sum(axis=1).argmax()]
    is_vivid = look_up(keys, np.ptp(pixels.colours - pixels.colours[paper], axis=1).clip(0, 255)) > 128
    keys[~is_vivid], keys[lattice.dark] = paper, line
    return Pixels(keys, pixels.colours)


def _grounds(pixels: Pixels, centres: list[Places]) -> Codes | None:
    """Each tile's main colour, if many have something else at their centre. A few such marks would be doors."""
    reach = min(int(np.diff(each).min()) if len(each) > 1 else 0 for each in centres) // 3
    if reach < _LEAST_REACH:
        return None
    spots = [
        np.ix_(centres[0] + down * reach, centres[1] + across * reach) for down, across in product(*[(0, -1, 1)] * 2)
    ]
    samples = np.array([pixels.keys[spot] for spot in spots])
    grounds: Codes = np.sort(samples, axis=0)[len(spots) // 2]
    is_plain = np.count_nonzero(samples == grounds, axis=0) > len(spots) // 2
    is_marked = np.abs(pixels.colours[grounds] - pixels.colours[samples[0]]).max(axis=2) > 2 * LEAST_CONTRAST
    are_many = np.count_nonzero(is_marked) > max(_MOST_MARKS, grounds.size // 10)
    return grounds if are_many and is_plain.mean() > 0.9 else None


def colours_called(shade: str, grid: SymbolGrid) -> str:
    sign = 1 if shade == "dark" else -1
    return (
        ",".join(name for name, _, prior in grid.symbols.values() if sign * prior.wall > 0 and not prior.item) or shade
    )


def _is_maze(looks: Likeness, draft: Draft, lattice: Lattice) -> bool:
    """Whether it is walled all round with something inside, or else is made of clear tiles with a connected floor."""
    if looks.closed > 0.4:
        return looks.connected > 0.1 and bool(looks.inner_wall or draft.start or not is_closed(draft.tiles))
    has_tiles = (
        lattice.centres is not None and not lattice.drawn and min(draft.tiles.shape) > 4 and looks.inner_wall > 0.1
    )
    return (has_tiles or draft.start is not None) and looks.connected > _MOSTLY_ONE_FLOOR


def _is_lettering(looks: Likeness, draft: Draft) -> bool:
    """Whether it is a few separate light shapes on a dark ground, as writing is."""
    return looks.inner_wall > NEARLY_SOLID and looks.connected < 0.5 and min(draft.tiles.shape) <= _SMALL


def _is_outline(looks: Likeness, draft: Draft, lattice: Lattice) -> bool:
    """Whether solid walls are drawn by their edges, which would pass for thin walls or for thin passages."""
    if lattice.drawn:
        return looks.connected < _MOSTLY_ONE_FLOOR and are_loops(draft.tiles == WALL)
    is_thin = looks.inner_wall > 1 - _THINNEST or (looks.inner_wall < 2 * _THINNEST and are_loops(draft.tiles == WALL))
    return is_thin and min(draft.tiles.shape) > _SMALL


def _is_scatter(chosen: ProposedLegend, grid: SymbolGrid, draft: Draft, lattice: Lattice) -> bool:
    """Whether it is black tiles scattered at random on white, which counts as a maze even with no border."""
    if lattice.drawn or not is_black_and_white(grid) or grid.symbols[chosen.floor or 0].name != "#ffffff":
        return False
    walls = draft.tiles == WALL
    for lines in (walls, walls.T):  # Writing and charts leave more empty lines than chance does.
        by_chance = len(lines) * (1 - walls.mean()) ** lines.shape[1]
        if np.count_nonzero(~lines.any(axis=1)) > by_chance + 2 * by_chance**0.5 + 1:
            return False
    # The floor of noise or of a code is in many pieces, and a chessboard's is in single tiles. Neither has a border.
    looks, least = chosen.looks, 0.5 if walls.size >= _SMALLEST_CODE else 0.08
    return bool(looks.inner_wall) and (looks.closed == 1 or looks.connected > least)
