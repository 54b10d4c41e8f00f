"""Mazes drawn with a line of text to a row of cells: `|` to the west of a cell, and `_` below it."""

import re
from collections import Counter
from itertools import takewhile
from math import gcd
from typing import Final

import numpy as np

from game.formats.rows_of_text import TextRow, code_rows, text_rows
from game.formats.source import Reading, check_size
from game.formats.text.captions import CaptionedGrid
from game.formats.text.tokens import Tokens
from game.language import tr

_TOP: Final = re.compile(r"[ .,]*+_[ ._,]*+")
_BODY: Final = re.compile(r"\|[ _|]++")
_LOOKED_AT: Final = 30


def read_underscores(rows: list[TextRow], reading: Reading) -> tuple[CaptionedGrid, Tokens] | None:
    """None unless a line of underscores lies on lines with bars. Numbers to the left of those are passed over."""
    if is_topless := len(rows) > 2 and all(_BODY.fullmatch(row.text) for row in rows[:_LOOKED_AT]):
        rows = [TextRow(rows[0].at, "_" * len(rows[0].text)), *rows]
    top = next((at for at, row in enumerate(rows[:_LOOKED_AT]) if _TOP.fullmatch(row.text)), None)
    if top is None:
        return None
    body = list(takewhile(lambda row: "|" in row.text or "_" in row.text, rows[top + 1 :]))
    bars = [[found.start() for found in re.finditer(r"\|", row.text)] for row in body[:_LOOKED_AT] if "|" in row.text]
    if not bars or "_" not in body[-1].text:
        return None
    left = min(Counter(places[0] for places in bars))
    pitch = gcd(*(place - left for places in bars for place in places))
    width = max(len(row.text.rstrip()) for row in body) - left
    if pitch < 2:
        return None
    cells = (width + pitch - 2) // pitch
    check_size(2 * len(body) + 1, 2 * cells + 1)
    drawn, span = [rows[top], *body], (cells + 1) * pitch
    codes = code_rows([row.text[left : left + span] for row in drawn], span).reshape(-1, cells + 1, pitch)
    inside = codes[:, :-1, 1:]
    wall, space = ord("#"), ord(" ")
    symbols = np.full((2 * len(body) + 1, 2 * cells + 1), wall, codes.dtype)
    symbols[:-1:2, 1::2] = np.where((inside[:-1] == ord("_")).any(axis=2), wall, space)
    symbols[-1, 1::2] = np.where((inside[-1] == space).all(axis=1), space, wall)  # A mark hides the line under it.
    symbols[1::2, ::2] = np.where(codes[1:, :, 0] == ord("|"), wall, space)
    symbols[1::2, 1::2] = np.where(inside[1:] == ord("_"), space, inside[1:]).max(axis=2)
    if is_topless:
        reading.note(tr("Closed the border where it was cut off."))
    lines = text_rows(symbols)
    sources = [drawn[(number + 1) // 2] for number in range(len(lines))]
    return CaptionedGrid(rows[:top], drawn, rows[top + len(drawn) :]), Tokens(sources, lines)
