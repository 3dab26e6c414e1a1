"""Run compiled functions as the plain Python that they are written in, about a thousand times slower.

A record is then seen through ctypes, whose fields read as Python's own numbers and whose arrays check every index. An
address is a real one either way, so Python and machine code can call each other.
"""

import ctypes
import os
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from core.engine.machine.records import Record, address

#: numba's own switch. With it nothing is compiled, and a debugger can step through the rules.
ALWAYS = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
NO_REPLY = -(2**63)
_C_TYPES: dict[Any, Any] = {float: ctypes.c_double, bool: ctypes.c_bool}  # anything else is a word


class _Thread(threading.local):
    interpreting = False  # within a compiled function that is being run as Python
    error: BaseException | None = None  # on its way up through C


thread = _Thread()


@cache
def view_type(layout: np.dtype[Any]) -> Any:
    """The ctypes twin of a numpy type."""
    if layout.subdtype:
        return view_type(layout.subdtype[0]) * layout.shape[0]
    if not layout.fields:
        return np.ctypeslib.as_ctypes_type(layout)
    fields, end = [], 0
    for name, (kind, offset, *_) in layout.fields.items():
        fields += [(f"_before_{name}", ctypes.c_byte * (offset - end)), (name, view_type(kind))]
        end = offset + kind.itemsize
    fields.append(("_after", ctypes.c_byte * (layout.itemsize - end)))
    return type("View", (ctypes.Structure,), {"_fields_": fields})


def _seen(value: Any) -> Any:
    if isinstance(value, np.void):
        return view_type(value.dtype).from_address(address(value))  # type: ignore[arg-type]
    return value.item() if isinstance(value, np.generic) else value


def interpret(function: Callable[..., Any], returns: Any, *arguments: Any) -> Any:
    """Call a compiled function's Python with what its machine code would be given."""
    before, thread.interpreting = thread.interpreting, True
    try:
        answer = function(*map(_seen, arguments))
    finally:
        thread.interpreting = before
    return returns(answer) if returns in (int, float, bool) else answer


def _c_function(kinds: Sequence[Any]) -> Any:
    words = (_C_TYPES.get(kind, ctypes.c_int64) for kind in kinds)
    return ctypes.CFUNCTYPE(None, *words, ctypes.POINTER(ctypes.c_int64))


def callback(function: Callable[..., Any], hints: Sequence[Any]) -> Any:
    """A C function that runs the Python, and gives its answer through a last argument."""
    readers = [view_type(hint.layout).from_address if issubclass(hint, Record) else hint for hint in hints]

    def run(*words: Any) -> None:
        try:
            arguments = [read(word) for read, word in zip(readers, words, strict=False)]
            words[-1][0] = interpret(function, None, *arguments) or 0
        except BaseException as error:
            thread.error = error

    pointer = _c_function(hints)(run)
    pointer.address = ctypes.cast(pointer, ctypes.c_void_p).value  # as numba's own C functions have
    return pointer


def reply_of(function: int, arguments: tuple[Any, ...]) -> int:
    """Call a C function, be it machine code or a `callback`."""
    words = [ctypes.addressof(each) if isinstance(each, ctypes.Structure) else each for each in arguments]
    reply, thread.error = ctypes.c_int64(NO_REPLY), None
    _c_function([float if isinstance(word, float) else int for word in words])(function)(*words, reply)
    if thread.error:
        raise thread.error
    return reply.value
