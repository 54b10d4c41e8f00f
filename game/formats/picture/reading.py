"""Pictures of mazes: choosing among the ways to find their tiles."""

from dataclasses import replace
from functools import cached_property
from typing import Final

import numpy as np
from PIL import Image, ImageColor

from game.formats.guessing.maze_likeness import box_around, has_whole_border, rim
from game.formats.guessing.meanings import choose_legend, draw_up
from game.formats.options import ReadOptions
from game.formats.picture.colours import Pixels, colour_grid, look_up, read_pixels, shadings
from game.formats.picture.corners import ink_of
from game.formats.picture.framed import Framed, read_framed, tile_colours
from game.formats.picture.own_pictures import is_converted, read_converted, read_drawn
from game.formats.picture.straightening import is_convex
from game.formats.picture.tile_lattice import has_single_pixels
from game.formats.picture.untilted import NO_GRID, OUTLINED, colours_called, read_upright
from game.formats.source import AmbiguousError, Draft, LevelError, Reading
from game.formats.symbol_grid import Mask
from game.language import tr
from game.maze.tiles import WALL

_FEWEST_TILTED_PIXELS: Final = 100
_ALL_ROUND: Final = 0.98
_FINER: Final = 1.75
_SHADES: Final = ("dark", "light")


def read_picture(image: Image.Image, reading: Reading) -> Draft:
    options, pixels = reading.options, read_pixels(image)
    page = _Page(pixels, options)
    if options.corners or options.cells or options.tiles:
        _check_corners(options, image)
        return page.read(reading)
    walls_told = bool(options.wall or options.meanings)
    if is_converted(image):
        return read_upright(pixels, reading, exact=True) if walls_told else read_converted(pixels, reading)
    if not walls_told and (drawn := read_drawn(image, pixels, reading)):
        return drawn
    # Straightening makes the colours black and white, so the colours that an answer names would not be found.
    if options.meanings or options.wall not in (None, *_SHADES) or min(image.size) < _FEWEST_TILTED_PIXELS:
        return read_upright(pixels, reading, exact=False)
    attempt = Reading(options)
    upright = _upright_or_failure(pixels, attempt)
    if isinstance(upright, Draft) and _is_beyond_doubt(upright, attempt, pixels):  # The search for corners is slow.
        vars(reading).update(vars(attempt))
        return upright
    if page.is_clear and page.is_tilted:
        return page.read(reading)
    reading.mazes = attempt.mazes
    if isinstance(upright, AmbiguousError):
        if page.is_clear and upright.cause != OUTLINED:
            return page.read(reading)
        raise _ask_for_corners(upright, page, options)
    if isinstance(upright, LevelError):
        raise upright
    if page.found and page.is_clear and attempt.mazes == 1 and _is_better(page.found[0], upright):
        return page.read(reading)
    if attempt.frame and attempt.frame.thin and page.is_tilted and not options.is_answer:
        raise _ask_for_corners(AmbiguousError(NO_GRID, []), page, options)  # Straight lines only seem to fit it.
    vars(reading).update(vars(attempt))
    return upright


def _upright_or_failure(pixels: Pixels, reading: Reading) -> Draft | LevelError:
    try:
        return read_upright(pixels, reading, exact=False)
    except LevelError as failure:
        return failure


def _is_beyond_doubt(upright: Draft, reading: Reading, pixels: Pixels) -> bool:
    """Whether the passages are one tile wide, and the outermost pixels of wall have the same gaps as the tiles.

    A tilt, a title, a missed part or a mark in a doorway would each give those pixels other gaps.
    """
    walls = upright.tiles == WALL
    colours = [ImageColor.getrgb(symbol.name) for symbol in reading.symbols if symbol.meaning == "wall"]
    if len(colours) != 1 or not (has_whole_border(walls) and has_single_pixels(walls)):
        return False
    if len(np.unique(rim(walls[1:-1, 1:-1]))) < 2:
        return False  # With all floor or all wall just inside it, the outer wall may be the page's border or margin.
    ink = look_up(pixels.keys, (pixels.colours == colours[0]).all(axis=1)).view(bool)
    ink = ink[box_around(ink)]
    return has_whole_border(ink) and _changes_along_sides(ink) == _changes_along_sides(walls)


def _changes_along_sides(walls: Mask) -> list[int]:
    return [int(np.count_nonzero(np.diff(side))) for side in (walls[0], walls[-1], walls[:, 0], walls[:, -1])]


def _is_better(framed: Framed, upright: Draft) -> bool:
    """Whether the upright reader cut cells into many tiles, missed a part, or took a door's mark for wall."""
    walls = upright.tiles == WALL
    if walls.shape != framed.walls.shape:
        is_cut_up = bool(np.divide(walls.shape, framed.walls.shape).min() > _FINER)
        is_part = walls.size < framed.walls.size or not has_whole_border(walls)
        return is_cut_up or (framed.frame.thin and is_part)
    differences = walls != framed.walls
    return bool((differences & walls).any() and not differences[1:-1, 1:-1].any())


def _ask_for_corners(question: AmbiguousError, page: "_Page", options: ReadOptions) -> AmbiguousError:
    if not page.found:
        return question
    framed = page.found[0]
    # Without a grid, the upright reader's candidates would make a tile of each pixel of a scan.
    if page.is_tilted or question.cause == NO_GRID:
        advice = tr("The corners below are only a proposal. Open the file in the window to see them and drag them.")
        return AmbiguousError(question.cause, [framed.frame.as_options(options)], advice=advice)
    return AmbiguousError(
        question.cause, [*question.candidates, *[framed.frame.as_options(options)] * framed.is_walled]
    )


def _check_corners(options: ReadOptions, image: Image.Image) -> None:
    if options.cells and options.tiles:
        raise LevelError(
            tr("--cells and --tiles are both given"),
            tr("Use --cells if the walls are lines, or --tiles if they are as wide as the passages."),
        )
    if options.corners and not (is_convex(options.corners) and np.abs(options.corners).max() <= 2 * max(image.size)):
        raise LevelError(
            tr("the corners do not go round a part of the picture"),
            tr(
                "Give x,y of each, clockwise from the top left. The picture is {width}x{height} pixels.",
                width=image.width,
                height=image.height,
            ),
        )


class _Page:
    """A picture that is read by the corners of its maze."""

    def __init__(self, pixels: Pixels, options: ReadOptions) -> None:
        self._pixels, self._options = pixels, options

    @cached_property
    def found(self) -> tuple[Framed, bool] | None:
        """The first clear reading, or else the first of any kind; and whether its walls are the lighter shade."""
        unclear = None
        for table in shadings(self._pixels):
            shades = look_up(self._pixels.keys, table)
            is_dark = rim(shades < (int(shades.min()) + int(shades.max())) / 2)
            on_dark_paper = bool(is_dark.mean() > _ALL_ROUND)
            for light_ink in (on_dark_paper, not on_dark_paper):
                if light_ink and is_dark.mean() < 1 - _ALL_ROUND:
                    continue  # A white margin is never the outer wall.
                if framed := read_framed(ink_of(~shades if light_ink else shades), self._options):
                    if framed.is_clear:
                        return framed, light_ink
                    unclear = unclear or (framed, light_ink)
        return unclear

    @property
    def is_clear(self) -> bool:
        return bool(self.found and self.found[0].is_clear)

    @property
    def is_tilted(self) -> bool:
        return bool(self.found and self.found[0].is_walled and self.found[0].frame.is_tilted)

    def read(self, reading: Reading) -> Draft:
        if not self.found:
            raise LevelError(tr("the picture is all of one shade"), tr("Draw dark walls on a light floor."))
        (framed, light_ink), options = self.found, reading.options
        reading.frame, reading.is_straightened = framed.frame, True
        if not (options.corners and (options.cells or options.tiles)):
            reading.note(tr("Read the picture as {flags}.", flags=framed.frame.as_options(ReadOptions()).as_flags()))
        grid = colour_grid(tile_colours(self._pixels, framed, light_ink=light_ink), 255)
        if options.wall in _SHADES:
            reading.options = replace(options, wall=colours_called(options.wall, grid))
        elif not (options.wall or options.floor or options.meanings):
            ink = "#ffffff" if light_ink else "#000000"
            reading.options = replace(
                options, wall=ink if ink in (each.name for each in grid.symbols.values()) else None
            )
        return draw_up(grid, choose_legend(grid, reading).legend, reading)
