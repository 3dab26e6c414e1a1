"""Stressor's player aid and score sheet."""

from core.formats.paper import page, table
from core.games.stressor.rules.cards import SUIT_NAMES
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.text.changes import TAKING, deck_in_words
from core.games.stressor.text.names import hour
from core.markup import Markup, tag
from core.words import counted, listed


def pages(p: StressorParams) -> list[Markup]:
    values = sorted({p.value_of(card) for card in p.faces})
    face_up = [*["a card from the market"] * bool(p.market), *filter(None, [TAKING.get(p.take_discards)])]
    instead = f", or instead {listed(face_up, 'or')}" * bool(face_up)
    own = [tag("li", tag("b", f"{entry.name}. "), entry.text(p.vocabulary())) for entry in p.own_entries]
    steps = (
        f"Take {'a card' if p.turn_draw == 1 else f'{p.turn_draw} cards and keep one'}{instead}. Wait, or go on.",
        "Lay down a good thought as your focus, and draw.",
        "Play cards one at a time, drawing after each. Good thoughts count 0.",
        "You may abort after any draw but the last." + " Passing the limit ends the attempt." * p.bust_ends_attempt,
        "Worries within the limit: you sleep, and score. Otherwise discard the focus and what you played.",
    )
    aid = page(
        "Stressor: player aid",
        tag(
            "p", f"{listed(SUIT_NAMES[: p.good_suits])} are good thoughts. Ace = {p.ace_value}, faces = {p.face_value}."
        ),
        bool(deck_in_words(p)) and tag("p", f"Use a deck of {len(p.faces)}, {deck_in_words(p)}."),
        bool(p.market) and tag("p", f"Keep a market of {counted(p.market, 'card')} face up."),
        tag("h3", "On your turn"),
        tag("ol", [tag("li", step) for step in steps]),
        tag("h3", "The night"),
        table(
            ("Hour", "Cards to play after the focus", "Points for sleep"),
            [(hour(n + 1, p.turns), p.plays_by_turn[n], p.points_by_turn[n]) for n in range(p.turns)],
        ),
        tag("h3", "Your limit"),
        table(("Focus", *values), [("Limit", *map(p.limit_for, values))]),
        bool(p.carry_over) and tag("p", f"No sleep? Keep up to {counted(p.carry_over, 'card')} for tomorrow."),
        bool(p.tired_bonus) and tag("p", f"After a sleepless night, add {p.tired_bonus} to your limit."),
        bool(own) and [tag("h3", "The designer's rules"), tag("ul", own)],
        kind="aid",
    )
    rows = [(label, *[""] * p.players) for label in ("Name", *(f"Night {n + 1}" for n in range(p.nights)), "Total")]
    sheet = table(("", *(f"Seat {seat + 1}" for seat in range(p.players))), rows)
    return [aid, page("Stressor: score sheet", [sheet] * (2 if p.nights <= 7 else 1), kind="blank")]
