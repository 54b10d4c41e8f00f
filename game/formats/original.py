"""What a file holds before it is read as a maze, for showing beside or under the maze."""

import re
from typing import TYPE_CHECKING, Final, NamedTuple

from game.formats.rows_of_text import MAX_LINES, decode, without_emoji_selectors
from game.formats.source import LevelError, Reading
from game.formats.symbol_grid import SymbolGrid

if TYPE_CHECKING:
    from PIL.Image import Image

_NETPBM: Final = rb"P[456](?:(?:\s|#[^\n]*+){1,999}+\d++){2}\s"
_PICTURE: Final = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|" + _NETPBM, re.DOTALL
)
_SVG: Final = re.compile(rb"[\x80-\xff]{0,3}\s*+(?=<)(?:[^<]++|<[?!])*+<(?:\w++:)?svg[\s>]")
_SVG_HEAD: Final = 8192


class Underlay(NamedTuple):
    """The original of each tile: its symbol, or an equal square of a picture."""

    source: "Image | SymbolGrid"
    shape: tuple[int, ...]


def picture_in(data: bytes, encoding: str | None) -> "Image | None":
    """None if the file is no picture. Pillow is imported only for one that is."""
    if _PICTURE.match(data):
        from game.formats.picture.decoding import decode_picture

        return decode_picture(data)
    if _SVG.match(data[:_SVG_HEAD].replace(b"\0", b"")):  # Without its zeros, UTF-16 matches too.
        from game.formats.picture.svg import draw_svg

        return draw_svg(decode(data, encoding))
    return None


def original_of(data: bytes, encoding: str | None) -> "Image | list[str] | None":
    """The file's picture, or its lines. None if it holds neither."""
    try:
        if picture := picture_in(data, encoding):
            return picture
        return without_emoji_selectors(decode(data, encoding), 0).removesuffix("\n").split("\n", MAX_LINES)[:MAX_LINES]
    except LevelError:
        return None


def underlay_of(data: bytes, reading: Reading) -> Underlay | None:
    """For a file that `reading` has been through."""
    if reading.frame and (picture := picture_in(data, reading.options.encoding)):
        from game.formats.picture.colours import on_paper
        from game.formats.picture.straightening import is_convex, tile_by_tile

        if is_convex(reading.frame.corners):
            return Underlay(tile_by_tile(on_paper(picture), reading.frame), reading.frame.shape)
    return Underlay(reading.grid, reading.grid.codes.shape) if reading.grid and not reading.grid.pictured else None
