"""Machine code for what kernels do without calling a kernel: indexing, and the plain functions of `kernel.py`."""

# Numba's interface for extensions has no type annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator, call-arg, attr-defined"

import operator
from typing import Any

from numba import extending, types
from numba.core import cgutils

from game.kernels.kernel import copy, fill, translate, unsigned
from game.kernels.numba_linking import CALLEE
from game.kernels.numba_types import PointerType, RecordType, TableType
from game.kernels.structs import assign


@extending.type_callable(operator.getitem)
def _type_of_item(_typing: Any) -> Any:
    def result(holder: Any, index: Any) -> Any:
        if isinstance(holder, PointerType) and isinstance(index, types.SliceType):
            return holder
        return holder.content if isinstance(holder, TableType) else None

    return result


@extending.lower_builtin(operator.getitem, PointerType, types.SliceType)
def _slice(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    return builder.gep(given[0], [context.make_helper(builder, signature.args[1], given[1]).start])


@extending.lower_builtin(operator.getitem, TableType, types.Integer)
def _row(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    first = builder.bitcast(given[0], context.get_value_type(signature.return_type))
    return builder.gep(first, [context.cast(builder, given[1], signature.args[1], types.intp)])


extending.type_callable(unsigned)(lambda _typing: lambda number: types.uint64)
extending.type_callable(assign)(lambda _typing: lambda target, source: types.none)
extending.type_callable(copy)(lambda _typing: lambda target, source, length: types.none)
extending.type_callable(fill)(lambda _typing: lambda target, byte, length: types.none)


@extending.lower_builtin(unsigned, types.Integer)
def _unsigned(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    return context.cast(builder, given[0], signature.args[0], types.uint64)


@extending.lower_builtin(assign, RecordType, RecordType)
def _assign(context: Any, builder: Any, signature: Any, given: Any) -> None:
    cgutils.raw_memmove(builder, *given, context.get_constant(types.intp, signature.args[0].size), 1)


@extending.lower_builtin(copy, PointerType, PointerType, types.Integer)
def _copy(context: Any, builder: Any, signature: Any, given: Any) -> None:
    length = context.cast(builder, given[2], signature.args[2], types.intp)
    cgutils.raw_memmove(builder, given[0], given[1], length, signature.args[0].dtype.bitwidth // 8)


@extending.lower_builtin(fill, PointerType, types.Integer, types.Integer)
def _fill(context: Any, builder: Any, signature: Any, given: Any) -> None:
    byte = context.cast(builder, given[1], signature.args[1], types.uint8)
    cgutils.memset(builder, given[0], context.cast(builder, given[2], signature.args[2], types.intp), byte)


@extending.overload(translate, jit_options=CALLEE, strict=False)
def _translate(target: Any, source: Any, table: Any, length: Any) -> Any:
    def loop(target: Any, source: Any, table: Any, length: Any) -> None:
        for index in range(length):
            target[index] = table[source[index]]

    return loop
