"""`@compiled`: turn an annotated function into machine code, once, when it is first needed.

The annotations are the function's one numba signature, so a `2` passed for `2.0`, or an int32 for an int64, never
compiles a second copy. Compiled code releases the GIL and cannot allocate: it works in records and arrays it is given.
Import what it uses with `from ... import`, which is how the disk cache learns what the code depends on.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.typing import make_concrete_template
from numpy.typing import NDArray

from core.engine.machine.cache import DiskCache
from core.engine.machine.records import Record

F = TypeVar("F", bound=Callable[..., Any])

# Array arguments. Each is C-contiguous; a plural of a plural has two dimensions.
Ints = np.ndarray[tuple[int], np.dtype[np.int64]]
Floats = np.ndarray[tuple[int], np.dtype[np.float64]]
Rows = np.ndarray[tuple[int, int], np.dtype[np.int32]]
FloatRows = NDArray[np.float64]

_TYPES: dict[Any, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    type(None): types.none,
    Ints: types.int64[::1],
    Floats: types.float64[::1],
    Rows: types.int32[:, ::1],
    FloatRows: types.float64[:, ::1],
}
_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


_python_entries: list[Callable[..., Any]] = []


def _numba_type(hint: Any) -> Any:
    return numba.from_dtype(hint.layout) if isinstance(hint, type) and issubclass(hint, Record) else _TYPES[hint]


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only linked into its callers. They optimise it, so doing that here too would double the wait."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Declared(CPUDispatcher):  # type: ignore[misc]
    """A numba dispatcher that compiles its declared signature and converts every call to it."""

    @cached_property
    def declared(self) -> Any:
        hints = {name: _numba_type(hint) for name, hint in get_type_hints(self.py_func).items()}
        return hints.pop("return")(*hints.values())

    def build(self) -> Any:
        """The function as machine code of its own, for Python and for `entry_point`."""
        if self._can_compile:
            with global_compiler_lock:
                if self._can_compile:
                    self.compile(self.declared)
                    self.disable_compile()
        return self.overloads[self.declared.args]

    def _compile_for_args(self, *args: Any, **kws: Any) -> Any:
        """A first call from Python. Returning the dispatcher makes numba check the arguments and call again."""
        self.build()
        return self

    @cached_property
    def _linkable(self) -> Any:
        """The function as other compiled code calls it."""
        flags, target, signature = Flags(), self.targetctx, self.declared
        self.targetdescr.options.parse_as_flags(flags, self.targetoptions)
        flags.no_compile = flags.no_cpython_wrapper = True
        library = _LinkOnly(target.codegen(), self.__name__)
        result = compile_extra(
            self.typingctx, target, self.py_func, signature.args, signature.return_type, flags, {}, library
        )
        target.insert_user_function(self.py_func, result.fndesc, [library])
        return make_concrete_template(self.__name__, key=self.__name__, signatures=[signature])

    def get_overload(self, signature: Any) -> Any:
        return self.py_func  # the key under which `_linkable` registered it

    def get_call_template(self, args: Any, kws: Any) -> Any:
        parameters, given = self._compiler.fold_argument_types(args, kws)
        pairs = zip(given, self.declared.args, strict=True)
        filled = tuple(want if isinstance(got, types.Omitted) else got for got, want in pairs)
        return self._linkable, parameters, filled, {}


def _declare(function: F, **options: bool) -> F:
    dispatcher = _Declared(function, targetoptions=_OPTIONS | options)
    dispatcher._cache = DiskCache(function, dispatcher.targetctx)
    return cast(F, dispatcher)


def compiled(function: F) -> F:
    return _declare(function)


def called_from_python(function: F) -> F:
    """Like `inlined`, and marks a function outside the game contract as one for `playbench compile` to build."""
    _python_entries.append(declared := inlined(function))
    return declared


def python_entries(*packages: str) -> list[Callable[..., Any]]:
    return [function for function in _python_entries if function.__module__.startswith(packages)]


def inlined(function: F) -> F:
    """Like `compiled`, for a small function on a hot path: its machine code is copied into each caller."""
    return _declare(function, forceinline=True)


def entry_point(function: Callable[..., Any]) -> int:
    """The address at which `pointers.call` reaches a compiled function."""
    result = cast(_Declared, function).build()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def is_ready(function: Callable[..., Any]) -> bool:
    """Whether the function can run without being compiled first."""
    dispatcher = cast(_Declared, function)
    return bool(dispatcher.overloads) or dispatcher._cache.read() is not None
