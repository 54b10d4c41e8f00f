"""Choosing the engine for a job, by whether the job is worth the wait for the compiler."""

from collections.abc import Callable
from functools import cache, partial
from time import thread_time
from typing import Any, Final, cast

from game.kernels.kernel import Engine, as_engine, interpreted
from game.system.garbage import not_collecting
from game.system.installation import is_bundle

Advise = Callable[[str], None]


_WORTH_COMPILING: Final = 0.75
"""A job of at least this many seconds is compiled. Loading Numba and its cached code takes about half as long."""
_WORTH_ADVISING: Final = 5.0


def engine_for(seconds: float, advise: Advise | None = None, otherwise: Engine = interpreted) -> Engine:
    """The faster engine for a job that would take about `seconds` interpreted."""
    engine, advice = _compiler() if seconds >= _WORTH_COMPILING else (otherwise, None)
    if advice and advise and seconds > _WORTH_ADVISING:
        advise(f"This would run many times faster with Numba, {advice}")
    return engine


def fastest(before_compiling: Callable[[], object] | None = None) -> Engine:
    """`before_compiling` is called when a kernel is not on disk yet, and so will take seconds to compile."""
    engine = _compiler()[0]
    if before_compiling and engine is not interpreted:
        return as_engine(partial(cast(Any, engine), before_compiling=before_compiling))
    return engine


def already_loaded() -> Engine:
    """The compiler, if an earlier job has paid for loading it."""
    return fastest() if _compiler.cache_info().currsize else interpreted


@cache
def _compiler() -> tuple[Engine, str | None]:
    """The fastest engine available and, if that is not the compiler, the reason."""
    try:
        with not_collecting():
            from game.kernels.compiler import compiled
    except ModuleNotFoundError:
        if is_bundle():
            return interpreted, "which only the Python version of Maze Race can use"
        return interpreted, "from the `sim` extra: pip install numba"
    except Exception as error:  # Such as an OSError from llvmlite, whose library will not load.
        return interpreted, f"which is installed but will not load: {error}"
    return compiled, None


class _Spent:
    """The time spent interpreting by all adaptive calls, which share the one cost of loading the compiler."""

    seconds = 0.0


@as_engine
def adaptive(function: Callable[..., Any], /, *bound: object) -> Callable[..., Any]:
    """An engine for a job of unknown length. It interprets until that has cost as much as loading the compiler will."""
    fast = None

    def call(*arguments: object) -> object:
        nonlocal fast
        if not fast and _Spent.seconds >= _WORTH_COMPILING / 2:
            fast = fastest()(function, *bound)
        if fast:
            return fast(*arguments)
        began = thread_time()
        result = function(*bound, *arguments)
        _Spent.seconds += thread_time() - began
        return result

    return call
