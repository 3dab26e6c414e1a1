"""Many visitors on loopback, against a server that is told it has 690 MB. Exits with 1 on an error or a missed target.

python -m benchmarks.crowd ordinary [--visitors 100] [--seconds 120]   they move sliders and play
python -m benchmarks.crowd heavy [--seconds 120]                       three do, beside all that `heavy.py` asks for
"""

import argparse
import random
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import psutil

import core
from benchmarks.heavy import ENDLESS, heavy_visitors, keep_trying, table_of
from benchmarks.visitor import visiting
from core.formats.link import Scene
from core.registry import NAMES, find_game
from tests.browser.driver import Server

MOST_MB, NEAR_IDLE, SETTLING_SECONDS = 690, 1.25, 90
SLIDERS: dict[str, tuple[str, Sequence[float]]] = {
    "stressor": ("multiplier", [quarters / 4 for quarters in range(2, 21)]),
    "vesuvio": ("eruption_threshold", range(5, 46)),
    "worrywart": ("turns", range(5, 81)),
}
IDEAS = {"stressor": ("first-asleep",), "vesuvio": ("dead-keep-half",)}
ARRIVING_SECONDS = 20
SLID = ("slider", "glimpse")  # answered in full, or with a first look
ORDINARY = [*["slider"] * 5, "Play", *["step"] * 5, "Simulate"] * 2
Waits = list[tuple[str, float]]


def arrival(number: int, crowded: bool) -> Scene:
    """Each visitor has a seed of their own. In the crowd, some have a house rule, and so need learners."""
    game = NAMES[number % len(NAMES)]
    ideas = IDEAS.get(game, ()) if crowded and number % 2 else ()
    return Scene(core.design(game, ideas=ideas), find_game(game).default_games, 1000 + number, "simulate")


def browse(address: str, number: int, until: float, actions: Sequence[str]) -> Waits:
    """A visitor must never be shown another's seed or name."""
    dice, game, waits = random.Random(number), NAMES[number % len(NAMES)], []
    name, values = SLIDERS[game]
    time.sleep(dice.uniform(0, ARRIVING_SECONDS) * (actions is ORDINARY))
    skipped = dice.choice([0, 2, 4, 5]) * (actions is ORDINARY)  # or all would move sliders at once, then all play
    while time.monotonic() < until:  # leave and come back, so that old sessions must be let go
        with visiting(address, game, arrival(number, actions is ORDINARY)) as visitor:
            fresh = iter(dice.sample(values, len(values)))
            for action in actions[skipped:]:
                visitor.idle(dice.uniform(1, 4))
                if (began := time.monotonic()) > until:
                    break
                if action == "slider":
                    page = visitor.change(f"side:{name}", double_array_value={"data": [next(fresh)]})
                    assert set(re.findall(r"Seed (\d+), with", page)) <= {str(1000 + number)}
                    assert "Seed " in page or "A first look" in page or "You can cancel" in page
                elif action == "step":
                    page = visitor.on_the_table(act="stand_in", typed={"name:0": f"Visitor{number}x"})
                    assert set(re.findall(r"Visitor(\d+)x", page)) <= {str(number)}
                    assert f"Visitor{number}x" in page or game == "worrywart"
                else:
                    page = visitor.change("tab", string_value=action)
                assert not visitor.errors, visitor.errors
                kind = "tab" if action.istitle() else "glimpse" if "A first look" in page else action
                waits.append((kind, time.monotonic() - began))
        skipped = 0
    return waits


def slowest(waits: Sequence[float]) -> float:
    return quantiles(waits, n=20, method="inclusive")[-1]


def describe(what: str, waits: Sequence[float]) -> None:
    figures = f", median {median(waits):.2f} s, 95% within {slowest(waits):.2f} s" if len(waits) > 1 else ""
    print(f"{what}: {len(waits):,} replies{figures}", flush=True)


class Trial:
    def __init__(self, server: Server, threads: ThreadPoolExecutor) -> None:
        self.address, self.threads = server.url.replace("http", "ws") + "/_stcore/stream", threads
        self.process, self.memory = psutil.Process(server.process.pid), list[float]()
        for game in NAMES:
            with visiting(self.address, game) as visitor:
                visitor.idle(2)
                visitor.change("tab", string_value="Play")
                visitor.on_the_table(act="stand_in")

    def megabytes(self) -> float:
        self.memory.append(self.process.memory_info().rss / 2**20)
        return self.memory[-1]

    def browsing(self, visitors: range, until: float, actions: Sequence[str]) -> Waits:
        everybody = [self.threads.submit(browse, self.address, number, until, actions) for number in visitors]
        while not all(visitor.done() for visitor in everybody):
            time.sleep(0.05)
            self.megabytes()
        return [wait for visitor in everybody for wait in visitor.result()]

    def busy_a_second_later(self, after: str) -> bool:
        time.sleep(1)
        busy = self.process.cpu_percent(1)
        print(f"A second after {after}: {busy:.0f}% of a core")
        return bool(busy > 20)

    def stops(self) -> bool:
        with visiting(self.address, "vesuvio", ENDLESS) as visitor:
            visitor.press("run:simulate")
            visitor.idle(2)
        busy = self.busy_a_second_later("a tab closes on an endless game")
        with visiting(self.address, "vesuvio", table_of("vesuvio", {}, "search:budget=10000")) as visitor:
            assert '"working": true' in visitor.on_the_table(act="end")
            visitor.on_the_table(act="cancel")
            return not (self.busy_a_second_later("Cancel at a table") or busy)

    def ordinary(self, visitors: int, seconds: float) -> bool:
        waits = self.browsing(range(visitors), time.monotonic() + seconds, ORDINARY)
        describe(f"{visitors} visitors", [wait for _, wait in waits])
        for what, kinds in (("sliders (target: a median under 1 s)", SLID), ("steps", ("step",)), ("tabs", ("tab",))):
            describe(f"  {what}", [wait for kind, wait in waits if kind in kinds])
        print(f"  {sum(kind == 'glimpse' for kind, _ in waits):,} of the sliders were answered with a first look")
        return median(wait for kind, wait in waits if kind in SLID) < 1

    def heavy(self, seconds: float) -> bool:
        stops, sliding = self.stops(), ["slider"] * 15
        quiet = [wait for _, wait in self.browsing(range(3), time.monotonic() + seconds / 2, sliding)]
        describe("Sliders in quiet", quiet)
        idle, until = self.megabytes(), time.monotonic() + seconds
        trying = [
            (what, self.threads.submit(keep_trying, each, self.address, until)) for what, each in heavy_visitors()
        ]
        loud = [wait for _, wait in self.browsing(range(3, 6), until, sliding)]
        describe("Sliders beside the heavy visitors", loud)
        print(f"  {slowest(loud) / slowest(quiet):.2f}x their quiet time at the 95th percentile (target 3x)")
        endings: dict[str, Counter[str]] = defaultdict(Counter)
        for what, tries in trying:
            endings[what] += tries.result()
        for what, counts in endings.items():
            print(f"  {what}: {', '.join(f'{count} {ending}' for ending, count in counts.items())}")
        stops &= not self.busy_a_second_later("everybody has left")
        left = time.monotonic()
        while self.megabytes() > NEAR_IDLE * idle and time.monotonic() < left + SETTLING_SECONDS:
            time.sleep(1)
        print(f"Memory: {idle:.0f} MB before, and {self.memory[-1]:.0f} MB {time.monotonic() - left:.0f} s afterwards")
        return stops and slowest(loud) <= 3 * slowest(quiet) and self.memory[-1] <= NEAR_IDLE * idle


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crowd", choices=["ordinary", "heavy"])
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=120)
    asked = parser.parse_args()
    env = {"PLAYBENCH_MEMORY_MB": str(MOST_MB), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "20"}
    env["PLAYBENCH_MAX_TASKS"] = str(len(heavy_visitors()))  # or those who come late would only be turned away
    with Server(env=env) as server, ThreadPoolExecutor(asked.visitors + 30) as threads:
        trial = Trial(server, threads)
        met = trial.heavy(asked.seconds) if asked.crowd == "heavy" else trial.ordinary(asked.visitors, asked.seconds)
        clean = "Traceback" not in server.log
        print(f"Memory at its peak: {max(trial.memory):.0f} MB (target {MOST_MB})")
        print("No error, no crossed state, and a clean log" if clean else server.log)
    return met and clean and max(trial.memory) < MOST_MB


if __name__ == "__main__":
    sys.exit(not main())
