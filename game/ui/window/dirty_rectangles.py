"""Which parts of the canvas differ from the last picture shown. Enlarging and showing the rest would be wasted."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

_BAND = 24  # The canvas is compared in bands of this many rows.
_WORTH_A_CALL = 3000  # Two areas are joined if that adds fewer pixels than this.
_WORD = 8  # This many bytes are compared at once.


class Changes:
    def __init__(self, canvas: Surface) -> None:
        self._canvas = canvas
        self._shown = self._words().copy()

    def take(self) -> list[Rect]:
        words = self._words()
        areas: list[Rect] = []
        for area in self._in_each_band((words != self._shown).any(axis=1)):
            if areas and _size(both := areas[-1].union(area)) < _size(areas[-1]) + _size(area) + _WORTH_A_CALL:
                areas[-1] = both
            else:
                areas.append(area)
        for area in areas:
            bands = slice(area.top // _BAND, area.bottom // _BAND)
            self._shown[bands] = words[bands]
        return areas

    def _in_each_band(self, changed: NDArray[np.bool_]) -> Iterator[Rect]:
        """For each band that changed, the area from its first changed column to its last."""
        pixel = self._canvas.get_bytesize()
        for band, columns in enumerate(changed):
            flags = columns.tobytes()
            if (first := flags.find(1)) >= 0:
                left, right = first * _WORD // pixel, ceil((flags.rfind(1) + 1) * _WORD / pixel)
                yield Rect(left, band * _BAND, right - left, _BAND)

    def _words(self) -> NDArray[np.uint64]:
        """The canvas as words, by band, row and column. Nothing can be drawn on it while this view exists."""
        words = np.asarray(self._canvas.get_view("0")).view(np.uint64)
        return words.reshape(-1, _BAND, self._canvas.get_pitch() // _WORD)


def _size(area: Rect) -> int:
    return area.width * area.height
