import re

import pytest

from core import limits
from core.registry import NAMES, find_game
from docs.generate import FOLDER, page
from tests.browser.driver import ROOT


@pytest.mark.parametrize("name", NAMES)
def test_the_reference_pages_are_current(name):
    assert (FOLDER / f"{name}.md").read_text("utf-8") == page(find_game(name)), "run `make docs`"


def test_every_limit_is_documented_with_its_default():
    text = (ROOT / "docs/hosting.md").read_text("utf-8")
    assert [limit for limit in limits.ALL if f"| `{limit.variable}` | {limit.default:,} |" not in text] == []


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    targets = [
        page.parent / link for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [target for target in targets if not target.exists()] == []
