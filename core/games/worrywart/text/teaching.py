"""Worrywart for newcomers: a guided first game, moments to show, and ideas for a stuck narrator."""

from core.engine.contract.game import Lesson, Moment
from core.engine.contract.state import joined
from core.games.worrywart.rules.events import LongDrought, Reopened, Reshuffled, ShownMercy, Tied
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.state import LONG_DROUGHT, Verb
from core.games.worrywart.text.narration import card_named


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

_FLIP, _TIE_A_TO_B, _TIE_A_TO_C = joined(Verb.FLIP), joined(Verb.TIE, 1), joined(Verb.TIE, 2)
# fmt: off
LESSON = Lesson(
    changes={},
    script=(0, 1, 2, 3, *map(card_named, ("7♦", "Q♠", "4♥", "2♣", "10♥", "K♥"))),  # the suits, then the flips
    openings=(
        "Did I leave the gate open at the llama farm?",
        "Tomorrow is Gran's birthday, and I have no present.",
        "My knitting club says I am far too slow.",
    ),
    steps=(
        ("You are all the thoughts of someone who cannot sleep. Three Villains have each opened a Worry. The "
         "Protagonist, Hearts, must put them all to rest. Flip a card to see who speaks.", _FLIP),
        ("Diamonds: a Villain adds one new fact that makes things worse. Say “And the llamas know the way to my "
         "house.” Then flip again.", _FLIP),
        ("Another Villain; they get three turns in four. Whatever was said is true, so build on it: “Gran is coming "
         "at dawn.” Flip again.", _FLIP),
        ("Hearts at last! The Protagonist can join Worries: “Gran has always wanted to meet a llama.” Everyone agrees, "
         "so tie A to B.", _TIE_A_TO_B),
        ("Two Worries are now one thread. Flip.", _FLIP),
        ("A Villain strikes back: “They will shed all over my sofa.” Flip.", _FLIP),
        ("Hearts: “Free wool would make me the hero of the knitting club!” Tie A to C.", _TIE_A_TO_C),
        ("Flip once more.", _FLIP),
        ("Hearts again: “So the llamas arrive, Gran is thrilled, and the club knits her a scarf.” One stroke settles "
         "all three. Settle A.", joined(Verb.SETTLE, 0)),
        ("No Worry is open, and the table agrees. End happily.", joined(Verb.END_HAPPILY)),
    ),
    closing="That is the whole game. Start a new one, pass the phone round, and make up your own Worries.",
)
# fmt: on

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
