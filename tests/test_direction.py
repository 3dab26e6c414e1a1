import pytest

from core.direction import isolated
from core.markup import tag


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Zoë → 3", "Zoë → 3"),
        ("Ann\u202e scores 12", "Ann scores 12"),
        ("שרה, דן and Ann", "[שרה], [דן] and Ann"),
        ("“חוק 2!” 3 (not 2)", "“[חוק 2!]” 3 (not 2)"),
        ("שלום, עולם.", "[שלום, עולם.]"),
    ],
)
def test_a_name_reorders_nothing_round_it(text, shown):
    expected = shown.replace("[", "\u2068").replace("]", "\u2069")
    assert isolated(text) == isolated(isolated(text)) == expected
    assert tag("p", text) == f"<p>{expected}</p>"


def test_text_that_is_being_edited_stays_as_it_was_typed():
    assert tag("textarea", "<שלום\u200f") == "<textarea>&lt;שלום\u200f</textarea>"
