"""Whatever would change a function's machine code changes its name in the cache."""

import re
import sys
from types import ModuleType

import pytest

from tests.browser.driver import ROOT

CALLEE = """
from enum import IntEnum
from typing import Annotated, NamedTuple
import numpy as np
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import scratch
from core.engine.machine.records import Record

LIMIT, WISHES, TABLE = 3, (4, 5), np.array([6, 7])
class Suit(IntEnum):
    RED = 8
class Hand(Record):
    cards: Annotated[list[int], 9]
class Spare(Record):
    cards: Annotated[list[int], 10]
class Gave(NamedTuple):
    seat: int
new_spare = scratch(Spare)

def adding(amount):
    @compiled
    def add(number: int, more: int = 11) -> int:
        return number + amount + more
    return add
add = adding(12)

@compiled
def answer(hand: Hand) -> int:
    "A rule."
    return add(LIMIT + WISHES[0] + TABLE[0] + Suit.RED + new_spare().cards[0] + Gave(1)[0]) * 13
"""
CALLER = """
import callee
@callee.compiled
def ask(hand: callee.Hand) -> int:
    return callee.answer(hand)
"""


@pytest.fixture
def fingerprint(monkeypatch):
    def fingerprint(callee):
        for name, source in (("callee", callee), ("caller", CALLER)):
            monkeypatch.setitem(sys.modules, name, ModuleType(name))
            exec(source, vars(sys.modules[name]))
        return sys.modules["caller"].ask.fingerprint

    return fingerprint


def test_each_thing_that_a_callee_reads_is_in_the_callers_fingerprint(fingerprint):
    changed = [re.sub(rf"\b{number}\b", "99", CALLEE) for number in range(3, 14)]
    changed += [CALLEE.replace("seat: int", "stone: int"), CALLEE.replace("-> int", "-> float")]
    assert len({fingerprint(each) for each in (CALLEE, *changed)}) == 1 + len(changed)


def test_comments_docstrings_and_unused_code_are_not(fingerprint):
    assert fingerprint("# Above\nUNUSED = {}\n" + CALLEE.replace("A rule.", "The rule.")) == fingerprint(CALLEE)


def test_a_value_that_cannot_be_followed_is_refused(fingerprint):
    with pytest.raises(TypeError, match="cannot read a dict"):
        fingerprint(CALLEE + "WISHES = {0: 4}")


def test_numbas_private_modules_are_imported_in_one_place():
    paths = set((ROOT / "core").rglob("*.py")) - {ROOT / "core/engine/machine/linking.py"}
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    assert set(re.findall(r"(?m)^ *(?:from|import) (numba[\w.]*)", source)) == {"numba", "numba.extending"}
