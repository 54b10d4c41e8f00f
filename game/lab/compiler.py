"""Numba's version of any kernel (see `game.maze.kernel`). The only module that imports Numba."""

# Numba's interface for extensions has no type annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator, call-arg, attr-defined"

import hashlib
import inspect
import operator
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils

import game.lab.stacks  # noqa: F401  (With it, every kernel is in KERNELS.)
from game.maze import grid, moves
from game.maze.kernel import KERNELS, Kernel, unsigned

# Kernels neither allocate nor divide by zero, so they do without reference counts and exceptions.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_COMPILED: dict[Callable[..., object], Any] = {}


def compiled(function: Kernel, /) -> Kernel:
    """The `Engine` that runs machine code, free of the interpreter lock. A kernel's first call fixes its types."""

    if numba.config.DISABLE_JIT:
        return function

    def call(*arguments: object) -> object:
        if function not in _COMPILED:
            _COMPILED[function] = _compile(function, (_type_of(arguments),))
        return _COMPILED[function].entry_point(arguments)

    return cast(Kernel, call)


def _compile(function: Callable[..., object], signature: tuple[Any]) -> Any:
    def entry(arguments: tuple[object, ...]) -> object:
        return function(*arguments)

    # Numba names its cache file after the function, and by itself would miss a change in a callee's file.
    entry.__qualname__ = f"{function.__name__}_{_fingerprint()}"
    try:
        return _cached(entry, signature)
    except Exception:  # No folder can be written, or the disk is full. A fault of the kernel's is raised again here.
        return numba.njit(signature, nogil=True, **_OPTIONS)(entry).overloads[signature]


def _cached(entry: Callable[..., object], signature: tuple[Any]) -> Any:
    dispatcher = numba.njit(cache=True, nogil=True, **_OPTIONS)(entry)
    try:
        dispatcher.compile(signature)
    except Exception:  # The cache is a pickle, and a damaged pickle may raise anything.
        dispatcher.recompile()  # This empties the cache, so that it is mended for the next run.
        dispatcher.compile(signature)
    return dispatcher.overloads[signature]


@cache
def _fingerprint() -> str:
    """Of every file whose code or constants may end up in machine code."""
    sources = {Path(inspect.getfile(function)) for function in (*KERNELS, compiled)}
    sources |= {Path(grid.__file__), Path(moves.__file__)}
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:12]


# Buffers go in as bare pointers. An array would be checked for a negative index at every access.


class _PointerType(types.CPointer):
    pass


def _type_of(argument: object) -> Any:
    if isinstance(argument, tuple):
        return types.BaseTuple.from_types([_type_of(each) for each in argument], type(argument))
    if isinstance(argument, bytes | memoryview):
        return _PointerType(numba.from_dtype(np.dtype(memoryview(argument).format)))
    return types.int64


extending.register_model(_PointerType)(extending.models.PointerModel)


@extending.unbox(_PointerType)
def _unbox(pointer_type: Any, buffer: Any, unboxer: Any) -> Any:
    """The address is the first field of a `Py_buffer`. The caller keeps the buffer alive."""
    view = unboxer.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(unboxer.builder, unboxer.pyapi.get_buffer(buffer, view))
    field = unboxer.builder.bitcast(view, unboxer.context.get_value_type(pointer_type).as_pointer())
    address = unboxer.builder.load(field)
    unboxer.pyapi.release_buffer(view)
    return extending.NativeValue(address, is_error=failed)


@extending.intrinsic
def _advanced(_typing: Any, pointer: Any, _items: Any) -> Any:
    return pointer(pointer, types.intp), lambda _context, builder, _signature, given: builder.gep(given[0], given[1:])


@extending.overload(operator.getitem, jit_options=_OPTIONS, strict=False)
def _slice(pointer: Any, part: Any) -> Any:
    if isinstance(pointer, _PointerType) and isinstance(part, types.SliceType):
        return lambda pointer, part: _advanced(pointer, part.start)
    return None


@extending.overload(unsigned, jit_options=_OPTIONS, strict=False)
def _unsigned(number: Any) -> Any:
    return lambda number: np.uint64(number)


for _kernel in KERNELS:
    extending.register_jitable(forceinline=True, **_OPTIONS)(_kernel)
