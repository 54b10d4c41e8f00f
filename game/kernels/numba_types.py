"""How a kernel's arguments (see `game.kernels.kernel`) look to Numba.

Buffers go in as bare pointers, since an array would be checked for a negative index at every access. A named tuple
that holds any goes from kernel to kernel as one address, since Numba would write out all its members at every call.
"""

# Numba's interface for extensions has no type annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator, call-arg, attr-defined, override"

import ctypes
import hashlib
import struct
from functools import cache
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate

from game.kernels.structs import IntStruct, Table, field_names


class PointerType(types.CPointer):
    pass


class RecordType(types.Record):
    pass


class _AddressType(types.Type):
    """The address of something that Numba knows as `content`."""

    def __init__(self, content: Any) -> None:
        self.content = content
        # The name is repeated in every call in LLVM's text, and in full it can run to thousands of characters.
        super().__init__(f"{type(self).__name__}_{hashlib.sha256(str(content).encode()).hexdigest()[:16]}")


class TableType(_AddressType):
    pass


class _HolderType(_AddressType):
    """The address of a named tuple that holds more than numbers."""


class PackedType(_AddressType):
    """The Numba type of the bytes that `pack` returns."""


def type_of(argument: object) -> Any:
    if isinstance(argument, tuple):
        return types.BaseTuple.from_types([type_of(each) for each in argument], type(argument))
    if isinstance(argument, bytes | bytearray | memoryview):
        return PointerType(numba.from_dtype(np.dtype(memoryview(argument).format)))
    if isinstance(argument, Table):
        return TableType(_record_type(*field_names(argument.kind)))
    if isinstance(argument, IntStruct):
        return _record_type(*field_names(type(argument)))
    return types.float64 if isinstance(argument, float) else types.int64


@cache
def _record_type(*names: str) -> Any:
    fields: Any = [(name, {"type": types.int64, "offset": 8 * place}) for place, name in enumerate(names)]
    return RecordType(fields, 8 * len(names), aligned=True)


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


def _only_numbers(member: Any) -> bool:
    if isinstance(member, types.BaseTuple):
        return all(map(_only_numbers, member.types))
    return isinstance(member, types.Number)


def _as_passed(member: Any) -> Any:
    return _HolderType(member) if isinstance(member, types.BaseNamedTuple) and not _only_numbers(member) else member


def _member(context: Any, builder: Any, content: Any, address: Any, place: int) -> Any:
    """One member of the tuple at `address`, as kernels pass it on."""
    whole = builder.bitcast(address, context.get_value_type(content).as_pointer())
    member = cgutils.gep_inbounds(builder, whole, 0, place)
    if isinstance(_as_passed(content[place]), _HolderType):
        return builder.bitcast(member, cgutils.voidptr_t)
    return builder.load(member)


@extending.intrinsic
def unpack(_typing: Any, packed: Any, arguments: Any) -> Any:
    """All that a kernel is called with: the arguments that were bound and packed, and then the others."""
    passed = types.Tuple([_as_passed(each) for each in (*packed.content, *arguments)])

    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        bound = builder.load(builder.bitcast(given[0], context.get_value_type(packed.content).as_pointer()))
        members = []
        for content, value in (packed.content, bound), (arguments, given[1]):
            address = cgutils.alloca_once_value(builder, value)
            members += [_member(context, builder, content, address, place) for place in range(len(content))]
        return context.make_tuple(builder, passed, members)

    return passed(packed, arguments), build


@extending.infer_getattr
class _HolderFields(AttributeTemplate):
    key = _HolderType

    def generic_resolve(self, holder: Any, name: str) -> Any:
        return _as_passed(holder.content[holder.content.fields.index(name)])


@extending.lower_getattr_generic(_HolderType)
def _field(context: Any, builder: Any, holder: Any, address: Any, name: str) -> Any:
    return _member(context, builder, holder.content, address, holder.content.fields.index(name))


extending.register_model(PointerType)(extending.models.PointerModel)
extending.register_model(RecordType)(extending.models.RecordModel)
extending.register_model(TableType)(extending.models.OpaqueModel)
extending.register_model(_HolderType)(extending.models.OpaqueModel)
extending.register_model(PackedType)(extending.models.OpaqueModel)


@extending.unbox(PackedType)
@extending.unbox(RecordType)
@extending.unbox(PointerType)
def _unbox_address(address_type: Any, buffer: Any, unboxer: Any) -> Any:
    """The address is the first field of a `Py_buffer`. The caller keeps the buffer alive."""
    view = unboxer.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(unboxer.builder, unboxer.pyapi.get_buffer(buffer, view))
    field = unboxer.builder.bitcast(view, unboxer.context.get_value_type(address_type).as_pointer())
    address = unboxer.builder.load(field)
    unboxer.pyapi.release_buffer(view)
    return extending.NativeValue(address, is_error=failed)


@extending.unbox(TableType)
def _unbox_table(table_type: Any, table: Any, unboxer: Any) -> Any:
    words = unboxer.pyapi.object_getattr_string(table, "words")
    address = _unbox_address(table_type, words, unboxer)
    unboxer.pyapi.decref(words)
    return address
