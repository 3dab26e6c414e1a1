"""The few low-level operations that let one compiled loop serve every game and bot. For compiled code only.

The loop knows a game's functions by their addresses. So it is compiled once for all games, a bot is compiled only
when it is seated, and no game is compiled twice.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from core.engine.machine.records import Record

R = TypeVar("R", bound=Record)


def _call(typing: Any, address: Any, arguments: Any) -> Any:
    wanted = [types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments]

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given = zip(cgutils.unpack_tuple(builder, values[1]), arguments, wanted, strict=True)
        passed = [context.cast(builder, value, have, want) for value, have, want in given]
        pointer = builder.inttoptr(values[0], context.call_conv.get_function_type(types.int64, wanted).as_pointer())
        status, answer = context.call_conv.call_function(builder, pointer, types.int64, wanted, passed)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return answer

    return types.int64(types.int64, arguments), emit


def _address_of(typing: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], ir.IntType(64))

    return types.int64(record), emit


def _copy_bytes(typing: Any, target: Any, source: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        to, start = (builder.inttoptr(value, cgutils.voidptr_t) for value in values[:2])
        cgutils.raw_memcpy(builder, to, start, values[2], 1)

    return types.none(types.int64, types.int64, types.int64), emit


def reader(record: type[R]) -> Callable[[int], R]:
    """Make a function that treats an address as a record of this class."""
    kind = numba.from_dtype(record.layout)

    def reinterpret(typing: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.inttoptr(values[0], context.get_value_type(kind))

        return kind(types.int64), emit

    return cast(Callable[[int], R], intrinsic(reinterpret))


def scratch(record: type[R]) -> Callable[[], R]:
    """Make a function that gives an uninitialised record, which lasts until its caller returns."""
    kind = numba.from_dtype(record.layout)

    def allocate(typing: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            with builder.goto_entry_block():
                space = builder.alloca(ir.ArrayType(ir.IntType(64), record.layout.itemsize // 8 + 1))
            return builder.bitcast(space, context.get_value_type(kind))

        return kind(), emit

    return cast(Callable[[], R], intrinsic(allocate))


#: `call(address, (arguments,))` runs a compiled function of records and ints that returns an int or nothing.
call: Callable[[int, tuple[Any, ...]], int] = intrinsic(_call)
address_of: Callable[[Record], int] = intrinsic(_address_of)
copy_bytes: Callable[[int, int, int], None] = intrinsic(_copy_bytes)
