"""A hash of everything that goes into a function's machine code.

It is taken from the objects that the compiler itself will read: the function's bytecode, and each global and closure
variable that it names, followed all the way down. No file is read, so it does not matter how a callee was imported or
what has happened on disk since. A kind of value that is not known here is refused, never skipped.
"""

import dis
import hashlib
import sys
from collections.abc import Iterator
from enum import Enum
from inspect import isclass, iscode, isfunction, ismodule
from types import CodeType, ModuleType
from typing import Any

import numpy as np
from numba import types

from core.engine.machine.records import Record

_LIBRARIES = sys.stdlib_module_names | {"numpy", "numba", "llvmlite"}  # their versions name the cache's folder
_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")


def fingerprint(value: Any) -> str:
    return hashlib.sha256(repr(_described(value)).encode()).hexdigest()[:32]


def _from_a_library(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or ""
    return module.partition(".")[0] in _LIBRARIES


def _described(value: Any) -> Any:
    if not isclass(value) and hasattr(value, "fingerprint"):  # a compiled function or a primitive
        return value.fingerprint
    if isinstance(value, Enum):
        return _described(type(value)), value.name
    if value is None or isinstance(value, int | float | str | bytes | np.generic | np.dtype | types.Type):
        return repr(value)
    if isinstance(value, tuple | frozenset):
        parts = [_described(part) for part in value]
        return _described(type(value)), parts if isinstance(value, tuple) else sorted(parts, key=repr)
    if isinstance(value, np.ndarray):
        return repr(value.dtype), value.shape, value.tobytes()
    if iscode(value):
        names = value.co_names, value.co_varnames, value.co_freevars, value.co_argcount, value.co_flags
        return value.co_code, value.co_exceptiontable, names, _described(value.co_consts)
    if (callable(value) or ismodule(value)) and _from_a_library(value):
        return getattr(value, "__module__", ""), value.__name__
    if isfunction(value):
        cells = (cell.cell_contents for cell in value.__closure__ or ())
        used = (_undocumented(value), value.__defaults__, *cells, *_globals_read(value.__code__, value.__globals__))
        return value.__module__, value.__qualname__, _described(used)
    if isclass(value):
        return value.__module__, value.__qualname__, _class_described(value)
    raise TypeError(f"Compiled code cannot read a {type(value).__name__}: {value!r:.60}")


def _undocumented(function: Any) -> CodeType:
    code: CodeType = function.__code__
    return code.replace(co_consts=(None, *code.co_consts[1:])) if function.__doc__ else code


def _class_described(cls: Any) -> Any:
    if issubclass(cls, Record):
        return repr(cls.layout)
    if issubclass(cls, Enum):
        return [(name, _described(member.value)) for name, member in cls.__members__.items()]
    if hasattr(cls, "_fields"):
        return cls._fields, _described(tuple(cls._field_defaults.items()))
    if issubclass(cls, Exception):
        return ()
    raise TypeError(f"Compiled code cannot use the class {cls.__name__}")


def _globals_read(code: CodeType, namespace: dict[str, Any]) -> Iterator[Any]:
    """The value of each global that the code names. For `module.name` in one of our modules, that of the name."""
    module = None
    for instruction in dis.get_instructions(code):
        if instruction.opname == "EXTENDED_ARG":
            continue
        if module is not None:
            value = getattr(module, instruction.argval) if instruction.opname in _ATTRIBUTE else module
        elif instruction.opname == "LOAD_GLOBAL":
            value = namespace.get(instruction.argval)  # None for a builtin, whose name is in the code already
        else:
            continue
        module = value if ismodule(value) and value is not module and not _from_a_library(value) else None
        if module is None:
            yield value
    for inner in filter(iscode, code.co_consts):
        yield from _globals_read(inner, namespace)
