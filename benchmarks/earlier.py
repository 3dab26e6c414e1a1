"""This checkout beside an earlier commit, such as the last release: compiling from cold, and games on one core.

Run as `python -m benchmarks.earlier COMMIT`. Both are timed by the CPU, turn about, in separate processes.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

HERE, ROUNDS = Path(__file__).parents[1], 7
SUBJECTS = (
    ("vesuvio", "plodder", 20_000),
    ("vesuvio", "mixed", 10_000),
    ("stressor", "eager", 20_000),
    ("worrywart", "narrator", 100_000),
)
_PLAYER = """import core, sys, time
for game, bot, games in map(str.split, sys.stdin):
    design, began = core.design(game, bots=bot), time.process_time()
    core.simulate(design, games=int(games), threads=1)
    print(time.process_time() - began, flush=True)
"""


@contextmanager
def player_in(checkout: Path) -> Iterator[Callable[[str, str, int], float]]:
    """A function that gives the seconds for some games. It starts with nothing compiled."""
    with tempfile.TemporaryDirectory() as empty:
        env = os.environ | {"PLAYBENCH_CACHE_DIR": empty, "PYTHONPATH": str(checkout)}
        command = [sys.executable, "-c", _PLAYER]
        with subprocess.Popen(
            command, cwd=checkout, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as process:

            def seconds(game: str, bot: str, games: int) -> float:
                assert process.stdout
                print(game, bot, games, file=process.stdin, flush=True)
                return float(process.stdout.readline())

            yield seconds


def compare(other: Path) -> None:
    with player_in(HERE) as ours, player_in(other) as theirs:
        for game, bot in {game: bot for game, bot, _ in SUBJECTS}.items():
            now, then = ours(game, bot, 10), theirs(game, bot, 10)
            print(f"{game}, compiling: {now:.1f} s against {then:.1f} s, {now / then:.2f}x", flush=True)
        for game, bot, games in SUBJECTS:
            pairs = [(ours(game, bot, games), theirs(game, bot, games)) for _ in range(1 + ROUNDS)][1:]
            print(f"{game} {bot}: {median(now / then for now, then in pairs):.2f}x the time", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", parser.parse_args().commit, "core"], cwd=HERE)
        subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
        compare(Path(folder))
