"""A position of Worrywart, drawn for print. Bots tell no story, so it borrows the lesson's Worries."""

from collections.abc import Sequence
from pathlib import Path

from core.analysis.looks import Looks
from core.formats.cards import BACK, face, still
from core.formats.seats import badge
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.state import HEARTS, NUMBERS_PER_SUIT
from core.games.worrywart.text.lesson import TEACHING
from core.games.worrywart.text.narration import SUIT_NAMES, WORRY_LETTERS, card_name
from core.games.worrywart.view import WorrywartView
from core.markup import Markup, tag
from core.words import RANKS

_WORRIES = TEACHING.openings


def card_face(card: int | None) -> Markup:
    if card is None:
        return still(BACK, "No card: a mercy turn")
    suit, rank = divmod(card, NUMBERS_PER_SUIT)
    return still(face(rank % len(RANKS), suit), card_name(card))


def _picture(params: WorrywartParams, view: WorrywartView, names: Sequence[str]) -> list[Markup]:
    role = "The Protagonist soothes a Worry." if view.suit == HEARTS else "A Villain makes it worse."
    speaker = tag("div", tag("b", f"{names[view.seat_of[view.suit]]} speaks"), role)
    threads = [
        tag(
            "div",
            tag("div", [tag("div", tag("b", f"{WORRY_LETTERS[n]}  "), _WORRIES[n]) for n in each.worries]),
            tag("small", "✓ settled" if each.settled else "tied" if len(each.worries) > 1 else "open"),
            class_="tray thread settled" if each.settled else "tray thread",
        )
        for each in view.threads
    ]
    voices = [
        tag("div", badge(seat, names[seat]), tag("small", SUIT_NAMES[suit])) for suit, seat in enumerate(view.seat_of)
    ]
    return [
        tag("div", still(BACK, "The deck"), card_face(view.card), speaker, class_="cards flipped"),
        tag("div", threads, class_="threads"),
        tag("div", voices, class_="voices"),
    ]


def _appeal(view: WorrywartView) -> float:
    """The Protagonist's turn, with some Worries tied and some apart."""
    tied = any(len(each.worries) > 1 for each in view.threads)
    return 3 * (view.suit == HEARTS and view.card is not None) + 3 * tied + 3 * (len(view.threads) > 1)


LOOKS = Looks(_picture, _appeal, Path(__file__).with_suffix(".css"), "#43306f")
