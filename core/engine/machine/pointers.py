"""The few low-level operations that let one compiled loop serve every game and bot. For compiled code only.

The loop knows a game's functions by their addresses, and calls them as C would. So it is compiled once for all games,
a bot is compiled only when it is seated, and no game is compiled twice.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from core.engine.machine.compiled import inlined
from core.engine.machine.records import Record

R = TypeVar("R", bound=Record)
NO_REPLY = -(2**63)


def _call(typing: Any, address: Any, arguments: Any) -> Any:
    wanted = types.Tuple([types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments])

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        with builder.goto_entry_block():
            reply = builder.alloca(ir.IntType(64))
        builder.store(ir.IntType(64)(NO_REPLY), reply)
        passed = [*(builder.extract_value(values[1], place) for place in range(len(wanted))), reply]
        function = ir.FunctionType(ir.VoidType(), [value.type for value in passed])
        builder.call(builder.inttoptr(values[0], function.as_pointer()), passed)
        return builder.load(reply)

    return types.int64(types.int64, wanted), emit


def _address_of(typing: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], ir.IntType(64))

    return types.int64(record), emit


def _copy_bytes(typing: Any, target: Any, source: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        to, start = (builder.inttoptr(value, ir.IntType(8).as_pointer()) for value in values[:2])
        memcpy = builder.module.declare_intrinsic("llvm.memcpy", [to.type, start.type, values[2].type])
        builder.call(memcpy, [to, start, values[2], ir.IntType(1)(0)])

    return types.none(types.int64, types.int64, types.int64), emit


def reader(record: type[R]) -> Callable[[int], R]:
    """Make a function that treats an address as a record of this class."""

    def reinterpret(typing: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

        return numba.from_dtype(record.layout)(types.int64), emit

    return cast(Callable[[int], R], intrinsic(reinterpret))


def scratch(record: type[R]) -> Callable[[], R]:
    """Make a function that gives an uninitialised record, which lasts until its caller returns."""

    def allocate(typing: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            with builder.goto_entry_block():
                space = builder.alloca(ir.ArrayType(ir.IntType(64), record.layout.itemsize // 8 + 1))
            return builder.bitcast(space, context.get_value_type(signature.return_type))

        return numba.from_dtype(record.layout)(), emit

    return cast(Callable[[], R], intrinsic(allocate))


_reply_of: Callable[[int, tuple[Any, ...]], int] = intrinsic(_call)
address_of: Callable[[Record], int] = intrinsic(_address_of)
copy_bytes: Callable[[int, int, int], None] = intrinsic(_copy_bytes)


@inlined
def call(address: int, arguments: tuple[Any, ...]) -> int:
    """Run a C function of records and ints, which stores its answer through one more argument.

    No error can pass through C. numba prints it, and the function gives no reply.
    """
    reply = _reply_of(address, arguments)
    if reply == NO_REPLY:
        raise IndexError("compiled code went out of bounds, or met the error printed above")
    return reply
