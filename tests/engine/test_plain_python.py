"""Under NUMBA_DISABLE_JIT=1 the rules and bots run as the Python that they are written in."""

import json
import os
import subprocess
import sys

import pytest

from core.engine.contract.design import Design
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import call, scratch
from core.engine.machine.words import shifted_down, wrapping_product, wrapping_sum
from core.engine.playing.loops import Moves
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.registry import NAMES, find_game
from tests.browser.driver import ROOT

new_moves = scratch(Moves)


def games_of(name):
    """Moves, events and results, at a table and in the simulator, as written and with ideas added."""
    game, played = find_game(name), []
    written = Design.of(game, bots=game.believable_bot)
    designs = [written, written.seated("random"), *(written.with_idea(idea.id) for idea in game.ideas[::3])]
    for index, design in enumerate(designs):
        match = Match(design, seed=2**53 - 1 - index, index=index).finish()
        played += [match.moves, repr(match.events), repr(match.result())]
    return [*played, Seating(written).play(seed=7, start=0, stop=3).tolist()]


def interpreted(script):
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    return subprocess.run([sys.executable, "-c", script], env=env, cwd=ROOT, text=True, capture_output=True)


@pytest.mark.parametrize("name", NAMES)
def test_both_ways_give_the_same_games(name):
    done = interpreted(f"import json; from {__name__} import games_of; print(json.dumps(games_of({name!r})))")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == games_of(name)


@compiled
def _scrambled(word: int, other: int) -> int:
    return shifted_down(wrapping_product(wrapping_sum(word, other), other), 3)


@pytest.mark.parametrize("words", [(2**63 - 1, 1), (-(2**63), -1), (-5, 2**62 + 3), (12, 34)])
def test_words_wrap_at_64_bits_either_way(words):
    expected = sum(words) * words[1] % 2**64 >> 3
    assert _scrambled(*words) == _scrambled.from_python.interpreted(*words) == expected


@compiled
def _slip(place: int) -> int:
    return new_moves().offered[place]


@compiled
def _by_address(address: int, place: int) -> int:
    return call(address, (place,))


def test_an_index_out_of_range_is_an_error_with_the_rule_in_its_traceback():
    with pytest.raises(IndexError) as raised:
        _by_address.from_python.interpreted(_slip.by_address.interpreted.address, 9999)
    assert raised.traceback[-1].name == "_slip"
