"""Stressor on the table: the night, the attempt, the hands and the score sheet."""

from collections.abc import Sequence
from dataclasses import replace
from math import cos, pi, sin
from typing import Any, cast

import streamlit as st

from core.engine.contract.game import TEACHER
from core.engine.contract.state import joined, split
from core.errors import InputError
from core.games.stressor import GAME
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Phase, Verb
from core.games.stressor.text.names import SUIT_NAMES, card_name, hour
from core.games.stressor.text.teaching import stacked_deck
from core.games.stressor.view import StressorView
from core.markup import Markup, tag
from core.words import RANKS, counted, listed
from pages.ui.bench import Bench
from pages.ui.games.cards import BACK, face, still
from pages.ui.play.starting import close_panel, panel, usual_record
from pages.ui.play.table import Drawn, Sight, TableView, meter, refusing

_PROMPTS = {
    Phase.DECIDE: "may tap a good thought to try to sleep, or wait.",
    Phase.ATTEMPT: "taps a card to play it, or aborts.",
    Phase.TAKE: "taps one of the new cards to take it.",
    Phase.CARRY: "may tap a card to keep for tomorrow.",
}
_VERBS = {Phase.DECIDE: Verb.FOCUS, Phase.ATTEMPT: Verb.PLAY, Phase.TAKE: Verb.TAKE, Phase.CARRY: Verb.KEEP}


def _face(sight: Sight, card: int, small: bool = False) -> Markup:
    return face(card // 4, card % 4, small, "#fff3cf" if card % 4 < sight.params.good_suits else "#fffdf8")


def _shown(sight: Sight, card: int | None, small: bool = False) -> Markup:
    if card is None:
        return still(BACK, "A hidden card")
    return still(_face(sight, card, small), f"{RANKS[card // 4]} of {SUIT_NAMES[card % 4]}")


def _clock(view: StressorView, params: StressorParams) -> Markup:
    def at(part: float, reach: float = 1) -> dict[str, float]:
        return {"x": 150 - 108 * reach * cos(pi * part), "y": 92 - 58 * reach * sin(pi * part)}

    dawn = view.phase == Phase.CARRY
    now, words = 1 if dawn else (view.turn - 1) / params.turns, {"text_anchor": "middle", "fill": "#f4f1ea"}
    marks = []
    for turn in range(params.turns + 1):
        dot, label = at(turn / params.turns), at(turn / params.turns, 1.26)
        marks += [
            tag("circle", cx=dot["x"], cy=dot["y"], r=3, fill="#9db4d9"),
            tag("text", hour(turn + 1, params.turns), font_size=11, **label, **words),
        ]
    time = "6 am" if dawn else hour(view.turn, params.turns)
    return tag(
        "svg",
        tag("path", d="M42 92A108 58 0 0 1 258 92", fill="none", stroke="#9db4d9", stroke_dasharray="2 5"),
        marks,
        tag("circle", cx=at(now)["x"], cy=at(now)["y"], r=9, fill="#f6b63c" if dawn else "#f6dc8c"),
        tag("text", time, x=150, y=76, font_size=23, font_weight=700, **words),
        tag("text", f"Night {view.night + 1} of {params.nights}", x=150, y=95, font_size=13, **words),
        viewBox="-4 4 308 100",
        class_="clock",
        role="img",
        aria_label=f"Night {view.night + 1} of {params.nights}, {time}",
    )


def _attempt(sight: Sight, view: StressorView) -> Markup:
    params = sight.params
    if not (attempt := view.attempt):
        to_play = params.starting_hand + view.turn - params.focus_counts
        stakes = (
            f"Sleep now scores {counted(params.turns + 1 - view.turn)}. It takes a focus, then "
            f"{counted(to_play, 'card')}."
        )
        limit = (
            f"The worries played may add up to {params.multiplier:g} × the focus. "
            f"{listed(SUIT_NAMES[: params.good_suits])} are good thoughts, and are drawn in gold."
        )
        said = [tag("b", stakes), tag("small", limit)]
        if sight.eyes >= 0 and (me := view.sleepers[sight.eyes]).asleep:
            said = [tag("h3", f"Asleep, with {counted(me.points[view.night])} for tonight.")]
        return tag("div", "The night is over." if view.phase == Phase.CARRY else said, class_="attempt")
    over = attempt.worries > attempt.limit
    cards = [
        [_shown(sight, card) for card in (attempt.focus, *attempt.played)],
        [tag("span", class_="card slot")] * attempt.to_play,
    ]
    figures = (
        f"Worries {attempt.worries} of {attempt.limit}{': over the limit' * over} · "
        f"{counted(attempt.to_play, 'card')} to play"
    )
    gauge = meter(attempt.worries, attempt.limit, "Worries against the limit")
    return tag("div", tag("div", cards, class_="cards"), tag("div", tag("b", figures), gauge), class_="attempt")


def _row(sight: Sight, view: StressorView, cards: Sequence[int | None], mine: bool) -> Markup:
    def one(card: int | None) -> Markup:
        if card is None or not mine:
            return _shown(sight, card)
        if (move := joined(_VERBS[view.phase], card)) in sight.moves:
            return sight.button(move, _face(sight, card), class_="card", aria_label=sight.moves[move])
        worry = (
            f"{card_name(card)} is a worry. The focus must be a good thought: "
            f"{listed(SUIT_NAMES[: sight.params.good_suits], 'or')} (S4)."
        )
        why = "First take one of the new cards (S3)." if view.phase == Phase.TAKE else worry
        return tag("button", _face(sight, card), class_="card", aria_label=card_name(card), **refusing(why))

    return tag("div", [one(card) for card in cards], class_="cards")


def _hand(sight: Sight, view: StressorView) -> Any:
    seat = view.actor if sight.eyes < 0 else sight.eyes
    if seat < 0:
        return None
    sleeper, mine = view.sleepers[seat], bool(sight.moves)
    return [
        bool(view.offered) and tag("div", tag("h3", "Just dealt"), _row(sight, view, view.offered, mine)),
        tag(
            "div",
            tag("h3", sight.badge(seat), " is asleep" if sleeper.asleep else " holds"),
            _row(sight, view, sleeper.hand, mine),
        ),
    ]


def _seats(sight: Sight, view: StressorView) -> Markup:
    seats = []
    for seat, sleeper in enumerate(view.sleepers):
        state = "asleep z z z" if sleeper.asleep else "awake, tired" if sleeper.tired else "awake"
        chips = [
            tag("span", chip, class_="chip") for chip in (state, *[f"keeps {len(sleeper.kept)}"] * bool(sleeper.kept))
        ]
        cards = tag("div", [_shown(sight, card, True) for card in (*sleeper.kept, *sleeper.hand)], class_="cards small")
        seats.append(
            tag(
                "div",
                tag("header", sight.badge(seat), chips),
                cards,
                class_="seat",
                aria_current="true" if seat == view.actor else None,
            )
        )
    return tag("div", seats, class_="seats")


def _score_sheet(sight: Sight, view: StressorView) -> Markup:
    played = view.night + (view.phase == Phase.CARRY)
    head = tag(
        "tr",
        tag("th", "Night"),
        [tag("th", night + 1, scope="col") for night in range(sight.params.nights)],
        tag("th", "Total"),
    )
    rows = [
        tag(
            "tr",
            tag("th", sight.badge(seat), scope="row"),
            [tag("td", points if points or night < played else "") for night, points in enumerate(sleeper.points)],
            tag("th", sum(sleeper.points)),
        )
        for seat, sleeper in enumerate(view.sleepers)
    ]
    return tag("div", tag("table", head, rows, aria_label="Score sheet"), class_="sheet")


def draw(sight: Sight) -> Drawn:
    view: StressorView = sight.view
    piles = [
        tag("div", still(BACK, "The deck"), tag("small", f"Deck {view.deck}")),
        tag(
            "div",
            tag("span", class_="card slot"),
            tag("small", f"Out {len(view.discards)}"),
            title=" ".join(map(card_name, view.discards)),
        ),
    ]
    night = tag("div", _clock(view, sight.params), tag("div", piles, class_="piles"), class_="night")
    stuck = view.phase == Phase.DECIDE and len(sight.moves) == 1
    discards = tag(
        "details",
        tag("summary", "The discards"),
        tag("div", [_shown(sight, card, True) for card in view.discards], class_="cards small"),
    )
    return Drawn(
        tag("div", night, tag("div", _attempt(sight, view), _hand(sight, view), data_concern=True), class_="felt"),
        prompt="has no good thought, and must wait." if stuck else _PROMPTS[view.phase],
        buttons=[sight.button(move) for move in sight.moves if split(move)[0] != _VERBS[view.phase]],
        unavailable={"Try to sleep": "An attempt needs a good thought as its focus, and this hand has none (S4)."}
        if stuck
        else {},
        details=[_seats(sight, view), _score_sheet(sight, view), discards],
    )


def _set_up_a_hand(bench: Bench) -> None:
    params = cast(StressorParams, bench.design.params)
    if not (box := panel(bench, "hand", "Set up a hand", "style")).open:
        return
    with box, st.form("hand", border=False, width=380):
        size, deck = params.starting_hand + params.turn_draw, sorted(range(52), key=lambda card: card % 4)
        hand = st.multiselect(f"Seat 1's {size} cards at 10 pm", deck, format_func=card_name, max_selections=size)
        draws = st.multiselect("The next draws, in order", deck, format_func=card_name, max_selections=20)
        if st.form_submit_button("Deal this", type="primary"):
            record = usual_record(bench)
            try:
                script = stacked_deck(params, hand, draws, record.seed)
            except InputError as error:
                st.error(str(error))
            else:
                bench.start(replace(record, script=script, people=record.people | {0}), viewer=TEACHER)
                close_panel(bench, "hand")


TABLE = TableView(GAME, draw, extra_controls=_set_up_a_hand)
