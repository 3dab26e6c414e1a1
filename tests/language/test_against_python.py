"""The language means what Python means: generated pages say the same things, and fail at the same point."""

import re
from types import SimpleNamespace

import pytest

from core.engine.playing.match import Match
from core.language.running.codes import Fault
from tests.language.generating import Writer
from tests.language.pages import design, log

FAULTS = {ZeroDivisionError: Fault.BY_ZERO, IndexError: Fault.NO_ITEM, ValueError: Fault.EMPTY_LIST}


def numbers(text):
    return [int(each) for each in re.findall(r"-?\d+", text)]


def in_python(text):
    said, each = [], SimpleNamespace()
    names = {"table": SimpleNamespace(), "each": each, "counter": int, "say": lambda words: said.append(numbers(words))}
    exec(text, names)
    names["everybody"] = [SimpleNamespace(**vars(each)) for _ in range(2)]
    try:
        names["play"]()
    except tuple(FAULTS) as error:
        return said, FAULTS[type(error)]
    return said, 0


@pytest.mark.parametrize("seeds", [range(10), pytest.param(range(10, 2000), marks=pytest.mark.slow)], ids=str)
def test_generated_pages(seeds):
    outcomes = []
    for seed in seeds:
        match = Match(design(text := Writer(seed).page()))
        said, fault = [numbers(line) for line in log(match) if line.startswith("=")], match.state.fault
        expected = in_python(text)
        if fault in (Fault.TOO_LARGE, Fault.ENDLESS) or len(match.events[0]) == 4096:  # limits that Python lacks
            assert said[:-1] == expected[0][: len(said[:-1])], f"seed {seed}:\n{text}"
        else:
            assert (said, fault) == expected, f"seed {seed}:\n{text}"
            outcomes.append(fault)
    assert outcomes.count(0) > 0.8 * len(seeds)
