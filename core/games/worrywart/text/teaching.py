"""Worrywart for newcomers: moments to show, and ideas for a stuck narrator."""

from core.engine.contract.game import Moment
from core.games.worrywart.rules.events import LongDrought, Reopened, Reshuffled, ShownMercy, Tied
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.state import LONG_DROUGHT


def _no_drought(p: WorrywartParams) -> str:
    longest = min(p.turns, p.mercy or p.turns, 2 * p.villains * p.villain_cards)
    if longest < LONG_DROUGHT:
        return f"no drought can be longer than {longest}, and a long one is {LONG_DROUGHT}"
    return ""


def _no_reshuffle(p: WorrywartParams) -> str:
    deck = p.protagonist_cards + p.villains * p.villain_cards
    return "the sitting ends before the deck does" if p.turns <= deck else ""


MOMENTS = (
    Moment("A long drought", LongDrought, impossible=_no_drought),
    Moment("A reshuffle", Reshuffled, impossible=_no_reshuffle),
    Moment("Mercy", ShownMercy, impossible=lambda p: "" if p.mercy else "mercy is switched off"),
    Moment("Tying two Worries", Tied, impossible=lambda p: "there is only one Worry" if p.villains < 2 else ""),
    Moment("A reopened Worry", Reopened),
)

OPENING_IDEAS = (
    "Something borrowed has not been given back.",
    "There is a noise in the attic, and it has a rhythm.",
    "You promised to bake for two hundred people.",
    "A pet has started behaving like a landlord.",
    "You waved back at someone who was not waving at you.",
    "The library book is eleven years overdue.",
)
VILLAIN_IDEAS = (
    "Somebody saw. Who?",
    "It is happening sooner than you thought.",
    "There is more than one of them.",
    "The last piece of good news has a catch.",
    "You put it in writing.",
    "The weather is about to make it worse.",
    "A relative is on the way, with opinions.",
    "It was not yours to begin with.",
)
PROTAGONIST_IDEAS = (
    "Could one Worry be the cure for another?",
    "Somebody owes you a favour.",
    "You have a useless talent, and its moment has come.",
    "Two people in this story turn out to be old friends.",
    "What looked like a disaster is a local tradition.",
    "You misheard one important word.",
)
