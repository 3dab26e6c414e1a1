"""Worrywart on one phone: the Worries in view, whose turn it is, one big button, and the story so far."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.engine.contract.state import joined, split
from core.formats.record import MAX_LINE, MAX_NAME
from core.games.worrywart import GAME
from core.games.worrywart.rules.state import HEARTS, Verb
from core.games.worrywart.studies.story import markdown, turns_of
from core.games.worrywart.text.narration import SUIT_NAMES, WORRY_LETTERS, card_name
from core.games.worrywart.text.rulebook import NARRATION_RULES
from core.games.worrywart.text.teaching import OPENING_IDEAS, PROTAGONIST_IDEAS, VILLAIN_IDEAS
from core.games.worrywart.view import WorrywartView
from core.markup import Markup, tag
from core.words import counted
from pages.ui.bench import Bench
from pages.ui.games.cards import BACK, face, still
from pages.ui.play.table import Drawn, Sight, TableView, meter

FLIP = joined(Verb.FLIP)


def _field(label: Any, name: str, value: str, longest: int, hint: str) -> Markup:
    box = tag(
        "input", type="text", data_field=name, value=value, maxlength=longest, placeholder=hint, autocomplete="off"
    )
    return tag("label", tag("span", label), box)


def _ideas(ideas: tuple[str, ...], start: int) -> Markup:
    chosen = [tag("li", ideas[(2 * start + n) % len(ideas)]) for n in range(3)]
    return tag("details", tag("summary", "Stuck? Some ideas"), tag("ul", chosen))


def _worries(sight: Sight, view: WorrywartView) -> Markup:
    def worry(number: int) -> Markup:
        spoken = f"Spoken by {sight.names[view.seat_of[number + 1]]}"
        return tag(
            "div",
            tag("b", f"{WORRY_LETTERS[number]}  "),
            tag("span", sight.play.record.openings.get(number, spoken), class_="typed"),
        )

    threads = [
        tag(
            "div",
            tag("div", [worry(number) for number in thread.worries]),
            tag(
                "span", "✓ settled" if thread.settled else "tied" if len(thread.worries) > 1 else "open", class_="chip"
            ),
            class_="thread settled" if thread.settled else "thread",
        )
        for thread in view.threads
    ]
    return tag("div", threads, class_="worries", role="group", aria_label="The opening Worries")


def _opening(sight: Sight, view: WorrywartView) -> Any:
    record, voices = sight.play.record, []
    for suit, seat in enumerate(view.seat_of):
        name = record.names[seat] if seat < len(record.names) else ""
        role = f"{SUIT_NAMES[suit]}: {'Villain' if suit else 'Protagonist'}"
        fields = [_field(role, f"name:{seat}", name, MAX_NAME, f"Player {seat + 1}")]
        if suit != HEARTS:
            fields.append(
                _field(
                    f"Worry {WORRY_LETTERS[suit - 1]}",
                    f"opening:{suit - 1}",
                    record.openings.get(suit - 1, ""),
                    MAX_LINE,
                    "Type it, or just say it",
                )
            )
        voices.append(tag("div", fields, class_="voice"))
    return [
        tag("p", "The suits are dealt. Each Villain now opens with one Worry that keeps the worrywart awake."),
        voices,
        _ideas(OPENING_IDEAS, record.seed),
    ]


def _turn(sight: Sight, view: WorrywartView) -> Any:
    card = still(BACK, "No card: a mercy turn")
    if view.card is not None:
        card = still(face(view.card % 32 % 13, view.card // 32), card_name(view.card))
    role = "the Protagonist: soothe a Worry" if view.suit == HEARTS else "a Villain: make it worse"
    who = [
        tag("h3", tag("bdi", sight.names[view.seat_of[view.suit]]), f", {role}"),
        tag("ol", [tag("li", rule) for rule in NARRATION_RULES]),
    ]
    line = sight.play.record.lines.get(view.turns, "")
    return [
        tag("div", card, tag("div", who), class_="turn"),
        _field(f"Turn {view.turns}: the line", f"line:{view.turns}", line, MAX_LINE, "Type it, or just say it"),
        _ideas(PROTAGONIST_IDEAS if view.suit == HEARTS else VILLAIN_IDEAS, view.turns),
    ]


def _ratio(sight: Sight, view: WorrywartView) -> Markup:
    mine, theirs, params = view.protagonist_turns, view.turns - view.protagonist_turns, sight.params
    ratio = f" That is {theirs / mine:.1f} to 1." if mine else ""
    deck = (
        f"The deck's own ratio is {params.villains * params.villain_cards / params.protagonist_cards:.1f} to 1. "
        f"{counted(view.deck, 'card')} left."
    )
    return tag(
        "div",
        tag("b", f"Villains {theirs}, Protagonist {mine}."),
        ratio,
        meter(mine, view.turns, "The Protagonist's share of turns"),
        tag("small", deck),
    )


def _canon(sight: Sight) -> Markup:
    lines, items = sight.play.record.lines, []
    for turn in reversed(turns_of(sight.play.match, list(sight.names))):
        if turn.number in lines:
            items.append(
                tag(
                    "li",
                    tag("small", f"{turn.number}. ", tag("bdi", sight.names[turn.seat])),
                    tag("span", lines[turn.number], class_="typed"),
                )
            )
    return tag(
        "div",
        tag("h3", "The canon"),
        tag("ol", items, class_="canon") if items else tag("small", "Lines that you type gather here."),
    )


def draw(sight: Sight) -> Drawn:
    view: WorrywartView = sight.view
    if view.actor < 0:
        felt = [
            tag(
                "div",
                tag("h3", "Sweet dreams." if view.happy else "Still awake, but that is enough for tonight."),
                class_="turn",
            )
        ]
    else:
        felt = [_turn(sight, view) if view.turns else _opening(sight, view)]
        felt += [sight.button(FLIP, class_="flip")] if FLIP in sight.moves else []
    agreements = [
        sight.button(move, class_=None if split(move)[0] == Verb.END_HAPPILY else "plain")
        for move in sight.moves
        if move != FLIP
    ]
    still_open = joined(Verb.END_HAPPILY) not in sight.moves
    return Drawn(
        [
            tag("div", _worries(sight, view) if view.turns else None, style="display:contents"),
            tag("div", felt, class_="felt"),
        ],
        buttons=[tag("b", "If you all agree:", style="width:100%"), agreements],
        unavailable={"End happily": "Every Worry must be settled first (W6)."} if still_open else {},
        details=[_ratio(sight, view), _canon(sight)],
    )


def _story_download(bench: Bench) -> None:
    def story() -> str:
        assert bench.play
        return markdown(replace(bench.play.record, moves=tuple(bench.play.match.moves)))

    st.download_button(
        "Story", story, "worrywart-story.md", icon=":material/download:", size="small", on_click="ignore"
    )


TABLE = TableView(GAME, draw, secrets=False, obvious_move=FLIP, extra_controls=_story_download)
