"""Declare a numpy record as an annotated class, so that mypy checks the fields that compiled code uses.

    class Seat(Record):
        score: int                          # int32
        hand: Annotated[list[Byte], 12]     # a fixed array

The class is only a description: `Seat.new()` gives a zeroed numpy record. A subclass starts with its parent's
fields, which lets shared code read the start of any game's state.
"""

from types import SimpleNamespace
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int16]
Index = Annotated[int, np.uint16]  # numba need not check it for a minus sign
Long = Annotated[int, np.int64]
Address = Long

_SCALARS = {int: np.int32, float: np.float64, bool: np.bool_}
R = TypeVar("R", bound="Record")


def _dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        inner, detail = get_args(hint)
        return np.dtype((_dtype(get_args(inner)[0]), (detail,)) if get_origin(inner) is list else detail)
    return hint.layout if issubclass(hint, Record) else np.dtype(_SCALARS[hint])


class _Fields(np.void):  # type: ignore[misc]
    """A record's fields as attributes. `np.record` does the same, several times slower."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except ValueError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class Record:
    layout: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["layout"]
        if hidden := [name for name in hints if hasattr(np.void, name)]:
            raise TypeError(f"{cls.__name__}: numpy's own attributes would hide the fields {hidden}")
        formats, offsets, size, widest = [_dtype(hint) for hint in hints.values()], [], 0, 1
        for field in formats:  # aligned by hand, because numpy forgets the alignment of a nested record
            element = np.empty(0, field).dtype
            alignment = 8 if element.names else element.itemsize
            offsets.append(size + -size % alignment)
            size, widest = offsets[-1] + field.itemsize, max(widest, alignment)
        fields = {"names": list(hints), "formats": formats, "offsets": offsets, "itemsize": size + -size % widest}
        cls.layout = np.dtype((_Fields, np.dtype(cast(Any, fields))))

    @classmethod
    def new(cls) -> Self:
        return cast(Self, np.zeros(1, cls.layout)[0])

    @classmethod
    def within(cls, record: "Record") -> Self:
        """The start of a subclass's record, sharing its memory."""
        return cast(Self, np.ndarray(1, cls.layout, raw(record))[0])


def raw(record: Record) -> np.ndarray[Any, np.dtype[np.uint8]]:
    """A record's bytes, sharing its memory."""
    return np.ndarray(cast(Any, record).dtype.itemsize, np.uint8, np.asarray(record))


def address(record: Record) -> int:
    """Where a record lives. The caller keeps it alive for as long as the address is in use."""
    return raw(record).ctypes.data


def clone(record: R) -> R:
    return cast(R, raw(record).copy().view(cast(Any, record).dtype)[0])


def plain(record: R) -> R:
    """A snapshot made of Python ints and lists, which is quick to read and safe to turn into JSON."""
    return cast(R, _plain(np.asarray(record)))


def _plain(value: np.ndarray[Any, Any]) -> Any:
    """Through arrays alone, since a record's own fields are several times slower to read."""
    if not value.dtype.names:
        return value.tolist()
    if value.ndim:
        return [_plain(value[place, ...]) for place in range(len(value))]
    return SimpleNamespace(**{name: _plain(value[name]) for name in value.dtype.names})
