"""A bad line between the browser and a server on loopback: it is slow, and it can go dead or be cut."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

HOST = "127.0.0.1"
SESSION_SECONDS = 1
#: The environment of a server that forgets a session soon after its line is cut.
EXPIRING = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS)}


class Line:
    """Browse `url` in place of the server's. `delay` is in seconds each way, and may be changed at any time."""

    def __init__(self, port: int, delay: float = 0.15) -> None:
        self.upstream, self.delay = port, delay
        self._state = "up"
        self._writers: set[asyncio.StreamWriter] = set()
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    async def _serve(self) -> None:
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, HOST, 0)
        self.url = f"http://{HOST}:{listener.sockets[0].getsockname()[1]}"
        self._ready.set()
        await self._done.wait()
        listener.close()
        self._drop()

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        queue: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def take() -> None:
            with suppress(OSError):
                while data := await source.read(1 << 18):
                    if self._state == "up":
                        queue.put_nowait((self._loop.time() + self.delay, data))
            queue.put_nowait((0, b""))

        taking = asyncio.create_task(take())
        while (item := await queue.get())[1] and not sink.is_closing():
            await asyncio.sleep(item[0] - self._loop.time())
            sink.write(item[1])
        taking.cancel()
        sink.close()
        self._writers.discard(sink)

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if self._state == "up":
                far_reader, far_writer = await asyncio.open_connection(HOST, self.upstream)
                self._writers |= {writer, far_writer}
                await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        writer.close()

    def _drop(self) -> None:
        for writer in list(self._writers):
            writer.transport.abort()

    def go_dead(self) -> None:
        """Lose all that is sent, and tell neither end, as when a phone is locked. A cut must follow."""
        self._state = "dead"

    @contextmanager
    def cut(self) -> Iterator[None]:
        """Break every connection, and refuse new ones until the block ends."""
        self._state = "cut"
        self._loop.call_soon_threadsafe(self._drop)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(setattr, self, "_state", "up")

    def __enter__(self) -> Self:
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()
