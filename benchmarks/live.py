"""A class of thirty watches a teacher step, and five tables of four play, while a designer moves a slider.

Run as `python -m benchmarks.live [ROUNDS]`. A round is a quiet spell and a busy one, of about 20 seconds each.
Exits with 1 if a target is missed.
"""

import asyncio
import json
import random
import re
import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

import core
from benchmarks.crowd import describe, slowest
from benchmarks.visitor import visiting
from core.play.games import open_room
from core.play.hall import Hall
from core.play.store import Store
from core.registry import find_game
from tests.browser.driver import Server

CLASS, WATCHERS, TABLES = "vesuvio", 30, ("vesuvio", "stressor", "worrywart", "vesuvio", "stressor")
PAUSE_SECONDS = 1, 2  # between moves at each table, which is faster than people play
MULTIPLIERS, SLIDER_PAUSE_SECONDS = [quarters / 4 for quarters in range(2, 21) if quarters != 8], 0.8
MOST_SECONDS, MOST_SLOWDOWN = 1.0, 2.0


class Phone:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.serial = socket, 0
        self.page: dict[str, Any] = {}

    async def hear(self, until: Callable[[dict[str, Any]], object]) -> None:
        while not (self.page and until(self.page)):
            heard = json.loads(await asyncio.wait_for(self.socket.recv(), 600))
            self.page = heard if heard and "html" in heard else self.page

    async def send(self, act: str, value: int | None = None, **typed: str) -> None:
        self.serial += 1
        where = {"game": self.page["game"], "position": self.page["position"]}
        await self.socket.send(json.dumps({"act": act, "value": value, "serial": self.serial, "typed": typed} | where))
        await self.hear(lambda page: page["answered"] == self.serial)


async def gather_round(stack: AsyncExitStack, url: str, hall: Hall, game: str, way: str, guests: int) -> list[Phone]:
    """The host, and then the guests, at a table whose game has begun."""
    (room, host), phones = open_room(design := core.design(game)), []
    hall.admit(room, design)
    code, token = room.code, host.token
    for number in range(1 + guests):
        socket = await stack.enter_async_context(connect(f"ws{url[4:]}/live/socket", proxy=None, max_queue=None))
        hello = {"code": code, "token": secrets.token_hex(20) if number else token, "base": f"{url}/live/"}
        await socket.send(json.dumps(hello))
        phones.append(phone := Phone(socket))
        await phone.hear(bool)
        if number:
            await phone.send(way, me=f"Guest {number}")
        else:
            await phone.send("stand")
    await phones[0].send("deal")
    await asyncio.gather(*(phone.hear(lambda page: "eyes" in page) for phone in phones))
    return phones


async def play(phones: list[Phone], enough: Callable[[], bool], dice: random.Random) -> list[float]:
    """The time from each move's being sent to its reaching the last device."""
    host, waits = phones[0], []
    while not enough():
        await asyncio.sleep(dice.uniform(*PAUSE_SECONDS))
        mover, before = next((phone for phone in phones if phone.page["yours"]), host), host.page["position"]
        offered = re.findall(r'data-act="move" data-value="(\d+)"', mover.page["html"])
        began = time.monotonic()
        if "Game over" in host.page["html"]:
            await host.send("start")
        else:
            await mover.send(*("move", int(dice.choice(offered[:2]))) if offered else ("step",))
        await asyncio.gather(*(phone.hear(lambda page: page["position"] != before) for phone in phones))  # noqa: B023
        waits.append(time.monotonic() - began)
    return waits


def slide(url: str, seed: int) -> list[float]:
    """Every spell has the same values and a seed of its own, so that no result comes from the cache."""
    waits = []
    with visiting(f"ws{url[4:]}/_stcore/stream", "stressor", f"seed={seed}") as designer:
        for value in MULTIPLIERS:
            designer.idle(SLIDER_PAUSE_SECONDS)
            began = time.monotonic()
            page = designer.change("side:multiplier", double_array_value={"data": [value]})
            waits.append(time.monotonic() - began)
            assert f"multiplier {value:g} " in page and f"Seed {seed}, with" in page and "smaller sample" not in page
    return waits


async def measure(server: Server, hall: Hall, rounds: int) -> bool:
    dice, seeds = random.Random(0), count(1)
    quiet, busy, moves = list[float](), list[float](), list[float]()

    def spell() -> asyncio.Task[list[float]]:
        return asyncio.create_task(asyncio.to_thread(slide, server.url, next(seeds)))

    async with AsyncExitStack() as stack:
        tables = [await gather_round(stack, server.url, hall, CLASS, "watch", WATCHERS)]
        tables += [await gather_round(stack, server.url, hall, game, "join", 4) for game in TABLES]
        await spell()  # to warm up
        for _ in range(rounds):
            quiet += await spell()
            sliding = spell()
            for waits in await asyncio.gather(*(play(phones, sliding.done, dice) for phones in tables)):
                moves += waits
            busy += await sliding
        memory = psutil.Process(server.process.pid).memory_info().rss / 2**20

    describe(f"Moves, until everyone has them (target: 95% within {MOST_SECONDS:g} s)", moves)
    describe("Sliders in quiet", quiet)
    describe("Sliders beside the tables", busy)
    slowdowns = [summary(busy) / summary(quiet) for summary in (median, slowest)]
    print(f"  {slowdowns[0]:.2f}x their quiet median, {slowdowns[1]:.2f}x at 95% (target {MOST_SLOWDOWN:g}x)")
    clean = "Traceback" not in server.log
    print(f"Memory at the end: {memory:.0f} MB" if clean else server.log)
    return slowest(moves) <= MOST_SECONDS and max(slowdowns) <= MOST_SLOWDOWN and clean


def main(rounds: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, Server(env={"PLAYBENCH_DATA_DIR": folder}) as server:
        return asyncio.run(
            measure(
                server, Hall(Store(Path(folder, "tables.sqlite3")), lambda record: find_game(record["game"])), rounds
            )
        )


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 3))
