"""Numba's compiler, without the steps that kernels have no use for.

Numba links each function with all that it calls, optimises it and turns it into machine code, and then does all three
again for its caller. Only the outermost function is ever run, so here they are done once, for that one.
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
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.RewriteDynamicRaises,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.InlineOverloads,
    typed_passes.NopythonRewrites,
    typed_passes.IRLegalization,
)
"""They are for closures, `with`, `raise`, optional and literal arguments, NumPy's arrays and reference counts."""


class _CalleeLibrary(JITCodeLibrary):
    """One function's code, which is left as it is until the outermost function takes it in."""

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: object) -> None:
        """Kernels use no Python objects, so the environment is noted only so that it can be dropped."""
        self.environment_name = name

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout


class _OutermostLibrary(JITCodeLibrary):
    def add_linking_library(self, library: Any) -> None:
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            if isinstance(library, _CalleeLibrary):
                for callee in library._linking_libraries:
                    self.add_linking_library(callee)

    def _optimize_final_module(self) -> None:
        # Once LLVM knows that nothing outside calls a function, it inlines it wherever that pays, and drops the rest.
        for library in self._linking_libraries:
            if isinstance(library, _CalleeLibrary):
                for function in library.get_defined_functions():
                    self.get_function(function.name).linkage = "internal"
                self._final_module.get_global_variable(library.environment_name).linkage = "internal"
        super()._optimize_final_module()


class _KernelCompiler(Compiler):
    library_class: type[JITCodeLibrary]

    def __init__(self, typing: Any, target: Any, _library: None, *others: Any) -> None:
        library = self.library_class(target.codegen(), "kernel")
        library.enable_object_caching()
        super().__init__(typing, target, library, *others)

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in pipeline.passes if each[0] not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


class CalleeCompiler(_KernelCompiler):
    """For a kernel that only other kernels call."""

    library_class = _CalleeLibrary


class OutermostCompiler(_KernelCompiler):
    """For the function that Python calls."""

    library_class = _OutermostLibrary


# Kernels neither allocate nor divide by zero, so they do without reference counts and exceptions.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
CALLEE: Any = {"pipeline_class": CalleeCompiler, **_OPTIONS}
OUTERMOST: Any = {"pipeline_class": OutermostCompiler, "nogil": True, **_OPTIONS}
