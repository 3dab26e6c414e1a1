"""The engine beside OpenSpiel and C, and how it scales. Each ratio comes from measurements taken turn about."""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import core
from core.engine.sharing.host import cores

ROUNDS, C_GAMES = 7, 100_000
PEER_GAMES = {"pig": 4000, "crazy_eights": 1500, "hearts": 1500}
SUBJECTS = (("stressor", "eager", 20_000, 5), ("vesuvio", "plodder", 25_000, 3), ("vesuvio", "prospector", 6_000, 1))
FIVE_CLAUSES = {
    "stressor": ("pass-a-worry", "first-asleep", "face-card-powers"),
    "vesuvio": ("late-seat-ap", "lava-by-die", "first-out-bonus", "dead-keep-half", "set-bonus"),
}
_LADEN, _IN_RED = {"fact": "stones", "test": "at_least", "value": 4}, {"fact": "tier", "among": ["red"]}
BUSY_CLAUSES = [  # each is asked at every step, dig or turn, and three make the bots plan their routes again
    {"name": "Heavy", "number": "step_cost", "change": "more", "conditions": [_LADEN]},
    {"name": "Stumble", "when": "steps", "effect": "drop_random", "chance": 5},
    {"name": "Catch up", "when": "turn_starts", "effect": "gain_ap", "conditions": [{"fact": "trailing"}]},
    {"name": "Soft rock", "number": "dig_cost", "change": "less", "conditions": [_IN_RED]},
    {"name": "Cave-in", "when": "digs", "effect": "make_dirt", "chance": 20},
]


def peer_rates(name: str) -> tuple[float, float]:
    """Random playouts inside C++: players' decisions a second, and all steps a second, chance included."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]
    states = [game.new_initial_state() for _ in range(PEER_GAMES[name])]
    began = time.perf_counter()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = time.perf_counter() - began
    steps = [step.player for state in states for step in state.full_history()]
    return sum(player >= 0 for player in steps) / seconds, len(steps) / seconds


def played(game: str, bots: Any, games: int | None, threads: int) -> Any:
    return core.simulate(core.design(game, bots=bots), games=games, threads=threads)


def against_the_peer() -> None:
    peers = {name: median(peer_rates(name)[0] for _ in range(3)) for name in PEER_GAMES}
    best = max(peers, key=peers.__getitem__)
    print(
        f"The peer's best is {best}:",
        ", ".join(f"{name} {rate / 1e6:.1f}M decisions/s" for name, rate in peers.items()),
    )
    for game, bot, games, target in SUBJECTS:
        pairs = [(played(game, bot, games, 1), peer_rates(best)) for _ in range(ROUNDS)]
        rates = [(ours.decisions / ours.seconds, theirs) for ours, theirs in pairs]
        by_decisions, by_steps = (median(ours / theirs[way] for ours, theirs in rates) for way in (0, 1))
        print(
            f"{game} {bot}: {median(ours for ours, _ in rates) / 1e6:.1f}M decisions/s, {by_decisions:.2f}x the peer "
            f"(target {target}x); {by_steps:.2f}x if the peer's chance steps count as decisions"
        )


def against_c() -> None:
    """Stressor's `eager` beside `stressor.c`, which plays the same games by hand. Both are timed by the CPU."""
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "stressor"), Path(__file__).with_name("stressor.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-lm", "-o", program], check=True)
        played("stressor", "eager", 10, 1)
        pairs = []
        for _ in range(ROUNDS):
            theirs = json.loads(subprocess.check_output([program, f"games={C_GAMES}"]))
            began = time.process_time()
            ours = played("stressor", "eager", C_GAMES, 1)
            pairs.append((C_GAMES / (time.process_time() - began), theirs["games_per_s"]))
    assert abs(ours.metrics["score_mean"].value - theirs["score_mean"]) < 0.05
    print(
        f"stressor eager: {median(ours for ours, _ in pairs):,.0f} games/s on one core, "
        f"{median(ours / theirs for ours, theirs in pairs):.2f}x stressor.c (target 0.8x)"
    )


def with_clauses() -> None:
    """Five house rules beside none. They change a game's length, so decisions are what is timed."""

    def rate(design: Any) -> float:
        found = core.simulate(design, games=10_000, threads=1)
        return found.decisions / found.seconds

    for what, ruled, bots in (
        ("stressor, five ready-made", core.design("stressor", ideas=FIVE_CLAUSES["stressor"]), ("eager", "mixed")),
        ("vesuvio, five ready-made", core.design("vesuvio", ideas=FIVE_CLAUSES["vesuvio"]), ("prospector", "mixed")),
        ("vesuvio, five busy", core.design("vesuvio", {"clauses": BUSY_CLAUSES}), ("prospector", "mixed")),
    ):
        for bot in bots:
            plain = core.design(ruled.game.name, bots=bot)
            ratio = median(rate(ruled.seated(bot)) / rate(plain) for _ in range(ROUNDS))
            print(f"{what} clauses, {bot}: {ratio:.2f}x the speed (target 0.5x)", flush=True)


def scaling() -> None:
    for game in ("stressor", "vesuvio", "worrywart"):
        usual = played(game, (), None, 2).games
        runs = [
            [
                played(game, (), games, threads).seconds
                for games, threads in ((usual, 2), (10 * usual, 2), (10 * usual, 1))
            ]
            for _ in range(ROUNDS)
        ]
        print(
            f"{game}: {usual:,} games in {median(run[0] for run in runs):.2f} s (target about 0.2); "
            f"ten times the games take {median(run[1] / run[0] for run in runs):.1f}x (target at most 11x); "
            f"two threads give {median(run[2] / run[1] for run in runs):.2f}x one (target 1.7x)"
        )
    table = ["search", *["prospector"] * 3]
    rates = [100 / played("vesuvio", table[seat:] + table[:seat], 100, 2).seconds for seat in range(4)]
    print(f"search among three prospectors: {median(rates):.0f} games/s on two threads (target 20)")


def peak_of(what: str, *command: str) -> None:
    """Time a command and read its peak memory. A child starts with its parent's, so a small process starts it."""
    began = time.perf_counter()
    peak = "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    script = f"import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); {peak}"
    *said, kilobytes = subprocess.check_output([sys.executable, "-c", script, sys.executable, *command]).splitlines()
    seconds = float(said[-1]) if "-c" in command else time.perf_counter() - began
    print(f"{what}: {seconds:.1f} s, and the whole process peaks at {int(kilobytes) / 1024:.0f} MB", flush=True)


def _timed(call: str) -> tuple[str, str]:
    ready = "import core, time; core.solve(core.design('stressor', {'turns': 1}))"
    return "-c", f"{ready}; began = time.perf_counter(); core.{call}; print(time.perf_counter() - began)"


def solving() -> None:
    peak_of("solving Stressor (targets 2 s, 300 MB)", *_timed("solve('stressor')"))


def memory() -> None:
    peak_of("ten million games (target 500 MB)", *_timed("simulate('stressor', games=10_000_000, threads=2)"))
    export = "-m", "core.cli", "export", "stressor", "games", "--games=1000000", "-o", os.devnull
    peak_of("exporting a million games (target 400 MB)", *export)


def coach() -> None:
    from core.analysis.coach import Coach
    from core.engine.playing.match import Match

    for game in ("stressor", "vesuvio"):
        design, times = core.design(game), []
        whole = Match(design).finish().moves
        for position in (0, *range(0, len(whole), len(whole) // 8)):
            began = time.perf_counter()
            Coach(design).advise(Match(design).replay(whole[:position]))
            times.append(time.perf_counter() - began)
        print(f"{game} coach, once ready: {median(times[1:]):.2f} s, at worst {max(times[1:]):.2f} s (target 1 s)")


def fitting() -> None:
    """One fit on one core, and how fast it then plays."""
    from core.engine.playing.fitting import fits_of, fitted, forget_fits
    from core.engine.running.runner import warm_up

    for game, preset in (("stressor", None), ("vesuvio", None), ("vesuvio", "second-edition")):
        design = core.design(game, preset=preset, bots="learner")
        warm_up(design)
        for who, table in (("at a table", design), ("alone", design.seated(["learner", *["mixed"] * 3]))):
            forget_fits()
            times = []
            for fit in fits_of(table, 0):
                began = time.process_time()
                fitted(fit)
                times.append(time.process_time() - began)
            print(f"{game} {preset or 'written'}, one fit {who}: {median(times):.1f} CPU s (target 3 s)", flush=True)
        core.simulate(design, games=10)
        learners, mixed = (core.simulate(each, games=4000, threads=1) for each in (design, design.seated("mixed")))
        print(f"{game} {preset or 'written'}, learners: {mixed.seconds / learners.seconds:.2f}x mixed's speed")


PARTS = {
    "solve": solving,
    "memory": memory,
    "c": against_c,
    "clauses": with_clauses,
    "peer": against_the_peer,
    "scaling": scaling,
    "coach": coach,
    "fit": fitting,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or PARTS
    print(json.dumps({"machine": platform.machine(), "cores": cores(), "python": platform.python_version()}))
    for part in parts:
        PARTS[part]()
