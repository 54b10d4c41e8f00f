"""Which parts of the canvas differ from the last picture shown. Enlarging and showing the rest would be wasted."""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

_BAND = 24  # Rows.
_WORD = 8  # Bytes, which are compared at once.


class Changes:
    def __init__(self, canvas: Surface) -> None:
        self._canvas = canvas
        self._shown = self._words().copy()

    def take(self) -> list[Rect]:
        """In each band of rows, from the first column that has changed to the last."""
        words, pixel, areas = self._words(), self._canvas.get_bytesize(), []
        for band, columns in enumerate((words != self._shown).any(axis=1)):
            flags = columns.tobytes()
            if (first := flags.find(1)) >= 0:
                self._shown[band] = words[band]
                left, right = first * _WORD // pixel, ceil((flags.rfind(1) + 1) * _WORD / pixel)
                areas.append(Rect(left, band * _BAND, right - left, _BAND))
        return areas

    def _words(self) -> NDArray[np.uint64]:
        """By band, row and column. Nothing can be drawn on the canvas while this view exists."""
        words = np.asarray(self._canvas.get_view("0")).view(np.uint64)
        return words.reshape(-1, _BAND, self._canvas.get_pitch() // _WORD)
