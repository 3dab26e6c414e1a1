"""`@compiled`: turn an annotated function into machine code when it is first needed.

The annotations are the function's numba signature, so a `2` passed for `2.0`, or an int32 for an int64, is converted.
Compiled code releases the GIL, and works in records and arrays that it is given.

Other compiled code links a function in. Python, and the shared loops that know only its address, each reach it through
an entry point, and entry points are what the disk cache keeps.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba import types
from numba.extending import overload, typeof_impl
from numpy.typing import NDArray

from core.engine.machine import ahead, cache, interpreting, linking
from core.engine.machine.fingerprints import fingerprint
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


@lru_cache(maxsize=1024)
def _numba_type(hint: Any) -> Any:
    """None for a hint that stands for many types, such as any event."""
    return numba.from_dtype(hint.layout) if isinstance(hint, type) and issubclass(hint, Record) else _TYPES.get(hint)


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """The compiler makes millions of objects, and the collector would spend a tenth of the wait looking at them."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class _Compiled:
    def __init__(self, function: Any, inline: bool) -> None:
        update_wrapper(self, function)
        self.function, self.inline, self.vectors = function, inline, False
        self.hints = get_type_hints(function)
        self.arguments = {name: _numba_type(hint) for name, hint in self.hints.items()}
        self.returns = self.arguments.pop("return")
        self.from_python, self.by_address = EntryPoint(self, by_address=False), EntryPoint(self, by_address=True)
        # With a default or a general hint there is no one signature, so a copy is compiled for each kind of call.
        self.general = bool(function.__defaults__) or None in (self.returns, *self.arguments.values())
        if self.general:
            overload(self, jit_options=self._options, strict=False)(lambda *_, **__: self.renamed)

    @property
    def _options(self) -> dict[str, Any]:
        return linking.numba_options(entry=False, vectors=self.vectors) | {"forceinline": self.inline}

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint((self.function, self.inline, self.vectors, self.returns, *self.arguments.values()))

    @cached_property
    def renamed(self) -> Any:
        """Machine code is linked by name, and what several processes compiled may meet in one."""
        plain = self.function
        copy = FunctionType(plain.__code__, plain.__globals__, plain.__name__, plain.__defaults__, plain.__closure__)
        copy.__qualname__ = f"{plain.__name__}_{self.fingerprint}"
        return copy

    @cached_property
    def linked(self) -> Any:
        return numba.njit(self.returns(*self.arguments.values()), **self._options)(self.renamed)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if interpreting.thread.interpreting:
            return self.function(*arguments, **named)
        return self.from_python.at_once()(*arguments)


def _typeof(function: _Compiled, context: Any) -> Any:
    """numba asks this when it meets the function in another, which is the moment to compile it."""
    return None if function.general else numba.typeof(function.linked)


typeof_impl.register(_Compiled)(_typeof)


class EntryPoint:
    """A way into a compiled function: a wrapper of two lines, in a source file of its own for numba to cache beside.

    By address it is a C function, which gives its answer through a last argument: see `pointers.call`.
    """

    def __init__(self, target: _Compiled, by_address: bool) -> None:
        self._target, self._by_address = target, by_address
        self._loaded: Any = None
        self._ready = interpreting.ALWAYS

    def _source(self, name: str) -> str:
        arguments = ", ".join(self._target.arguments)
        called = f"function({arguments})"
        if not self._by_address:
            return f"def {name}({arguments}):\n    return {called}\n"
        body = f"{called}; reply[0] = 0" if self._target.returns == types.none else f"reply[0] = {called}"
        return f"def {name}({arguments}, reply):\n    {body}\n"

    def _build(self, source: Any, name: str) -> Any:
        target = self._target
        namespace = {"__name__": __name__, "function": target}
        exec(compile(source.read_text(), source, "exec"), namespace)
        options = linking.numba_options(entry=True)
        with _collecting_seldom():
            if self._by_address:
                signature = types.void(*target.arguments.values(), types.CPointer(types.int64))
                return numba.cfunc(signature, cache=True, **options)(namespace[name])
            signature = target.returns(*target.arguments.values())
            return numba.njit(signature, cache=True, nogil=True, **options)(namespace[name])

    @cached_property
    def _key(self) -> str:
        return fingerprint((self._target, self._source("entry"), EntryPoint._build.__code__, *linking.RECIPE))

    @property
    def _file_name(self) -> str:
        return f"{self._target.function.__module__}.{self._target.function.__name__}.{self._key}"

    def is_stored(self) -> bool:
        return bool(cache.read(self._file_name))

    def is_ready(self) -> bool:
        """Whether it can run without being compiled first."""
        self._ready = self._ready or self._loaded is not None or self.is_stored()
        return self._ready

    @cached_property
    def interpreted(self) -> Any:
        *arguments, returns = self._target.hints.values()
        if self._by_address:
            callback = interpreting.callback(self._target.function, arguments)
            _stand_ins[callback.address] = self
            return callback
        return partial(interpreting.interpret, self._target.function, returns)

    def at_once(self) -> Any:
        """Plain Python stands in for code that the background compiler has yet to make."""
        if not self.is_ready() and ahead.hurry(self._target.function.__module__):
            return self.interpreted
        return self.load()

    def load(self) -> Any:
        if interpreting.ALWAYS:
            return self.interpreted
        if self._loaded is None:
            ahead.wait_for(self._target.function.__module__, self.is_ready)
            name = f"{self._target.function.__name__}_{self._key}"
            with cache.cached_source(self._file_name, self._source(name)) as source:
                self._loaded = self._loaded or self._build(source, name)
        return self._loaded


_declared_for_python: list[_Compiled] = []
_stand_ins: dict[int, EntryPoint] = {}  # by the address of their plain Python


def compiled(function: F) -> F:
    return cast(F, _Compiled(function, inline=False))


def inlined(function: F) -> F:
    """Like `compiled`, for a small function on a hot path: its machine code is copied into each caller."""
    return cast(F, _Compiled(function, inline=True))


def called_from_python(function: F) -> F:
    """Like `inlined`, and marks the function as one whose entry point for Python is compiled ahead of time."""
    _declared_for_python.append(declared := _Compiled(function, inline=True))
    return cast(F, declared)


def vectorised(function: F) -> F:
    """Let a compiled function's loops use vector instructions. These only slow a loop over a few seats or cards."""
    cast(_Compiled, function).vectors = True
    return function


def python_entries(*packages: str) -> list[EntryPoint]:
    return [each.from_python for each in _declared_for_python if each.function.__module__.startswith(packages)]


def loaded(function: F) -> F:
    """The function as machine code, for long work. Called directly, it may run as Python until it is compiled."""
    return cast(F, entered(function).load())


def entered(function: Callable[..., Any]) -> EntryPoint:
    return cast(_Compiled, function).from_python


def addressed(function: Callable[..., Any]) -> EntryPoint:
    return cast(_Compiled, function).by_address


def address_to_call(function: Callable[..., Any], wait: bool = True) -> int:
    """Where `pointers.call` reaches a compiled function. Without a wait for the compiler, that may be its Python."""
    entry = addressed(function)
    return int((entry.load() if wait else entry.at_once()).address)


def as_machine_code(address: int) -> int:
    """The address to use in place of one that was had without waiting."""
    return int(_stand_ins[address].load().address) if address in _stand_ins else address
