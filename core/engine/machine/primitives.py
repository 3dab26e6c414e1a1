"""An operation that numba lacks is written twice: as LLVM's instructions, and as plain Python."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import types
from numba.extending import lower_builtin, type_callable

from core.engine.machine.fingerprints import fingerprint

F = TypeVar("F", bound=Callable[..., Any])


def primitive(typed: Callable[..., Any], emit: Callable[..., Any]) -> Callable[[F], F]:
    """Let compiled code call a Python function.

    `typed` turns the arguments' types into a signature, and `emit(context, builder, signature, values)` writes LLVM.
    """

    def declare(function: F) -> F:
        type_callable(function)(lambda context: typed)
        lower_builtin(function, types.VarArg(types.Any))(emit)
        vars(function)["fingerprint"] = fingerprint((typed, emit))
        return function

    return declare
