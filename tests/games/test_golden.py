"""One playthrough of each game, frozen. They pin the generator, the shuffles and the move numbers of stored games."""

from pathlib import Path

import pytest

from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.engine.playing.match import Match, default_names
from core.registry import NAMES, find_game

GOLDEN = Path(__file__).with_name("golden")


def transcript(match):
    voice = Voice(default_names(match.design.params.seats))
    steps = [
        [f"  {line.rule:>3} {line.text}" for line in match.lines(step, voice)] for step in range(len(match.events))
    ]
    headings = ["deal", *(f"move {move}" for move in match.moves)]
    return "".join(f"{line}\n" for heading, lines in zip(headings, steps, strict=True) for line in (heading, *lines))


@pytest.mark.parametrize("name", NAMES)
def test_golden_playthrough(name):
    expected = (GOLDEN / f"{name}.txt").read_text(encoding="utf-8")
    moves = [int(line.split()[1]) for line in expected.splitlines() if line.startswith("move")]
    match = Match(Design.of(find_game(name)), seed=2026, index=7).replay(moves)
    assert match.over
    assert transcript(match) == expected
