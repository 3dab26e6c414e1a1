"""Single instructions on 64-bit words, and any NamedTuple as a row of such words. For compiled code only."""

from collections.abc import Callable
from typing import Any, cast
from zlib import crc32

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

MAX_FIELDS = 5


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(typing: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typed))


trailing_zeros = _instruction(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
leading_zeros = _instruction(lambda builder, word: builder.ctlz(word, ir.IntType(1)(0)))
ones = _instruction(lambda builder, word: builder.ctpop(word))


def kind_of(cls: type) -> int:
    """The number by which compiled code knows a NamedTuple class. It is the same in every process."""
    return crc32(f"{cls.__module__}.{cls.__name__}".encode())


def _kind_and_fields(typing: Any, named: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = ir.ArrayType(ir.IntType(64), 1 + MAX_FIELDS)([kind_of(named.instance_class)] + [0] * MAX_FIELDS)
        for place, field in enumerate(named):
            value, kind = builder.extract_value(values[0], place), getattr(field, "dtype", field)  # an enum has a dtype
            widen = builder.sext if getattr(kind, "signed", False) else builder.zext
            words = builder.insert_value(words, widen(value, ir.IntType(64)), 1 + place)
        return words

    if all(isinstance(field, types.Integer | types.Boolean | types.IntEnumMember) for field in named):
        return types.UniTuple(types.int64, 1 + MAX_FIELDS)(named), emit
    raise TypeError(f"{named.instance_class.__name__} can hold only whole numbers")


#: A NamedTuple's kind and then its fields, padded with zeroes, so that one function can take any of them.
kind_and_fields: Callable[[tuple[int, ...]], tuple[int, int, int, int, int, int]] = intrinsic(_kind_and_fields)
