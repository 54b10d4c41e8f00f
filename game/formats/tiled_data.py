"""The tile numbers of a Tiled map's layers, which are nearly all of a large map's text."""

import binascii
import re
import zlib
from typing import Any, Final

import numpy as np

from game.formats.separated import numbers_among, pieces_of, whole_numbers
from game.formats.source import LevelError, quoted
from game.formats.symbol_grid import PIECE, Codes
from game.formats.text import code_points
from game.language import tr

TILE_ID: Final = 0x0FFFFFFF  # The top four bits flip and rotate.
SAVE_AGAIN: Final = tr("In Tiled's Map Properties, set the tile layer format to CSV or zlib, and save it again.")

_DATA_BEGINS: Final = re.compile(r'<data(?: [ \w="]{0,99})?>|"data"\s*+:\s*+\[')
_LONG_DATA: Final = 10_000
_MOST_LIFTED: Final = 128
_COMMAS: Final = ", \n\r\t"


def lift_data(text: str) -> tuple[str, list[Codes | memoryview]]:
    """The document without its long data, which a parser is slow to cross; and that data, as numbers or bytes.

    A layer whose data is lifted gains a field `lifted`, with its place in the list.
    """
    lifted: list[Codes | memoryview] = []
    parts: list[str] = []
    copied = end = 0
    for _ in range(_MOST_LIFTED):
        if not (begins := _DATA_BEGINS.search(text, end)):
            break
        opener, start = begins[0], begins.end()
        is_xml = opener.startswith("<")
        if (end := _end_of_data(text, start, opener)) < 0:
            break
        is_whole = not is_xml or text.startswith("</data", end)
        if is_whole and end - start > _LONG_DATA and (data := _plain_data(text, start, end, opener)) is not None:
            stub = f'{opener[:-1]} lifted="{len(lifted)}">' if is_xml else f'"lifted": {len(lifted)}, {opener}'
            parts += text[copied : begins.start()], stub
            lifted.append(data)
            copied = end
    return "".join([*parts, text[copied:]]), lifted


def _end_of_data(text: str, start: int, opener: str) -> int:
    """One character is found far faster than several, and no <tile> holds the "a" of </data>."""
    if opener.endswith("["):
        return text.find("]", start)
    return text.find("<", start) if "encoding" in opener else text.find("a", start) - len("</d")


def _plain_data(text: str, start: int, end: int, opener: str) -> Codes | memoryview | None:
    """None unless it is written as Tiled writes it. The parser can judge the rest."""
    if "base64" in opener:
        return _from_base64(text, start, end)
    if "csv" in opener or opener.endswith("["):
        return whole_numbers(text, start, end, _COMMAS)
    return _from_elements(text, start, end)


def _from_base64(text: str, start: int, end: int) -> memoryview | None:
    head = text[start : start + _LONG_DATA]
    start += len(head) - len(head.lstrip())
    packed, size = np.empty((end - start) * 3 // 4, np.uint8).data, 0
    for at in range(start, end, PIECE):
        try:
            piece = binascii.a2b_base64(text[at : min(at + PIECE, end)].rstrip(), strict_mode=True)
        except ValueError:
            return None
        packed[size : size + len(piece)] = piece
        size += len(piece)
    return packed[:size]


def _from_elements(text: str, start: int, end: int) -> Codes | None:
    found = []
    for piece in pieces_of(text, start, end, "[^<]"):
        codes = code_points(piece).copy()
        is_empty = (codes[:-1] == ord("e")) & (codes[1:] == ord("/"))
        codes[:-1] -= is_empty.view(np.uint8) * np.uint8(ord("e") - ord("0"))  # <tile/> is tile 0.
        numbers = numbers_among(codes, [char for char in '<tile gd="/>\n\t' if char in piece])
        if numbers is None or len(numbers) != np.count_nonzero(codes == ord("<")):
            return None
        found.append(numbers)
    return np.concatenate(found)


def tile_ids(layer: dict[str, Any], rows: int, cols: int) -> Codes:
    data = layer["data"]
    ids: Codes | None
    if not isinstance(data, str | memoryview):
        ids = data if isinstance(data, np.ndarray) else np.array(data, np.uint32)
    elif isinstance(data, str) and layer.get("encoding") == "csv":
        ids = whole_numbers(data, 0, len(data), _COMMAS)
    else:
        packed = binascii.a2b_base64(data) if isinstance(data, str) else data
        ids = np.frombuffer(_unpacked(packed, layer.get("compression"), 4 * rows * cols), "<u4")
    if ids is None or ids.size != rows * cols:
        name = quoted(layer.get("name", ""))
        raise LevelError(
            tr("the layer {layer} does not hold {rows}x{cols} tiles", layer=name, rows=rows, cols=cols), SAVE_AGAIN
        )
    return (ids & np.uint32(TILE_ID) if ids.max() > TILE_ID else ids).reshape(rows, cols)


def _unpacked(packed: bytes | memoryview, compression: str | None, size: int) -> bytes | memoryview:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(wbits=zlib.MAX_WBITS | 32).decompress(packed, size + 4)
    if compression:
        raise LevelError(tr("the map is compressed with {compression}", compression=quoted(compression)), SAVE_AGAIN)
    return packed
