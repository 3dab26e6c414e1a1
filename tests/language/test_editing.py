"""What an editor offers."""

import pytest

from core.errors import InputError
from core.language.editing.card_lists import card_lines, pile_of
from core.language.editing.completions import completions
from core.language.editing.snippets import SNIPPETS, inserted
from core.language.settings import program_of
from core.language.trial import trial
from tests.language.pages import design, page, start, template

BLANK = '"""Blank"""\n\nplayers = 2\n\n\ndef play():\n    """Words."""\n    for player in everybody:\n        pass\n'


@pytest.mark.parametrize("snippet", SNIPPETS, ids=lambda each: each.title)
def test_a_snippet_plays_where_it_is_put(snippet):
    line = 1 if snippet.lines.startswith(("for player", "first")) else 8
    text, cursor = inserted(BLANK, snippet, line)
    assert not trial(design(inserted(text, snippet, line)[0] if line == 1 else text), games=4).faults
    assert (
        text.split("\n")[cursor - 1].strip()
        == (snippet.lines or snippet.rule or snippet.needs[-1]).split("\n")[-1].strip()
    )


def test_completions_have_the_pages_own_names_and_the_languages():
    found = {(each.after, each.name) for each in completions(program_of(template("whist").params))}
    assert {
        ("table", "trumps"),
        ("player", "hand"),
        ("card", "suit"),
        ("", "deals"),
        ("pile", "deal"),
        ("", "turns"),
    } <= found


CARDS = ['card("Thief", cost=2, text="Steal \\"one\\"", copies=3),', 'card("Owl", cost=-1),']


@pytest.mark.parametrize(
    "sheet",
    [
        'Name,Cost,Copies,Text\nThief,2,3,"Steal ""one"""\nOwl,-1,1,\n',
        'Name,Cost,Copies,Text\nThief,$2.00,3,"Steal ""one"""\nOwl,-1 €,1,\n',
        'My cards\n\nCard name;Cost;Qty;Effect\nThief;2,0;3;"Steal ""one"""\n\nOwl;−1;1;\nTotal;;4;\n'.encode("utf-16"),
        'NAME\tcost\tCount\tDescription\r\n Thief \t2\t3\t"Steal ""one"""\r\nOwl\t-1\t1\t\r\n',
    ],
)
def test_a_spreadsheet_becomes_cards(sheet):
    assert card_lines(sheet) == CARDS
    assert [card.label for card in start("reveal(table.deck)", pile_of(CARDS)).view().table.piles[0].pieces] == [
        "Thief"
    ] * 3 + ["Owl"]


def test_a_column_may_name_rules_or_say_yes_and_no_under_any_heading():
    lines = card_lines("Name,Effect,Is wild?,class\nImp,Steal one,yes,a\n", rules=["steal_one"])
    assert lines == ['card("Imp", effect=steal_one, is_wild=True, card_class="a"),']
    assert design(page("pass", pile_of(lines), "def steal_one(player):\n    pass"))


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Name,Cost\nA,1\nB,2\nC,two\n", "Row 4: 'Cost' must be a whole number"),
        ("Name,Cost\nA,1.5\n", "Row 2"),
        ("Name,Copies\nA,1\nB,\n", "Row 3 has no copies"),
        ("A,1\nB,2\n", "headings"),
        ("Name,Cost,cost\nA,1,2\n", "Two columns"),
    ],
)
def test_a_spreadsheet_that_is_unclear_is_refused(sheet, words):
    with pytest.raises(InputError, match=words):
        card_lines(sheet)
