"""A grid of numbers that NumPy saved as `.npy`."""

import io
import warnings
from tokenize import TokenError
from typing import Final

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from game.formats.source import Draft, LevelError, Reading, check_size
from game.formats.text.number_grid import read_numbers
from game.language import tr

_HEADER_READERS: Final = {(1, 0): npy.read_array_header_1_0, (2, 0): npy.read_array_header_2_0}


def read_npy(data: bytes, reading: Reading) -> Draft:
    with warnings.catch_warnings(action="ignore"):  # NumPy warns of a Python 2 header, and of NaN.
        numbers = _numbers(data)
    return read_numbers(numbers, reading)


def _numbers(data: bytes) -> NDArray[np.generic]:
    """This avoids `np.load`, which would allocate as much memory as a damaged header asks for."""
    stream = io.BytesIO(data)
    remedy = tr("Save one two-dimensional array of numbers with numpy.save.")
    try:
        shape, by_columns, kind = _HEADER_READERS[npy.read_magic(stream)](stream)
        if len(shape) != 2 or min(shape) < 1 or kind.kind not in "biuf" or kind.itemsize > 8:
            raise LevelError(tr("the array is not a grid of numbers"), remedy)
        check_size(*shape)
        flat = np.frombuffer(data, kind, shape[0] * shape[1], stream.tell())
        numbers = np.ascontiguousarray(flat.reshape(shape, order="F" if by_columns else "C"), kind.newbyteorder("="))
    except LevelError:
        raise
    except (KeyError, ValueError, TypeError, SyntaxError, TokenError, RecursionError):
        raise LevelError(tr("the NumPy file is damaged"), remedy) from None
    return numbers + 0.0 if kind.kind == "f" else numbers  # The sum makes -0.0 the same tile as 0.0.
