"""Run the same chunks on a Dask cluster. Dask plays a lost worker's chunks again, and the sums do not change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from core.engine.running.runner import Work
from core.errors import InputError, quoted

CONNECT_SECONDS = 10


@contextmanager
def cluster_work(address: str, work: Work) -> Iterator[Work]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('A scheduler needs Dask. Install Playbench with its extra: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answered at {quoted(address)}.") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(f"The Dask scheduler at {quoted(address)} has no workers.")
        yield replace(work, executor=client.get_executor(pure=False), width=4 * threads, chunk_seconds=0.5, local=False)
