"""The costliest things that a visitor may ask for. Each goes on until a deadline, and returns how its tries ended."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial

import core
from benchmarks.visitor import Visitor, visiting
from core.formats.link import Scene
from core.formats.record import GameRecord

SEARCHING = "bot=search:budget=10000&games=10&eruption_threshold=150"
ENDLESS = f"{SEARCHING}&max_rounds=200&tier_lengths=30,30,30"
REFUSALS = ("The server is busy", "memory")
Try = Callable[[str, float], str]  # (the server's address, the deadline) -> how it ended


def _ending(visitor: Visitor, until: float) -> str:
    assert all(any(refusal in error for refusal in REFUSALS) for error in visitor.errors), visitor.errors
    return "refused" if visitor.errors else "finished" if time.monotonic() < until else "still going"


def _experiment(scene: Scene, name: str, address: str, until: float) -> str:
    with visiting(address, scene.design.game.name, scene) as visitor:
        visitor.press(f"run:{name}")
        while "Cancel" in visitor.widgets and time.monotonic() < until:
            visitor.idle(0.5)
        return _ending(visitor, until)


def _search_and_leave(query: str, cancel: bool, address: str, until: float) -> str:
    with visiting(address, "vesuvio", query) as visitor:
        visitor.press("run:simulate")
        visitor.idle(5)
        if "Cancel" not in visitor.widgets:
            return _ending(visitor, until)
        if cancel:
            visitor.press("Cancel")
        return "cancelled" if cancel else "abandoned"


def table_of(game: str, changes: dict[str, float], bot: str) -> Scene:
    design = core.design(game, changes)
    return Scene(design, 100, tab="play", record=GameRecord(design.seated(bot), frozenset()))


def _play_and_review(scene: Scene, address: str, until: float) -> str:
    with visiting(address, scene.design.game.name, scene) as visitor:
        for act in ("end", "review"):
            visitor.on_the_table(act=act)
            while '"working": true' in visitor.page and time.monotonic() < until:
                time.sleep(0.5)
                visitor.on_the_table(act="poll")
            assert "went wrong" not in visitor.page
            if any(refusal in visitor.page for refusal in REFUSALS):
                return "refused"
        ending = _ending(visitor, until)
        visitor.idle(until - time.monotonic())  # they stay, with the game on the table
        return ending


def heavy_visitors() -> list[tuple[str, Try]]:
    multipliers = [{"multiplier": 1.25 + number / 4} for number in range(8)]
    claims = [
        Scene(core.design("stressor", changes), 20_000, tab="experiment", section="claims") for changes in multipliers
    ]
    tired = core.design("stressor", {"tired_bonus": 2}, bots="solver")
    compared = Scene(tired.changed({"tired_bonus": 4}), 20_000, tab="experiment", section="compare", baseline=tired)
    sweep = Scene(core.design("vesuvio"), 10_000_000, tab="experiment", section="sweep")
    searchers = table_of("vesuvio", {"eruption_threshold": 150}, "search:budget=10000")
    solvers = [table_of("stressor", changes, "solver") for changes in multipliers]
    return [
        ("search, cancelled", partial(_search_and_leave, SEARCHING, True)),
        ("endless search, tab closed", partial(_search_and_leave, ENDLESS, False)),
        ("search, played to the end", partial(_play_and_review, searchers)),
        ("a large sweep", partial(_experiment, sweep, "sweep")),
        ("two solvers compared", partial(_experiment, compared, "compare")),
        *(("solver at a table, then the review", partial(_play_and_review, scene)) for scene in solvers),
        *(("Stressor's claims", partial(_experiment, scene, "claims")) for scene in claims),
    ]


def keep_trying(attempt: Try, address: str, until: float) -> Counter[str]:
    endings: Counter[str] = Counter()
    while time.monotonic() < until:
        endings[attempt(address, until)] += 1
        time.sleep(3)
    return endings
