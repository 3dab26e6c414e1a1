"""The server's background compiler: a process of its own, which fills the disk cache and then leaves.

In a thread it would hold the GIL against every page, and keep its memory for good. A file in a scratch folder tells it
which package a visitor is waiting for: on Windows, a thread that waits on its input can hang an import. It says on its
output which packages it has finished. This module does not import numba.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

import core

ENGINE = "core.engine"
SPARE = "PLAYBENCH_SPARE_CACHE_DIR"  # through which the two share code that the usual folder will not take

REST_SECONDS = 10  # before it starts unasked. Even with nothing to compile, it would slow the first page by a fifth

_pending: set[str] = set()  # the packages still to be compiled
_running: list[subprocess.Popen[str]] = []
_asked, _starting = threading.Event(), threading.Lock()


def cache_folders() -> list[Path]:
    """Code is read from any of these, and written to the first that takes it."""
    usual = os.environ.get("PLAYBENCH_CACHE_DIR") or user_cache_path("playbench")
    return [Path(folder) for folder in (usual, os.environ.get(SPARE)) if folder]


def _compile(packages: Sequence[str], spare: str) -> None:
    _asked.wait(REST_SECONDS)
    path = os.pathsep.join([str(Path(core.__file__).parents[1]), *sys.path])
    try:
        with _starting:
            if not _pending:  # the server has stopped
                return
            compiler = subprocess.Popen(
                [sys.executable, "-P", "-m", "core.engine.running.warming", str(os.getpid()), *packages],
                env=os.environ | {"PYTHONPATH": path, "TMPDIR": spare},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            _running.append(compiler)
        with compiler:
            for line in compiler.stdout or ():
                _pending.discard(line.strip())
    finally:
        _pending.clear()  # if it failed, whoever needs the code compiles it, and meets the error
        _running.clear()


@contextmanager
def compiling(games: Sequence[str]) -> Iterator[None]:
    """Compile the engine and these games, named by their packages, while the block runs."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as spare:
        os.environ[SPARE] = spare
        _pending.update(packages := (ENGINE, *games))
        threading.Thread(target=_compile, args=(packages, spare), name="playbench-compiler", daemon=True).start()
        try:
            yield
        finally:
            with _starting:
                _pending.clear()
                for compiler in _running:
                    compiler.kill()


def processes() -> set[int]:
    """The compiler's, while it has work left."""
    return {compiler.pid for compiler in list(_running)}


def pending_package(module: str) -> str | None:
    """The module's package, if the compiler has yet to finish it."""
    return next((package for package in list(_pending) if f"{module}.".startswith(f"{package}.")), None)


def hurry(module: str) -> bool:
    """For code that is missing: move its package up the compiler's list, and say whether it is still on it."""
    if package := pending_package(module):
        with suppress(OSError):  # it has been asked for already
            Path(os.environ[SPARE], package).touch(exist_ok=False)
        _asked.set()
    return bool(package)


def next_wanted(packages: Sequence[str]) -> str:
    """For the compiler: the one that was asked for first, or else the first."""
    asked = [file for package in packages if (file := Path(os.environ[SPARE], package)).exists()]
    return min(asked, key=lambda file: file.stat().st_mtime_ns).name if asked else packages[0]


def wait_for(module: str, ready: Callable[[], bool]) -> None:
    """Wait for what the compiler is about to make, so that it is not made twice."""
    while not ready() and hurry(module):
        time.sleep(0.2)
