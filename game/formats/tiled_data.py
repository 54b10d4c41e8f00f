"""The tile numbers of a Tiled map's layers, which are nearly all of a large map's text."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Final

import numpy as np
import pybase64

from game.formats.source import LevelError, quoted
from game.formats.symbol_grid import PIECE, Codes
from game.formats.whole_numbers import MOST_DIGITS, SPAN, ZERO, whole_numbers
from game.language import tr

TILE_ID: Final = 0x0FFFFFFF  # The top four bits flip and rotate.
SAVE_AGAIN: Final = tr("In Tiled's Map Properties, set the tile layer format to CSV or zlib, and save it again.")

Lifted = list[Codes | bytes]
"""Layers' data, as tile numbers or as the bytes that base64 stood for."""

_MAP_BEGINS: Final = re.compile(rb'(?s)(?:\xef\xbb\xbf)?\s*+(?:<[?!a-z]|\{\s*+(?=").*?"layers")')
_XML_DATA: Final = re.compile(rb'<data(?: [ \w="]{0,99})?>')
_JSON_DATA: Final = re.compile(rb'"data"\s*+:\s*+\[')
_LONG_DATA: Final = 10_000
_MOST_LIFTED: Final = 128


def lift_data(file: bytes) -> tuple[bytes, Lifted]:
    """A map without its long data, which is slow to decode and to parse; and that data. Other files stay whole.

    A layer whose data is lifted gains a field `lifted`, with its place in the list.
    """
    if not (kind := _MAP_BEGINS.match(file, 0, PIECE)):
        return file, []
    is_xml = not kind[0].endswith(b'"layers"')
    lifted: Lifted = []
    parts: list[bytes] = []
    copied = end = 0
    for _ in range(_MOST_LIFTED):
        if not (begins := (_XML_DATA if is_xml else _JSON_DATA).search(file, end)):
            break
        opener, start = begins[0].decode(), begins.end()
        if (end := _end_of_data(file, start, opener)) < 0:
            break
        if end - start > _LONG_DATA and (not is_xml or file.startswith(b"</data", end)):
            stub = f'{opener[:-1]} lifted="{len(lifted)}">' if is_xml else f'"lifted": {len(lifted)}, {opener}'
            with suppress(ValueError):  # The parser can judge what is not written as Tiled writes it.
                lifted.append(_plain_data(file, start, end, opener))
                parts += file[copied : begins.start()], stub.encode()
                copied = end
    return b"".join([*parts, file[copied:]]), lifted


def _end_of_data(file: bytes, start: int, opener: str) -> int:
    """One character is found far faster than several, and no <tile> holds the "a" of </data>."""
    if opener.endswith("["):
        return file.find(b"]", start)
    return file.find(b"<", start) if "encoding" in opener else file.find(b"a", start) - len("</d")


def _plain_data(file: bytes, start: int, end: int, opener: str) -> Codes | bytes:
    if "base64" in opener:
        return pybase64.b64decode(memoryview(file)[start:end], ignorechars=b" \t\f\r\n")
    if "csv" in opener or opener.endswith("["):
        return _unflipped(whole_numbers(memoryview(file)[start:end], b","))
    return _unflipped(_from_elements(file, start, end))


def _from_elements(file: bytes, start: int, end: int) -> Iterator[Codes]:
    for at in range(start, end, SPAN):
        yield _elements_in(np.frombuffer(file, np.uint8, offset=at), min(SPAN, end - at))


def _elements_in(codes: Codes, length: int) -> Codes:
    """The number of each `<tile gid="7"/>` or `<tile/>` that opens in the first `length` codes."""
    opens = np.flatnonzero(codes[:length] == ord("<"))

    def after(lead: str) -> Codes:
        return codes[min(len(lead), len(codes) - 1) :].take(opens, mode="clip")

    lead = '<tile gid="'
    sixth, digits = after("<tile "), after(lead) - ZERO
    goes_on = sixth == ord("g")
    is_empty = (sixth == ord(">")) | (sixth == ord("/"))
    if not ((after("<") == ord("t")) & (is_empty | (goes_on & (digits < 10)))).all():
        raise ValueError("not a tile")
    numbers: Codes = digits * goes_on
    for place in range(1, MOST_DIGITS + 1):
        characters = after(lead + "0" * place)
        goes_on &= characters != ord('"')
        if not goes_on.any():
            return numbers
        if (digits := (characters - ZERO) * goes_on).max() > 9:
            break
        numbers = numbers.astype(np.min_scalar_type(10 ** (place + 1)), copy=False)
        numbers += numbers * (goes_on.view(np.uint8) * np.uint8(9)) + digits
    raise ValueError("not a tile's number")


def _unflipped(pieces: Iterable[Codes]) -> Codes:
    """Without their flags, most maps' numbers fit a byte."""
    narrow = []
    for piece in pieces:
        ids = piece & np.uint32(TILE_ID) if piece.itemsize > 2 else piece
        narrow.append(ids.astype(np.min_scalar_type(ids.max(initial=0)), copy=False))
    return np.concatenate(narrow)


def tile_ids(layer: dict[str, Any], rows: int, cols: int) -> Codes:
    data = layer["data"]
    ids: Codes | None = None
    if isinstance(data, np.ndarray):
        ids = data
    elif not isinstance(data, str | bytes):
        ids = _unflipped([np.array(data, np.uint32)])
    elif layer.get("encoding") == "csv":
        with suppress(ValueError):
            ids = _unflipped(whole_numbers(data.encode() if isinstance(data, str) else data, b","))
    else:
        packed = pybase64.b64decode(data) if isinstance(data, str) else data
        words = np.frombuffer(_unpacked(packed, layer.get("compression"), 4 * rows * cols), "<u4")
        ids = _unflipped(np.array_split(words, len(words) // PIECE + 1))
    if ids is None or ids.size != rows * cols:
        name = quoted(layer.get("name", ""))
        raise LevelError(
            tr("the layer {layer} does not hold {rows}x{cols} tiles", layer=name, rows=rows, cols=cols), SAVE_AGAIN
        )
    return ids.reshape(rows, cols)


def _unpacked(packed: bytes, compression: str | None, size: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(wbits=zlib.MAX_WBITS | 32).decompress(packed, size + 4)
    if compression:
        raise LevelError(tr("the map is compressed with {compression}", compression=quoted(compression)), SAVE_AGAIN)
    return packed
