"""Machine code on disk: one sealed file for each entry point, named by its fingerprint.

numba writes and reads the code, with `cache=True`. Left to itself it would miss a change to a callee in another file,
ignore bounds checking and trust a damaged file. So it is only ever shown a scratch folder, which is filled from the
sealed file if that is whole. Anything else is compiled again, and a folder that cannot be written only costs time.
"""

import hashlib
import os
import pickle
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import llvmlite.binding
import numba
import numpy as np

from core.engine.machine.ahead import cache_folders

KEPT_SECONDS = 30 * 24 * 3600  # how long a function's other versions outlast a new one
_SWITCHES = ("BOUNDSCHECK", "OPT", "CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")
_one_at_a_time = threading.RLock()


@cache
def _build() -> str:
    """A name for all that shapes machine code, besides our own functions."""
    llvm = llvmlite.binding
    # Hosts give one model of CPU with different features switched off, and code that uses those would crash.
    machine = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    switches = [os.environ.get(f"NUMBA_{name}") or "0" for name in _SWITCHES]
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    return hashlib.sha256(repr((machine, versions, switches)).encode()).hexdigest()[:16]


def _seal(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(name.encode() + payload).digest()


def read(name: str) -> dict[str, bytes]:
    """numba's files for an entry point, by name. There are none unless they are whole."""
    for folder in cache_folders():
        with suppress(OSError):
            stored = (folder / _build() / name).read_bytes()
            if stored[:32] == _seal(name, stored[32:]):
                return dict(pickle.loads(stored[32:]))
    return {}


def _write(name: str, files: dict[str, bytes]) -> None:
    payload = pickle.dumps(files)
    for folder in cache_folders():
        path = folder / _build() / name
        draft = path.with_name(f"{path.stem}.{uuid.uuid4().hex}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_seal(name, payload) + payload)
            draft.replace(path)
            for other in path.parent.glob(f"{path.stem}.*"):
                if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                    other.unlink()
            return


@contextmanager
def cached_source(name: str, text: str) -> Iterator[Path]:
    """A source file with this text. What numba caches beside it is kept under `name`, which is FUNCTION.FINGERPRINT."""
    with _one_at_a_time, TemporaryDirectory() as scratch:
        source, beside, stored = Path(scratch, "entry.py"), Path(scratch, "__pycache__"), read(name)
        source.write_text(text, encoding="utf-8")
        os.utime(source, (0, 0))
        beside.mkdir()
        for file, content in stored.items():
            (beside / file).write_bytes(content)
        # NUMBA_CACHE_DIR is for other people's code. numba has no documented way to say so: test_cache.py pins this.
        elsewhere, numba.config.CACHE_DIR = numba.config.CACHE_DIR, ""
        try:
            yield source
        finally:
            numba.config.CACHE_DIR = elsewhere
        if (files := {file.name: file.read_bytes() for file in beside.iterdir()}) != stored:
            _write(name, files)
