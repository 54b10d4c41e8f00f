"""Compiling a kernel that only other kernels call.

Numba optimises each function and turns it into machine code, with all that it calls inlined, and then does both again
for its caller. Only the outermost function is ever run, so here the others skip both steps, which saves most of the
wait.
"""

# mypy: disable-error-code="no-untyped-call, misc, override"

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkOnlyLibrary(JITCodeLibrary):
    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: object) -> None:
        """Do nothing: kernels use no Python objects, so they need no environment."""

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LinkOnlyCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, _LinkOnlyLibrary(target.codegen(), "kernel"), *others)
