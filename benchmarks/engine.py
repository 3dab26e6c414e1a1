"""The engine beside OpenSpiel, and how it scales. Each ratio comes from measurements taken turn about."""

import json
import platform
import resource
import subprocess
import sys
import time
from statistics import median
from typing import Any

import pyspiel

import core
from core.engine.sharing.host import cores

ROUNDS = 7
PEER_GAMES = {"pig": 4000, "crazy_eights": 1500, "hearts": 1500}
SUBJECTS = (("stressor", "eager", 20_000, 5), ("vesuvio", "plodder", 25_000, 3), ("vesuvio", "prospector", 6_000, 1))


def peer_rates(name: str) -> tuple[float, float]:
    """Random playouts inside C++: players' decisions a second, and all steps a second, chance included."""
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


def alone(*arguments: str) -> None:
    """One measurement in a process of its own, so that its peak memory is its own."""
    subprocess.run([sys.executable, "-m", "benchmarks.engine", *arguments], check=True)


def measure_alone(what: str) -> None:
    core.solve(core.design("stressor", {"turns": 1}))
    began = time.perf_counter()
    if what == "solve":
        core.solve("stressor")
    else:
        played("stressor", (), 10_000_000, 2)
    seconds, peak = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    label = {"solve": "solving Stressor (targets 2 s, 300 MB)", "memory": "ten million games (target 500 MB)"}[what]
    print(f"{label}: {seconds:.1f} s, and the whole process peaks at {peak:.0f} MB")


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


if __name__ == "__main__":
    if sys.argv[1:]:
        measure_alone(sys.argv[1])
    else:
        print(json.dumps({"machine": platform.machine(), "cores": cores(), "python": platform.python_version()}))
        alone("solve")  # first, because a child starts with its parent's peak
        alone("memory")
        against_the_peer()
        scaling()
        coach()
