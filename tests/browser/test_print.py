"""Printed in Chromium, a sell sheet is one page whatever its box says, and a rulebook has no page to spare."""

import re

import pytest

import core
from core.analysis.summary import simulate
from core.engine.contract.box import MOST_LETTERS
from core.formats.booklet import printed_rulebook
from core.formats.sell_sheet import Offer, sell_sheet, sheet_run

pytestmark = pytest.mark.slow
USUAL = {"name": "Night Owls", "author": "R. Stone", "contact": "r@example.org", "players": "2-4", "age": 10}
LONGEST = {part: ("Wide Words " * 20)[:most] for part, most in MOST_LETTERS.items()}


def pages(browser, html):
    page = browser.new_page()
    page.set_content(html)
    counts = [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]
    page.close()
    return counts


@pytest.mark.parametrize("box", [{}, USUAL, USUAL | LONGEST], ids=["empty", "usual", "full"])
@pytest.mark.parametrize(("name", "ideas"), [("vesuvio", ["tremors", "podium"]), ("stressor", ["market"])])
def test_a_sell_sheet_is_one_page(browser, name, ideas, box):
    offer = Offer(simulate(sheet_run(core.design(name, ideas=ideas, bots="mixed").boxed(**box), 200, 0)))
    assert pages(browser, sell_sheet(offer, "https://games.example.org")) == [1, 1]


@pytest.mark.parametrize(("name", "count"), [("worrywart", 1), ("vesuvio", 2)])
def test_a_rulebook_has_no_page_to_spare(browser, name, count):
    assert pages(browser, printed_rulebook(core.design(name))) == [count, count]
