"""Numba's version of any kernel (see `game.kernels.kernel`), compiled once and then kept on disk."""

# mypy: disable-error-code="no-untyped-call, untyped-decorator, call-arg, attr-defined"
import hashlib
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba import extending
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from game.kernels import numba_linking, numba_primitives
from game.kernels.kernel import KERNELS, SWITCHES, as_engine, interpreted
from game.kernels.numba_linking import CALLEE, OUTERMOST
from game.kernels.numba_types import PackedType, pack, type_of, unpack
from game.system.garbage import not_collecting

_COMPILED: dict[tuple[Callable[..., object], int], Any] = {}


@as_engine
def compiled(
    function: Callable[..., Any], /, *bound: object, before_compiling: Callable[[], object] = lambda: None
) -> Callable[..., Any]:
    """The engine that runs a kernel as machine code, free of the interpreter lock. The first call fixes its types."""
    if numba.config.DISABLE_JIT:
        return interpreted(function, *bound)
    key, packed = (function, len(bound)), pack(bound)

    def call(*arguments: object) -> object:
        if not (entry_point := _COMPILED.get(key)):
            signature = PackedType(type_of(bound)), type_of(arguments)
            entry_point = _COMPILED[key] = _load_or_compile(function, signature, before_compiling).entry_point
        return entry_point(packed, arguments)

    return call


class _DiskCache(FunctionCache):
    def load(self, signature: tuple[Any, Any]) -> Any:
        """Numba's own way first prepares to compile, which takes as long as importing it. Kernels run without that."""
        try:
            return self._load_overload(signature, cpu_target.target_context)
        except Exception:  # The cache is a pickle, and a damaged pickle may raise anything.
            self.flush()  # So that it is mended for the next run.
            return None


@global_compiler_lock
@not_collecting()
def _load_or_compile(
    function: Callable[..., object], signature: tuple[Any, Any], before_compiling: Callable[[], object]
) -> Any:
    def entry(packed: Any, arguments: tuple[object, ...]) -> object:
        return function(*unpack(packed, arguments))

    kernels, disk = _kernels_behind(function), None
    # Numba names its cache file after the function, and by itself would miss a change in a callee's file.
    entry.__qualname__ = f"{function.__name__}_{_fingerprint(kernels)}"
    with suppress(RuntimeError, OSError):  # No folder can be written, so it is compiled on each run.
        disk = _DiskCache(entry)
        if loaded := disk.load(signature):
            return loaded
    before_compiling()
    for each in kernels:
        _register(each)
    result = numba.njit(signature, **OUTERMOST)(entry).overloads[signature]
    if disk:
        with suppress(OSError):  # The disk is full.
            disk.save_overload(signature, result)
    return result


@cache
def _register(function: Callable[..., object]) -> None:
    if function in SWITCHES:
        cases = SWITCHES[function]
        distinct = list(dict.fromkeys(cases))  # A repeated case might be inlined twice.
        places, choose = bytes(map(distinct.index, cases)), _if_chain(distinct)

        def body(number: int, *arguments: object) -> object:
            return choose(places[number], *arguments)

        extending.overload(function, jit_options=CALLEE, strict=False)(lambda number, *arguments: body)
    else:
        extending.register_jitable(**CALLEE)(function)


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
    sources: list[Any] = [compiled, pack, numba_linking, numba_primitives, *kernels]
    files = map(Path, {inspect.getfile(each) for each in sources})
    constants = [value for each in kernels for value in _globals_of(each) if not callable(value)]
    constants += [[case.__name__ for case in SWITCHES.get(each, ())] for each in kernels]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(files))) + repr(constants).encode()).hexdigest()[:12]
