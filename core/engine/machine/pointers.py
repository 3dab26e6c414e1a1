"""The few low-level operations that let one compiled loop serve every game and bot. For compiled code only.

The loop knows a game's functions by their addresses, and calls them as C would. So it is compiled once for all games,
a bot is compiled only when it is seated, and no game is compiled twice.
"""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types

from core.engine.machine import interpreting
from core.engine.machine.compiled import inlined
from core.engine.machine.interpreting import NO_REPLY, view_type
from core.engine.machine.primitives import primitive
from core.engine.machine.records import Record

R = TypeVar("R", bound=Record)


class _Address(int):
    """In plain Python, a scratch record lasts only for as long as something refers to it."""

    record: Record


def _call_signature(address: Any, arguments: Any) -> Any:
    wanted = types.Tuple([types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments])
    return types.int64(types.int64, wanted)


def _emit_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    with builder.goto_entry_block():
        reply = builder.alloca(ir.IntType(64))
    builder.store(ir.IntType(64)(NO_REPLY), reply)
    passed = [*(builder.extract_value(values[1], place) for place in range(len(signature.args[1]))), reply]
    function = ir.FunctionType(ir.VoidType(), [value.type for value in passed])
    builder.call(builder.inttoptr(values[0], function.as_pointer()), passed)
    return builder.load(reply)


@primitive(_call_signature, _emit_call)
def _reply_of(address: int, arguments: tuple[Any, ...]) -> int:
    return interpreting.reply_of(address, arguments)


@inlined
def call(address: int, arguments: tuple[Any, ...]) -> int:
    """Run a C function of records and ints, which stores its answer through one more argument.

    No error can pass through C. numba prints it, and the function gives no reply.
    """
    reply = _reply_of(address, arguments)
    if reply == NO_REPLY:
        raise IndexError("compiled code went out of bounds, or met the error printed above")
    return reply


@primitive(lambda record: types.int64(record), lambda _, builder, __, values: builder.ptrtoint(*values, ir.IntType(64)))
def address_of(record: Record) -> int:
    address = _Address(ctypes.addressof(cast(Any, record)))
    address.record = record
    return address


def _emit_copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    to, start = (builder.inttoptr(value, ir.IntType(8).as_pointer()) for value in values[:2])
    memcpy = builder.module.declare_intrinsic("llvm.memcpy", [to.type, start.type, values[2].type])
    builder.call(memcpy, [to, start, values[2], ir.IntType(1)(0)])
    return context.get_dummy_value()


@primitive(lambda target, source, size: types.none(types.int64, types.int64, types.int64), _emit_copy)
def copy_bytes(target: int, source: int, size: int) -> None:
    ctypes.memmove(target, source, size)


def reader(record: type[R]) -> Callable[[int], R]:
    """Make a function that treats an address as a record of this class."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

    @primitive(lambda address: numba.from_dtype(record.layout)(types.int64), emit)
    def record_at(address: int) -> R:
        view = view_type(record.layout).from_address(address)
        view._kept_alive = address
        return cast(R, view)

    return record_at


def scratch(record: type[R]) -> Callable[[], R]:
    """Make a function that gives an uninitialised record, which lasts until its caller returns."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(ir.ArrayType(ir.IntType(64), record.layout.itemsize // 8 + 1))
        return builder.bitcast(space, context.get_value_type(signature.return_type))

    @primitive(lambda: numba.from_dtype(record.layout)(), emit)
    def new_record() -> R:
        return cast(R, view_type(record.layout)())

    return new_record
