"""A page of rules beside OpenSpiel's pig on one core, and how soon an edit can be played."""

import time
from statistics import median

import core
from benchmarks.engine import ROUNDS, peer_rates
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.language.game import game_from
from core.language.templates import TEMPLATES, find_template

PIG_GAMES = 10_000


def rate(design: Design, games: int) -> float:
    """Decisions a second."""
    found = core.simulate(design, games=games, threads=1)
    return found.decisions / found.seconds


def against_the_peer() -> None:
    pig = Design.of(game_from(find_template("pig").text), bots="random")
    pairs = [(rate(pig, PIG_GAMES), peer_rates("pig")[0]) for _ in range(ROUNDS)]
    ours, theirs = (median(rates) / 1e6 for rates in zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"Pig at random: {ours:.1f}M decisions/s, {ratio:.2f}x the peer's {theirs:.1f}M (target 1x)")


def seconds_to_play(text: str) -> float:
    began = time.perf_counter()
    Match(Design.of(game_from(text))).view()
    return time.perf_counter() - began


def templates() -> None:
    for each in TEMPLATES:
        edit = median(seconds_to_play(f"{each.text}# {number}\n") for number in range(ROUNDS))
        speed = rate(Design.of(game_from(each.text), bots="random"), 3_000) / 1e6
        print(f"{each.title}: an edit is playable in {edit * 1000:.0f} ms (target 1,000); {speed:.1f}M decisions/s")


if __name__ == "__main__":
    against_the_peer()
    templates()
