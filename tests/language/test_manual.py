"""The manual's examples play, and it mentions every name that the editor offers."""

import re
from pathlib import Path

import pytest

from core.language.editing.completions import completions
from core.language.trial import trial
from tests.language.pages import design

MANUAL = (Path(__file__).parents[2] / "docs" / "your-own-game.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
PAGES = [block if "def play" in block else BLOCKS[0] + block for block in BLOCKS if "import core" not in block]


@pytest.mark.parametrize("text", PAGES, ids=range(len(PAGES)))
def test_an_example_plays_every_line(text):
    found = trial(design(text), games=100, seconds=60)
    assert (found.faults, found.unreached) == ([], [])


def test_every_name_is_explained():
    code = set(re.findall(r"\w+", " ".join([*BLOCKS, *re.findall(r"`([^`\n]+)`", MANUAL)])))
    assert {each.name for each in completions()} - code == set()
