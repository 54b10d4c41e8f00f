"""How a kernel's arguments and primitives (see `game.kernels.kernel`) look to Numba.

Buffers go in as bare pointers, since an array would be checked for a negative index at every access.
"""

# Numba's interface for extensions has no type annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator, call-arg, attr-defined"

import ctypes
import operator
import struct
from functools import cache
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils

from game.kernels.kernel import copy, fill, translate, unsigned
from game.kernels.numba_linking import LinkOnlyCompiler
from game.kernels.structs import IntStruct, Table, assign, field_names

# Kernels neither allocate nor divide by zero, so they do without reference counts and exceptions.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED: Any = {"forceinline": True, "pipeline_class": LinkOnlyCompiler, **OPTIONS}


class _PointerType(types.CPointer):
    pass


class _RecordType(types.Record):
    pass


class _AddressType(types.Type):
    """The address of something that Numba knows as `content`."""

    def __init__(self, content: Any) -> None:
        self.content = content
        super().__init__(f"{type(self).__name__}({content})")


class _TableType(_AddressType):
    pass


class PackedType(_AddressType):
    """The Numba type of the bytes that `pack` returns."""


def type_of(argument: object) -> Any:
    if isinstance(argument, tuple):
        return types.BaseTuple.from_types([type_of(each) for each in argument], type(argument))
    if isinstance(argument, bytes | bytearray | memoryview):
        return _PointerType(numba.from_dtype(np.dtype(memoryview(argument).format)))
    if isinstance(argument, Table):
        return _TableType(_record_type(*field_names(argument.kind)))
    if isinstance(argument, IntStruct):
        return _record_type(*field_names(type(argument)))
    return types.float64 if isinstance(argument, float) else types.int64


@cache
def _record_type(*names: str) -> Any:
    fields: Any = [(name, {"type": types.int64, "offset": 8 * place}) for place, name in enumerate(names)]
    return _RecordType(fields, 8 * len(names), aligned=True)


def pack(argument: Any) -> bytes:
    """Lay out an argument for machine code: eight bytes for each number or address. The caller keeps buffers alive."""
    if isinstance(argument, tuple):
        return b"".join(map(pack, argument))
    if isinstance(argument, IntStruct):
        return struct.pack("P", ctypes.addressof(argument))
    if isinstance(argument, Table):
        return pack(argument.words.data)
    if isinstance(argument, bytes | bytearray | memoryview):
        return struct.pack("P", np.frombuffer(argument, np.uint8).ctypes.data)
    return struct.pack("d" if isinstance(argument, float) else "q", argument)


@extending.intrinsic
def unpack(_typing: Any, packed: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.load(builder.bitcast(given[0], context.get_value_type(packed.content).as_pointer()))

    return packed.content(packed), build


extending.register_model(_PointerType)(extending.models.PointerModel)
extending.register_model(_RecordType)(extending.models.RecordModel)
extending.register_model(_TableType)(extending.models.OpaqueModel)
extending.register_model(PackedType)(extending.models.OpaqueModel)


@extending.unbox(PackedType)
@extending.unbox(_RecordType)
@extending.unbox(_PointerType)
def _unbox_address(address_type: Any, buffer: Any, unboxer: Any) -> Any:
    """The address is the first field of a `Py_buffer`. The caller keeps the buffer alive."""
    view = unboxer.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(unboxer.builder, unboxer.pyapi.get_buffer(buffer, view))
    field = unboxer.builder.bitcast(view, unboxer.context.get_value_type(address_type).as_pointer())
    address = unboxer.builder.load(field)
    unboxer.pyapi.release_buffer(view)
    return extending.NativeValue(address, is_error=failed)


@extending.unbox(_TableType)
def _unbox_table(table_type: Any, table: Any, unboxer: Any) -> Any:
    words = unboxer.pyapi.object_getattr_string(table, "words")
    address = _unbox_address(table_type, words, unboxer)
    unboxer.pyapi.decref(words)
    return address


@extending.intrinsic
def _advanced(_typing: Any, pointer: Any, _items: Any) -> Any:
    return pointer(pointer, types.intp), lambda _context, builder, _signature, given: builder.gep(given[0], given[1:])


@extending.intrinsic
def _row(_typing: Any, table: Any, _index: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.gep(builder.bitcast(given[0], context.get_value_type(table.content)), given[1:])

    return table.content(table, types.intp), build


@extending.intrinsic
def _copy_record(_typing: Any, target: Any, _source: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        cgutils.raw_memcpy(builder, *given, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return types.none(target, target), build


def _primitive(function: Any) -> Any:
    return extending.overload(function, jit_options=INLINED, strict=False)


@_primitive(operator.getitem)
def _getitem(holder: Any, index: Any) -> Any:
    if isinstance(holder, _PointerType) and isinstance(index, types.SliceType):
        return lambda holder, index: _advanced(holder, index.start)
    return (lambda holder, index: _row(holder, index)) if isinstance(holder, _TableType) else None


@_primitive(unsigned)
def _unsigned(number: Any) -> Any:
    return lambda number: np.uint64(number)


@_primitive(assign)
def _assign(target: Any, source: Any) -> Any:
    return lambda target, source: _copy_record(target, source)


@_primitive(copy)
def _copy(target: Any, source: Any, length: Any) -> Any:
    def loop(target: Any, source: Any, length: Any) -> None:
        for index in range(length):
            target[index] = source[index]

    return loop


@_primitive(fill)
def _fill(target: Any, byte: Any, length: Any) -> Any:
    def loop(target: Any, byte: Any, length: Any) -> None:
        for index in range(length):
            target[index] = byte

    return loop


@_primitive(translate)
def _translate(target: Any, source: Any, table: Any, length: Any) -> Any:
    def loop(target: Any, source: Any, table: Any, length: Any) -> None:
        for index in range(length):
            target[index] = table[source[index]]

    return loop
