"""The tile numbers of a Tiled map's layers, which are nearly all of a large map's text."""

import binascii
import re
import zlib
from typing import Any, Final

import numpy as np

from game.formats.separated import whole_numbers
from game.formats.source import LevelError, quoted
from game.formats.symbol_grid import Codes
from game.language import tr

TILE_ID: Final = 0x0FFFFFFF  # The top four bits flip and rotate.
SAVE_AGAIN: Final = tr("In Tiled's Map Properties, set the tile layer format to CSV or zlib, and save it again.")

_DATA_BEGINS: Final = re.compile(r'<data(?: [ \w="]{0,99})?>|"data"\s*+:\s*+\[')
_LONG_DATA: Final = 10_000
_MOST_LIFTED: Final = 128
_COMMAS: Final = ", \n\r\t"


def lift_data(text: str) -> tuple[str, list[Codes | str]]:
    """The document without its long data, which a parser is slow to cross; and that data, as numbers or base64.

    A layer whose data is lifted gains a field `lifted`, with its place in the list.
    """
    lifted: list[Codes | str] = []
    parts: list[str] = []
    copied = end = 0
    for _ in range(_MOST_LIFTED):
        if not (begins := _DATA_BEGINS.search(text, end)):
            break
        opener, start = begins[0], begins.end()
        is_xml = opener.startswith("<")
        if (end := text.find("]" if not is_xml else "<" if "encoding" in opener else "</data", start)) < 0:
            break
        is_whole = not is_xml or text.startswith("</data", end)
        if is_whole and end - start > _LONG_DATA and (data := _plain_data(text, start, end, opener)) is not None:
            stub = f'{opener[:-1]} lifted="{len(lifted)}">' if is_xml else f'"lifted": {len(lifted)}, {opener}'
            parts += text[copied : begins.start()], stub
            lifted.append(data)
            copied = end
    return "".join([*parts, text[copied:]]), lifted


def _plain_data(text: str, start: int, end: int, opener: str) -> Codes | str | None:
    """None unless it is written as Tiled writes it. The parser can judge the rest."""
    if "base64" in opener:
        return text[start:end] if text.find("&", start, end) < 0 else None
    if "csv" in opener or opener.endswith("["):
        return whole_numbers(text, start, end, _COMMAS)
    elements = text[start:end].replace("<tile/>", "<0/>")
    numbers = whole_numbers(elements, 0, len(elements), '<tile gd="/>\n\t')
    return numbers if numbers is not None and len(numbers) == elements.count("<") else None


def tile_ids(layer: dict[str, Any], rows: int, cols: int) -> Codes:
    data = layer["data"]
    ids: Codes | None
    if not isinstance(data, str):
        ids = data if isinstance(data, np.ndarray) else np.array(data, np.uint32)
    elif layer.get("encoding") == "csv":
        ids = whole_numbers(data, 0, len(data), _COMMAS)
    else:
        ids = np.frombuffer(_unpacked(data, layer.get("compression"), 4 * rows * cols), "<u4")
    if ids is None or ids.size != rows * cols:
        name = quoted(layer.get("name", ""))
        raise LevelError(
            tr("the layer {get} does not hold {rows}x{cols} tiles", get=name, rows=rows, cols=cols), SAVE_AGAIN
        )
    return (ids & np.uint32(TILE_ID)).reshape(rows, cols)


def _unpacked(base64: str, compression: str | None, size: int) -> bytes:
    packed = binascii.a2b_base64(base64)
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(wbits=zlib.MAX_WBITS | 32).decompress(packed, size + 4)
    if compression:
        raise LevelError(tr("the map is compressed with {compression}", compression=quoted(compression)), SAVE_AGAIN)
    return packed
