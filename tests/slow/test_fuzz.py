"""Every reader gives a valid result or a clear error, whatever it is fed; and the rules hold in more corners."""

import contextlib
import io
import json
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.design_file import read_design
from core.formats.imports.playtests import PlaytestImporter
from core.formats.imports.reading import read_import
from core.formats.link import read_link
from core.formats.record import read_record
from core.formats.sheets import write_csv, write_xlsx
from core.games.vesuvio.studies.spreadsheet import IMPORTER, stack_rows
from core.registry import find_game
from tests.formats.test_files import DESIGN, RECORD, SAMPLES
from tests.formats.test_links import VESUVIO, content, signed
from tests.games.conservation import check_conserved
from tests.games.strategies import GAMES, designs, quick_bots, wander

pytestmark = pytest.mark.slow
ROWS = stack_rows(VESUVIO.params())
PIECES = [
    b"",
    b"\0",
    b'"',
    b",",
    b";",
    b"\n",
    b"[",
    b"{",
    b"-1",
    b"1e999",
    b"9" * 5000,
    b"\xff",
    b"nan",
    b"\\ud800",
    "٣²".encode(),
    b"=",
    b".",
]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.sampled_from(["person", "search", 2**70]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


def mutated(data, dice):
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(data) + 1)
        data = data[:start] + dice.choice([*PIECES, dice.randbytes(2)]) + data[start + dice.choice([0, 1, 3, 30]) :]
    return data


def read_stacks(data):
    return read_import(data, IMPORTER).taken()


def inside_workbook(data, dice):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as target:
        victim = dice.choice(source.namelist())
        for name in source.namelist():
            target.writestr(name, mutated(source.read(name), dice) if name == victim else source.read(name))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("read", "sample", "damage"),
    [
        (lambda data: read_design(data, find_game("vesuvio")), DESIGN.encode(), mutated),
        (lambda data: read_record(data, find_game("worrywart")), RECORD.encode(), mutated),
        (read_stacks, write_csv(ROWS), mutated),
        (read_stacks, write_xlsx(ROWS, "x"), mutated),
        (read_stacks, write_xlsx(ROWS, "x"), inside_workbook),
        (
            lambda data: read_import(data, PlaytestImporter(core.design("vesuvio"))).taken(),
            b"game,scores,eruption round\n1,4 0 3,5\n2,7,4\n",
            mutated,
        ),
        (
            lambda data: read_link(data.decode("latin-1"), VESUVIO),
            b"http://x/vesuvio?red=1x2:a&players=2&bot=climber:tier=1&games=9",
            mutated,
        ),
    ],
    ids=["design", "record", "csv", "xlsx", "xlsx-inside", "playtests", "typed-link"],
)
def test_damaged_bytes(read, sample, damage):
    dice, refused = random.Random(0), 0
    for _ in range(2500):
        try:
            assert read(damage(sample, dice))
        except InputError as error:
            refused += 1
            assert len(str(error).encode()) < 700
            assert "\n" not in str(error)
    assert refused > 100


@given(data=st.data())
@settings(max_examples=3000)
def test_any_value_anywhere_in_a_link(data):
    scene = place = content((SAMPLES / "link-v1.txt").read_text().strip())
    while True:
        key = data.draw(st.sampled_from(sorted(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[key], dict | list) and place[key] and data.draw(st.booleans())):
            break
        place = place[key]
    place[key] = data.draw(JSON)
    with contextlib.suppress(InputError):
        opened = read_link(signed(json.dumps(scene).encode()), VESUVIO)
        assert core.link(opened.design)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
@given(data=st.data(), seed=st.integers(0, 10**6))
@settings(max_examples=300)
def test_every_corner_of_the_settings(game, data, seed):
    design = data.draw(designs(game))
    design = design.seated([data.draw(st.sampled_from(quick_bots(game))) for _ in design.bots])
    *_, match = wander(design, seed, 400)
    check_conserved(match)
    first = Match(design, seed).finish()
    decisions = core.simulate(design, games=200, seed=seed).per_game().decisions
    assert (len(decisions), decisions[0]) == (200, len(first.moves))
    assert decisions.min() > 0 or design.params.clauses  # a house rule can take every AP, and so every decision
