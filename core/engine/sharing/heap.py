"""glibc keeps freed memory for later use, and a container counts it. Other C libraries return it unasked."""

import ctypes
from contextlib import suppress

LARGE = 2**20  # bytes
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h


def _tell_glibc(function: str, *arguments: int) -> None:
    with suppress(AttributeError, OSError, TypeError):
        getattr(ctypes.CDLL(None), function)(*arguments)


def give_back() -> None:
    _tell_glibc("malloc_trim", 0)


def return_memory_promptly() -> None:
    """For a server. Left alone, each thread gets a heap, and keeps up to 64 MB at its end that `give_back` misses."""
    _tell_glibc("mallopt", _M_ARENA_MAX, 1)
    _tell_glibc("mallopt", _M_MMAP_THRESHOLD, LARGE)
    _tell_glibc("mallopt", _M_TRIM_THRESHOLD, LARGE)
