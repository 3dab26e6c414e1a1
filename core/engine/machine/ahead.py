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

_pending: dict[str, subprocess.Popen[str]] = {}  # each package still to be compiled, and the compiler


def cache_folders() -> list[Path]:
    """Code is read from any of these, and written to the first that takes it."""
    usual = os.environ.get("PLAYBENCH_CACHE_DIR") or user_cache_path("playbench")
    return [Path(folder) for folder in (usual, os.environ.get(SPARE)) if folder]


def _follow(compiler: subprocess.Popen[str]) -> None:
    for line in compiler.stdout or ():
        _pending.pop(line.strip(), None)
    _pending.clear()  # if it failed, whoever needs the code compiles it, and meets the error
    compiler.wait()


@contextmanager
def compiling(games: Sequence[str]) -> Iterator[None]:
    """Compile the engine and these games, named by their packages, while the block runs."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as spare:
        os.environ[SPARE] = spare
        path = os.pathsep.join([str(Path(core.__file__).parents[1]), *sys.path])
        compiler = subprocess.Popen(
            [sys.executable, "-P", "-m", "core.engine.running.warming", ENGINE, *games],
            env=os.environ | {"PYTHONPATH": path, "TMPDIR": spare},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        _pending.update(dict.fromkeys((ENGINE, *games), compiler))
        threading.Thread(target=_follow, args=(compiler,), name="playbench-compiler", daemon=True).start()
        try:
            yield
        finally:
            compiler.kill()


def processes() -> set[int]:
    """The compiler's, while it has work left."""
    return {compiler.pid for compiler in list(_pending.values())}


def hurry(module: str) -> bool:
    """Move a module's package up the compiler's list, and say whether it is still on it."""
    for package in list(_pending):
        if f"{module}.".startswith(f"{package}."):
            with suppress(OSError):  # it has been asked for already
                Path(os.environ[SPARE], package).touch(exist_ok=False)
            return True
    return False


def next_wanted(packages: Sequence[str]) -> str:
    """For the compiler: the one that was asked for first, or else the first."""
    asked = [file for package in packages if (file := Path(os.environ[SPARE], package)).exists()]
    return min(asked, key=lambda file: file.stat().st_mtime_ns).name if asked else packages[0]


def wait_for(module: str, ready: Callable[[], bool]) -> None:
    """Wait for what the compiler is about to make, so that it is not made twice."""
    while hurry(module) and not ready():
        time.sleep(0.2)
