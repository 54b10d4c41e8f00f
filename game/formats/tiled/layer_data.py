"""The tile numbers of a Tiled map's layers, in each of the ways that Tiled saves them."""

import base64
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Final
from xml.etree import ElementTree

import numpy as np

from game.formats.rows_of_text import whole_numbers
from game.formats.source import LevelError, quoted
from game.formats.symbol_grid import Codes
from game.language import tr

TILE_ID: Final = 0x0FFFFFFF  # The top four bits flip and rotate.
SAVE_AGAIN: Final = tr("In Tiled's Map Properties, set the tile layer format to CSV or zlib, and save it again.")

_CHUNK: Final = 1 << 18


def with_tiles_as_csv(xml: str) -> str:
    """Rewrite each layer that has an element for every tile. As a tree, a large one would take gigabytes.

    Every line keeps its number. A layer that is not well formed is left for the parser to report.
    """
    head, *layers = re.split(r"<data\s*+>", xml)
    parts = [head]
    for layer in layers:
        try:
            end = layer.index("</data>")
            parts += '<data encoding="csv">', "".join(_as_csv(layer, end)), layer[end:]
        except (ValueError, ElementTree.ParseError):
            parts += "<data>", layer
    return "".join(parts)


def _as_csv(layer: str, end: int) -> Iterator[str]:
    """Convert a layer in chunks. It repeats a few elements, so each distinct one is parsed only once."""

    @cache
    def cell_for(element: str) -> str:
        tiles = ElementTree.fromstring(f"<data><tile{element}</data>")
        return "".join(f"{int(tile.get('gid', 0))}," for tile in tiles) + "\n" * element.count("\n")

    start = layer.index("<tile", 0, end)
    yield layer[:start]
    while start < end:
        stop = found if (found := layer.find("<tile", start + _CHUNK, end)) >= 0 else end
        yield "".join(map(cell_for, layer[start:stop].split("<tile")[1:]))
        start = stop


def tile_ids(layer: dict[str, Any], rows: int, cols: int) -> Codes:
    data = layer["data"]
    ids: Codes | None = None
    if not isinstance(data, str):
        ids = np.array(data, np.uint32)
    elif layer.get("encoding") == "csv":
        with suppress(ValueError):
            ids = whole_numbers(data, ",")
    else:
        ids = np.frombuffer(_unpacked(base64.b64decode(data), layer.get("compression"), 4 * rows * cols), "<u4")
    if ids is None or ids.size != rows * cols:
        name = quoted(layer.get("name", ""))
        raise LevelError(
            tr("the layer {layer} does not hold {rows}x{cols} tiles", layer=name, rows=rows, cols=cols), SAVE_AGAIN
        )
    return (ids & np.uint32(TILE_ID)).reshape(rows, cols)


def _unpacked(packed: bytes, compression: str | None, size: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(wbits=zlib.MAX_WBITS | 32).decompress(packed, size + 4)
    if compression:
        raise LevelError(tr("the map is compressed with {compression}", compression=quoted(compression)), SAVE_AGAIN)
    return packed
