"""Links, design files and records that release a3f1419 wrote, with the figures and the narration that it gave.

The pins move every setting away from its default, seat every cheap bot, and between them contain every kind of event.
A pin says nothing about settings and metrics that came later, nor about `search`.

Each .jsonl file starts with a line of metric names, and nothing in a pin may change. Each .txt file has one example of
every form of sentence in those games. After a deliberate change of wording, `python -m tests.games.test_pins` writes
them again, and the diff shows what players will read.
"""

import json
import re
import zlib
from functools import cache
from pathlib import Path

import pytest

import core
from core.engine.contract.game import ONLOOKER, TEACHER, Voice
from core.formats.design_file import read_design
from core.formats.link import read_link
from core.formats.record import read_record
from core.registry import find_game

FOLDER = Path(__file__).with_name("pins")
GAMES = 200
PINS = {path.stem: [*map(json.loads, path.read_text("utf-8").splitlines())] for path in sorted(FOLDER.glob("*.jsonl"))}
every_pin = pytest.mark.parametrize(
    ("name", "pin"), [pytest.param(name, pin, id=f"{name}-{pin['id']}") for name in PINS for pin in PINS[name][1:]]
)


def opened(name, pin):
    """The design and the record that a pin stores, as a link or as two files."""
    game = find_game(name)
    if "link" in pin:
        scene = read_link(pin["link"], game)
        return scene.design, scene.record
    return read_design(pin["design"].encode(), game), read_record(json.dumps(pin["record"]).encode(), game)


def checksum(found):
    return f"{zlib.crc32(json.dumps(found).encode()):08x}"[:5]


@cache
def replayed(name, place):
    """The finished match, a checksum of who could make which moves, and all that was said, each with a heading."""
    record = opened(name, PINS[name][place])[1]
    match, names, choices, said = record.match(0), record.player_names, [], []
    for move in record.moves:
        choices.append([match.actor, match.legal()])
        said += [("move", match.name_move(offered, names)) for offered in match.legal()]
        match.play(move)
    for step in range(len(record.moves) + 1):
        told = match.lines(step, Voice(names, TEACHER))
        said += [(line.rule + (" major" if line.major else ""), line.text) for line in told]
        for viewer, heading in ((ONLOOKER, "to an onlooker"), (0, "to seat 1")):
            lines = match.lines(step, Voice(names, viewer))
            said += [(f"{line.rule} {heading}", line.text) for line in lines if line not in told]
    return match, checksum(choices), said


def wording(name):
    """The first example of each form of sentence. Sentences that differ only in a number or a card have one form."""
    examples = {}
    for place in range(1, len(PINS[name])):
        for heading, text in replayed(name, place)[2]:
            examples.setdefault((heading, re.sub(r"[AJQK\d]+[♥♦♣♠]|[A-F]?\d+", "#", text)), f"{heading}: {text}\n")
    return "".join(example for _, example in sorted(examples.items()))


@every_pin
def test_a_stored_design_opens_whole_and_gives_its_figures(name, pin):
    design, _ = opened(name, pin)
    assert {setting: design.params.values[setting] for setting in pin["changes"]} == pin["changes"]
    found = core.simulate(design, games=GAMES, seed=pin["seed"])
    pinned = {metric: value for metric, value in zip(PINS[name][0], pin["figures"], strict=True) if value != "-"}
    assert found.decisions == pin["decisions"]
    values = {metric: found.metrics[metric].value for metric in pinned}
    assert {metric: value and float(f"{value:.5g}") for metric, value in values.items()} == pinned


@every_pin
def test_a_stored_game_replays_with_the_same_choices_and_scores(name, pin):
    match, choices, _ = replayed(name, PINS[name].index(pin))
    assert choices == pin["choices"]
    assert list(match.result().score[: match.design.params.seats]) == pin["scores"]


@pytest.mark.parametrize("name", PINS)
def test_stored_games_are_told_in_the_same_words(name):
    assert wording(name) == (FOLDER / f"{name}.txt").read_text("utf-8")


if __name__ == "__main__":
    for name in PINS:
        (FOLDER / f"{name}.txt").write_text(wording(name), "utf-8")
