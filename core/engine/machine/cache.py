"""Compiled functions on disk.

numba's own cache goes stale when a callee in another file changes, ignores bounds checking, and trusts a damaged
file. This one keeps a file for each function, sealed with a hash of its content and of every source it imports.
Anything that does not match is compiled again, and a folder that cannot be written only costs time.
"""

import ast
import contextlib
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path


@cache
def _source(module: str) -> tuple[bytes, frozenset[str]]:
    """A module's text, and the modules of this project that it imports from."""
    text = Path(str(sys.modules[module].__file__)).read_bytes()
    names: set[str] = set()
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    ours = ("core", module.partition(".")[0])
    return text, frozenset(name for name in names if name in sys.modules and name.partition(".")[0] in ours)


@cache
def _sources_hash(module: str) -> bytes:
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += _source(name)[1]
    return hashlib.sha256(b"\0".join(_source(name)[0] for name in sorted(found))).digest()


class DiskCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], target: Any) -> None:
        self._function, self._target = function, target

    @property
    def path(self) -> Path:
        machine = self._target.codegen().magic_tuple()
        build = (__file__, sys.version, numba.__version__, np.__version__, machine, bool(numba.config.BOUNDSCHECK))
        root = Path(os.environ.get("PLAYBENCH_CACHE_DIR") or user_cache_path("playbench"))
        folder = hashlib.sha256(repr(build).encode()).hexdigest()[:16]
        return root / folder / f"{self._function.__module__}.{self._function.__name__}"

    def _seal(self, payload: bytes) -> bytes:
        return hashlib.sha256(_sources_hash(self._function.__module__) + payload).digest()

    def read(self) -> bytes | None:
        """The stored code, if it is whole and current."""
        try:
            stored = self.path.read_bytes()
        except OSError:
            return None
        return stored[32:] if stored[:32] == self._seal(stored[32:]) else None

    def load_overload(self, signature: Any, target: Any) -> Any:
        payload = self.read()
        if payload is None:
            return None
        return CompileResult._rebuild(target, *pickle.loads(payload))

    def save_overload(self, signature: Any, result: Any) -> None:
        payload, path = dumps(result._reduce()), self.path
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(uuid.uuid4().hex)
            draft.write_bytes(self._seal(payload) + payload)
            draft.replace(path)
