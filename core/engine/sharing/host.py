"""How much of this machine is ours. In a container that is its quota, which the operating system does not report."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from core.errors import whole_number

MAX_THREADS = 256
MB = 2**20
CGROUPS, MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def _quotas(*files: str) -> Iterator[list[int]]:
    """The numbers in these files, for our control group and for each above it that sets them."""
    groups = {Path("/")}
    with suppress(OSError):
        groups |= {Path(line.split(":", 2)[2]) for line in MEMBERSHIP.read_text().splitlines()}
    for group in {each for own in groups for each in (own, *own.parents)}:
        with suppress(OSError, ValueError):  # no such file, or "max"
            paths = (CGROUPS / Path(file).parent / group.relative_to("/") / Path(file).name for file in files)
            numbers = [int(word) for path in paths for word in path.read_text().split()]
            if numbers and min(numbers) > 0:
                yield numbers


@cache
def cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = (*_quotas("cpu.max"), *_quotas("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))
    usual = min(available, MAX_THREADS, *(math.ceil(quota / period) for quota, period in quotas))
    return whole_number("PLAYBENCH_THREADS", os.environ.get("PLAYBENCH_THREADS", usual), 1, MAX_THREADS)


@cache
def _memory_quota() -> int:
    quotas = (*_quotas("memory.max"), *_quotas("memory/memory.limit_in_bytes"))
    return int(min([psutil.virtual_memory().total, *(most for (most,) in quotas)]))


def memory_limit() -> int:
    """In bytes."""
    told = os.environ.get("PLAYBENCH_MEMORY_MB")
    return _memory_quota() if told is None else whole_number("PLAYBENCH_MEMORY_MB", told, 1, 10**9) * MB
