"""Single instructions on 64-bit words, and any NamedTuple as a row of such words. For compiled code only."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from llvmlite import ir
from numba import types

from core.engine.machine.primitives import F, primitive

MAX_FIELDS = 5
_SIGN, _ALL_BITS = 2**63, 2**64 - 1


def _on_a_word(emit: Callable[[Any, Any], Any]) -> Callable[[F], F]:
    return primitive(lambda word: types.int64(types.int64), lambda _, builder, __, values: emit(builder, *values))


def _on_two_words(emit: Callable[[Any, Any, Any], Any]) -> Callable[[F], F]:
    return primitive(
        lambda word, other: types.int64(types.int64, types.int64), lambda _, builder, __, values: emit(builder, *values)
    )


@_on_a_word(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
def trailing_zeros(word: int) -> int:
    return (word & -word).bit_length() - 1 if word else 64


@_on_a_word(lambda builder, word: builder.ctlz(word, ir.IntType(1)(0)))
def leading_zeros(word: int) -> int:
    return 64 - (word & _ALL_BITS).bit_length()


@_on_a_word(lambda builder, word: builder.ctpop(word))
def ones(word: int) -> int:
    return (word & _ALL_BITS).bit_count()


@_on_two_words(lambda builder, word, other: builder.add(word, other))
def wrapping_sum(word: int, other: int) -> int:
    """For keys and hashes. Past 64 bits, a plain `+` is undefined in machine code, and just grows in Python."""
    return (word + other + _SIGN & _ALL_BITS) - _SIGN


@_on_two_words(lambda builder, word, other: builder.mul(word, other))
def wrapping_product(word: int, other: int) -> int:
    return (word * other + _SIGN & _ALL_BITS) - _SIGN


@_on_two_words(lambda builder, word, places: builder.lshr(word, places))
def shifted_down(word: int, places: int) -> int:
    """By 1 to 63 places. Zeroes come in at the top, where `>>` would copy the sign."""
    return (word & _ALL_BITS) >> places


def kind_of(cls: type) -> int:
    """The number by which compiled code knows a NamedTuple class. It is the same in every process."""
    return crc32(f"{cls.__module__}.{cls.__name__}".encode())


def _as_words(named: Any) -> Any:
    if all(isinstance(field, types.Integer | types.Boolean | types.IntEnumMember) for field in named):
        return types.UniTuple(types.int64, 1 + MAX_FIELDS)(named)
    raise TypeError(f"{named.instance_class.__name__} can hold only whole numbers")


def _emit_words(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    named = signature.args[0]
    words = ir.ArrayType(ir.IntType(64), 1 + MAX_FIELDS)([kind_of(named.instance_class)] + [0] * MAX_FIELDS)
    for place, field in enumerate(named):
        value, kind = builder.extract_value(values[0], place), getattr(field, "dtype", field)  # an enum has a dtype
        widen = builder.sext if getattr(kind, "signed", False) else builder.zext
        words = builder.insert_value(words, widen(value, ir.IntType(64)), 1 + place)
    return words


@primitive(_as_words, _emit_words)
def kind_and_fields(named: tuple[int, ...]) -> tuple[int, ...]:
    """A NamedTuple's kind and then its fields, padded with zeroes, so that one function can take any of them."""
    return kind_of(type(named)), *named, *[0] * (MAX_FIELDS - len(named))
