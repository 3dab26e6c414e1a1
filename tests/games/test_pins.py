"""Links, design files and records that release a3f1419 wrote, with the figures and the narration that it gave.

The pins move every setting away from its default, seat every cheap bot, and between them contain every kind of event.
A pin says nothing about settings and metrics that came later, nor about `search`.

Each file starts with a line of metric names. After a deliberate change of wording, `python -m tests.games.test_pins`
takes the narration's checksums again. Nothing else in a pin may change.
"""

import json
import zlib
from collections import defaultdict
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


def replayed(record):
    """Checksums of who could make which moves, and of the words: the names of moves, and the log rule by rule."""
    match, names, choices, words = record.match(0), record.player_names, [], defaultdict(list)
    for move in record.moves:
        choices.append([match.actor, match.legal()])
        words["moves"] += [match.name_move(offered, names) for offered in match.legal()]
        match.play(move)
    for viewer in (TEACHER, ONLOOKER, 0):
        for step in range(len(record.moves) + 1):
            for line in match.lines(step, Voice(names, viewer)):
                words[line.rule].append([step, line.text, bool(line.major)])
    return match, checksum(choices), {rule: checksum(lines) for rule, lines in sorted(words.items())}


@every_pin
def test_a_stored_design_opens_whole_and_gives_its_figures(name, pin):
    design, _ = opened(name, pin)
    assert {setting: design.params.values[setting] for setting in pin["changes"]} == pin["changes"]
    found = core.simulate(design, games=GAMES, seed=pin["seed"])
    pinned = {metric: value for metric, value in zip(PINS[name][0], pin["figures"], strict=True) if value != "-"}
    assert found.decisions == pin["decisions"]
    values = {metric: found.metrics[metric].value for metric in pinned}
    assert {metric: value and float(f"{value:.5g}") for metric, value in values.items()} == pinned


@pytest.mark.parametrize("name", PINS)
def test_later_metrics_leave_the_released_columns_where_they_were(name):
    columns = list(core.simulate(name, games=1).per_game().columns[2:])
    released = [metric for metric in PINS[name][0] if metric in columns]
    assert columns[: len(released)] == released


@every_pin
def test_a_stored_game_replays_in_the_same_words(name, pin):
    match, choices, words = replayed(opened(name, pin)[1])
    assert choices == pin["choices"]
    assert list(match.result().score[: match.design.params.seats]) == pin["scores"]
    assert words == pin["words"]


if __name__ == "__main__":
    for name, (metrics, *pins) in PINS.items():
        rows = [metrics, *(pin | {"words": replayed(opened(name, pin)[1])[2]} for pin in pins)]
        text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
        (FOLDER / f"{name}.jsonl").write_text(text, "utf-8")
