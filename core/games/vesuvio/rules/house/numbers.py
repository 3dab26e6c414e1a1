"""The numbers that a designer's rule can modify. Those that are settings too are declared in `settings.py`."""

from typing import Any, NamedTuple

from core.engine.clauses.vocabulary import Number, topic
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.notation import MAX_WORTH

# What a number or a moment is about. Routes are worked out for a mountain with no lava, so only the rest offer LAVA.
STEP, MINE, STONE, LAVA = "step", "mine", "stone", "lava"
TURNS, MOVING, DIGGING, MEDDLING, VOLCANO, SCORING = "Turns", "Moving", "Digging", "Meddling", "The volcano", "Points"


class Printed(NamedTuple):
    """The settings that a rule's English depends on."""

    players: int
    top: int
    top_worth: int
    pick_cost: int
    sieve_cost: int
    big_pockets: str
    bright_suit: str


def cost(number: Num, of: str, *offers: str, low: int = 1, **more: Any) -> Number:
    return Number(
        number, f"the cost of {of}", "AP", low, 12, offers, usual=1, plain=f"{of} costs {{who}} {{n}}", **more
    )


def _power(number: Num, phrase: str, unit: str, high: int, words: str) -> Number:
    """A number that is 0 without the card or rule that gives it."""
    return Number(number, phrase, unit, high=high, changes=("more", "less"), says={"more": words})


def other_numbers(p: Printed) -> tuple[Number, ...]:
    cheer_bonus = (
        "when {who} [are|is] cheered, {who} gain[s]" if p.bright_suit == "cheered" else "whoever {who} cheer[s] gains"
    )
    spare = "<an extra stone|{n} more>, then discard <one|as many>"
    # fmt: off
    return (
        cost(Num.SPECIAL_COST, "a special action", low=0, topic=TURNS),
        *topic(
            MOVING,
            cost(Num.STEP_COST, "any step", STEP, top=3, narrowed={"uphill": "any step uphill costs {who} {n}"}),
            _power(Num.STONES_SAVED, "what is saved from slides", "stone", 9,
                   f"in each {p.big_pockets}, {{who}} keep the first <stone|{{n}}> that {{who}} would drop on a slope"),
        ),
        *topic(
            DIGGING,
            cost(Num.DIG_COST, "a dig", MINE, top=4),
            Number(Num.DIG_STONES, "the haul from a dig", "stone", high=8, top=2, offers=(MINE,), rolled=True,
                   plain="a dig gives {who} {n}"),
            Number(Num.DIG_CHOICE, "a dig's spare draw", "stone", high=4, offers=(MINE,), rolled=True,
                   says={"more": f"when {{who}} dig, draw {spare}",
                         "set": "a dig's spare draw is {n}: draw that many more, then discard as many"}),
            _power(Num.PICK_STONES, "the pick's extra draw", "stone", 4,
                   f"for {p.pick_cost or 'no'} AP more, {{who}} may dig with the pick: draw {spare}"),
        ),
        *topic(
            MEDDLING,
            _power(Num.CHEER_BONUS, "the bonus in a Cheer", "AP", 8, cheer_bonus + " {n} more"),
            Number(Num.HINDER_SUFFERED, "the debt from being hindered", "AP", high=12, top=2, rolled=True,
                   plain="being hindered leaves {who} owing {n}"),
            _power(Num.SIEVE_STONES, "the sieve's take", "stone", 4,
                   f"instead of hindering a player, {{who}} may pay {p.sieve_cost} AP and take "
                   "<a random stone|{n} at random> from them"),
        ),
        *topic(
            VOLCANO,
            Number(Num.ADDED_TO_TOTAL, "what a stone adds to the total", high=MAX_WORTH, top=p.top_worth,
                   offers=(STONE, MINE), rolled=True, private=True,
                   plain="a stone that {who} keep adds {n} to the total", stored_as="pressure"),
            Number(Num.LAVA_SPEED, "the lava's advance", "square", low=1, high=30, top=10, personal=False, rolled=True,
                   plain="each time, the lava advances {n}"),
            _power(Num.LAVA_TURNS, "protection from lava", "turn", 4,
                   "{who} survive the lava once, and may cross it <until {their} next turn ends|for {their} next {n}>"),
        ),
        *topic(
            SCORING,
            Number(Num.STONE_SCORE, "what a stone scores", "point", high=MAX_WORTH, top=p.top_worth, offers=(STONE,),
                   rolled=True, plain="a stone scores {who} {n}"),
            Number(Num.DEAD_SHARE, "the share of their points that the dead keep", "%", high=100, rolled=True, says={
                "set": "if {who} die[s], {who} keep[s] {n} of {their} points, rounded down, and can still win"}),
            Number(Num.SCORE, "the final score", "point", high=200, top=50, rolled=True,
                   plain="{their} final score is {n}"),
        ),
    )
    # fmt: on
