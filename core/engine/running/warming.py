"""Compile before the first game, or ahead of time. Run as a program, this is the server's background compiler."""

import os
import sys
from collections.abc import Iterable, Iterator
from statistics import fmean

import psutil

import core.engine.running.sums  # noqa: F401  # declares the last of the engine's compiled functions
from core.engine.contract.bots import Bot, choose_bot, members
from core.engine.contract.design import Design
from core.engine.contract.game import Game, game_in
from core.engine.machine.ahead import ENGINE, hurry, next_wanted, pending_package
from core.engine.machine.compiled import EntryPoint, addressed, entered, python_entries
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
    """For a simulation."""
    return [*python_entries(_SUMS), entered(play_games), *_playing(design)]


def share_compiled(design: Design) -> float:
    """How much of what the design's simulations need is ready, from 0 to 1."""
    return fmean(entry.is_ready() for entry in _needed(design))


def is_on_its_way(design: Design) -> bool:
    """Whether a simulation would have to wait for the background compiler."""
    module = design.game.module
    return bool(pending_package(module)) and share_compiled(design) < 1 and hurry(module)


def _compile(entries: Iterable[EntryPoint]) -> None:
    for entry in entries:
        if not entry.is_ready():
            entry.load()


def load(design: Design) -> None:
    """Compile or load just what a run needs. Done in the pool, that would hold up other people's games."""
    for entry in _needed(design):
        entry.load()


def _entries(game: Game | None) -> Iterator[EntryPoint]:
    """All of a game's entry points, or the engine's, with those that a first visit needs first."""
    if game is None:
        yield from (*python_entries(*_LOOPS), *python_entries(ENGINE), *_deciders((RANDOM, LEARNER, SEARCH)))
        return
    yield from (*_needed(Design.of(game)), *map(addressed, called_by_address(game).values()))
    yield from (*python_entries(*_LOOPS), *_learning(game), *_deciders(bot for bot in game.bots if bot.learns))
    yield from _deciders(game.bots)
    if game.load_studies:
        game.load_studies()  # importing them declares their compiled functions
    yield from python_entries(ENGINE, game.module)


def compile_everything(game: Game) -> None:
    """The engine, the rules, every bot, and each other compiled function that Python code calls."""
    _compile([*_entries(None), *_entries(game)])


def _is_crowding_the_server() -> bool:
    used: int = psutil.Process().memory_info().rss
    return sys.platform != "win32" and used > 0.4 * memory_limit()


def _compile_in_background(server: psutil.Process, packages: list[str]) -> None:
    def entries(package: str) -> Iterator[EntryPoint]:
        yield from _entries(None if package == ENGINE else game_in(package))

    left = {package: entries(package) for package in packages}
    while left and server.is_running():
        package = next_wanted(list(left))
        if (entry := next(left[package], None)) is None:
            del left[package]
            print(package, flush=True)
        elif not entry.is_ready():
            entry.load()
            if _is_crowding_the_server() and entry.is_stored():  # start afresh, since numba gives no memory back
                os.execv(sys.executable, [sys.executable, "-P", "-m", __spec__.name, str(server.pid), *left])


if __name__ == "__main__":
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, 0, min(19, os.getpriority(os.PRIO_PROCESS, os.getppid()) + 5))
    # The server names itself, since one that has already died is no longer this process's parent.
    _compile_in_background(psutil.Process(int(sys.argv[1])), sys.argv[2:])
