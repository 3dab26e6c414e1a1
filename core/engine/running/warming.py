"""Compile before the first game, or ahead of time. Run as a program, this is the server's background compiler."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator

import psutil

import core.engine.running.sums  # noqa: F401  # declares the last of the engine's compiled functions
from core.engine.contract.bots import Bot, choose_bot, members
from core.engine.contract.design import Design
from core.engine.contract.game import Game, game_in
from core.engine.machine.ahead import ENGINE
from core.engine.machine.compiled import EntryPoint, addressed, loaded, python_entries
from core.engine.playing.bots import LEARNER, RANDOM, SEARCH
from core.engine.playing.loops import play_games
from core.engine.playing.practice import practise
from core.engine.playing.roster import called_by_address
from core.engine.sharing.host import memory_limit

_SUMS = "core.engine.running.sums"
_LOOPS = ("core.engine.playing.loops", _SUMS)


def _deciders(bots: Iterable[Bot]) -> list[EntryPoint]:
    return [addressed(bot.choose) for bot in bots if bot.choose]


def _learning(game: Game) -> list[EntryPoint]:
    if not (learning := game.learning):
        return []
    helpers = [choose_bot(game.bots, name) for name in (*learning.advisers, *learning.voters, game.believable_bot)]
    bots = [member.bot for choice in helpers for member in members(game.bots, choice)]
    return [*python_entries(practise.__module__), addressed(learning.observe), *_deciders(bots)]


def _playing(design: Design) -> list[EntryPoint]:
    game = design.game
    bots = [member.bot for choice in set(design.choices) for member in members(game.bots, choice)]
    entries = [*map(addressed, called_by_address(game, design.params).values()), *_deciders(bots)]
    return [*entries, *_learning(game)] if design.learns else entries


def _needed(design: Design) -> list[EntryPoint]:
    return [*python_entries(*_LOOPS), *_playing(design)]


def is_compiled(design: Design) -> bool:
    """Whether the design can be played without a wait for the compiler."""
    return all(entry.is_ready() for entry in _needed(design))


def _compile(entries: Iterable[EntryPoint]) -> None:
    for entry in entries:
        if not entry.is_ready():
            entry.load()


def compile_for(design: Design) -> None:
    _compile(_needed(design))


def load(design: Design) -> None:
    """Compile or load just what a run needs. Done in the pool, that would hold up other people's games."""
    for entry in (*python_entries(_SUMS), *_playing(design)):
        entry.load()
    loaded(play_games)


def _entries(game: Game | None) -> Iterator[EntryPoint]:
    """All of a game's entry points, or the engine's, with those that a first visit needs first."""
    if game is None:
        yield from (*python_entries(*_LOOPS), *python_entries(ENGINE), *_deciders((RANDOM, LEARNER, SEARCH)))
        return
    yield from (*_needed(Design.of(game)), *_deciders(game.bots), *map(addressed, called_by_address(game).values()))
    yield from _learning(game)
    if game.load_studies:
        game.load_studies()  # importing them declares their compiled functions
    yield from python_entries(ENGINE, game.module)


def compile_everything(game: Game) -> None:
    """The engine, the rules, every bot, and each other compiled function that Python code calls."""
    _compile([*_entries(None), *_entries(game)])


def _is_crowding_the_server() -> bool:
    used: int = psutil.Process().memory_info().rss
    return sys.platform != "win32" and used > 0.4 * memory_limit()


def _compile_in_background(packages: list[str]) -> None:
    wanted: dict[str, None] = {}  # in the order of asking

    def listen() -> None:
        for line in sys.stdin:
            wanted[line.strip()] = None
        os._exit(0)  # the server has gone

    def entries(package: str) -> Iterator[EntryPoint]:
        yield from _entries(None if package == ENGINE else game_in(package))

    threading.Thread(target=listen, daemon=True).start()
    left = {package: entries(package) for package in packages}
    while left:
        package = next(each for each in (*wanted, *left) if each in left)
        if (entry := next(left[package], None)) is None:
            del left[package]
            print(package, flush=True)
        elif not entry.is_ready():
            entry.load()
            if _is_crowding_the_server() and entry.is_stored():  # start afresh, since numba gives no memory back
                os.execv(sys.executable, [sys.executable, "-P", "-m", __spec__.name, *left])
    os._exit(0)  # without waiting for the input to be closed


if __name__ == "__main__":
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, 0, min(19, os.getpriority(os.PRIO_PROCESS, os.getppid()) + 5))
    _compile_in_background(sys.argv[1:])
