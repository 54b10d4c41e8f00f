"""Numba's compiler, without the steps that kernels have no use for.

Numba optimises each function and turns it into machine code, with all that it calls inlined, and then does both again
for its caller. Only the outermost function is ever run, so here the others skip both steps.
"""

# mypy: disable-error-code="no-untyped-call, misc, override, attr-defined"

from typing import Any, Final

from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder

_NEEDLESS_PASSES: Final = (
    untyped_passes.InlineClosureLikes,
    untyped_passes.WithLifting,
    untyped_passes.DeadBranchPrune,
    typed_passes.InlineOverloads,
    typed_passes.NopythonRewrites,
)
"""They are for closures, `with`, optional arguments and NumPy's arrays."""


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
    """For a kernel that only other kernels call."""

    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, _LinkOnlyLibrary(target.codegen(), "kernel"), *others)

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in pipeline.passes if each[0] not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]
