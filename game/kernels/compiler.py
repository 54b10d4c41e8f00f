"""Numba's version of any kernel (see `game.kernels.kernel`), compiled once and then kept on disk."""

# mypy: disable-error-code="no-untyped-call, untyped-decorator, call-arg, attr-defined"
import hashlib
import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba import extending

from game.kernels.kernel import KERNELS, SWITCHES, as_engine, interpreted
from game.kernels.numba_linking import LinkOnlyCompiler
from game.kernels.numba_types import OPTIONS, PackedType, pack, type_of, unpack

_COMPILED: dict[tuple[Callable[..., object], int], Any] = {}
_INLINED: Any = {"forceinline": True, "pipeline_class": LinkOnlyCompiler, **OPTIONS}


@as_engine
def compiled(function: Callable[..., Any], /, *bound: object) -> Callable[..., Any]:
    """The engine that runs a kernel as machine code, free of the interpreter lock. The first call fixes its types."""
    if numba.config.DISABLE_JIT:
        return interpreted(function, *bound)
    key, packed = (function, len(bound)), pack(bound)

    def call(*arguments: object) -> object:
        if not (entry_point := _COMPILED.get(key)):
            entry_point = _COMPILED[key] = _compile(function, (PackedType(type_of(bound)), type_of(arguments)))
        return entry_point(packed, arguments)

    return call


def _compile(function: Callable[..., object], signature: tuple[Any, Any]) -> Any:
    def entry(packed: Any, arguments: tuple[object, ...]) -> object:
        return function(*(unpack(packed) + arguments))

    kernels = _kernels_behind(function)
    for each in kernels:
        _register(each)
    # Numba names its cache file after the function, and by itself would miss a change in a callee's file.
    entry.__qualname__ = f"{function.__name__}_{_fingerprint(kernels)}"
    try:
        dispatcher = _cached(entry, signature)
    # The cache cannot be written, so compile without it. A fault in the kernel itself is raised again here.
    except Exception:
        dispatcher = numba.njit(signature, nogil=True, **OPTIONS)(entry)
    return dispatcher.overloads[signature].entry_point


def _cached(entry: Callable[..., object], signature: tuple[Any, Any]) -> Any:
    dispatcher = numba.njit(cache=True, nogil=True, **OPTIONS)(entry)
    try:
        dispatcher.compile(signature)
    except Exception:  # The cache is a pickle, and a damaged pickle may raise anything.
        dispatcher.recompile()  # This empties the cache, so that it is mended for the next run.
        dispatcher.compile(signature)
    return dispatcher


@cache
def _register(function: Callable[..., object]) -> None:
    if function in SWITCHES:
        cases = SWITCHES[function]
        distinct = list(dict.fromkeys(cases))  # Each case is inlined, so a repeated case would be compiled twice.
        places, choose = bytes(map(distinct.index, cases)), _if_chain(distinct)

        def body(number: int, *arguments: object) -> object:
            return choose(places[number], *arguments)

        extending.overload(function, jit_options=_INLINED, strict=False)(lambda number, *arguments: body)
    else:
        extending.register_jitable(**_INLINED)(function)


def _if_chain(cases: Sequence[Callable[..., object]]) -> Callable[..., object]:
    """Machine code has no table of functions to call through, so a switch becomes a test for each case in turn."""
    first, rest = cases[0], _if_chain(cases[1:]) if cases[1:] else None

    def last(number: int, *arguments: object) -> object:
        return first(*arguments)

    def choose(number: int, *arguments: object) -> object:
        return rest(number - 1, *arguments) if number else first(*arguments)  # type: ignore[misc]

    _register(chain := choose if rest else last)
    return chain


def _globals_of(function: Callable[..., object]) -> Iterator[object]:
    return (function.__globals__[name] for name in function.__code__.co_names if name in function.__globals__)


def _kernels_behind(function: Callable[..., object]) -> list[Callable[..., object]]:
    found = [function]
    for each in found:
        called = SWITCHES.get(each) or filter(callable, _globals_of(each))
        found += (value for value in called if (value in KERNELS or value in SWITCHES) and value not in found)
    return found


def _fingerprint(kernels: list[Callable[..., object]]) -> str:
    """A hash of all the code and constants that may end up in these kernels' machine code."""
    files = {Path(__file__), Path(inspect.getfile(pack)), *(Path(inspect.getfile(each)) for each in kernels)}
    constants = [value for each in kernels for value in _globals_of(each) if not callable(value)]
    constants += [[case.__name__ for case in SWITCHES.get(each, ())] for each in kernels]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(files))) + repr(constants).encode()).hexdigest()[:12]
