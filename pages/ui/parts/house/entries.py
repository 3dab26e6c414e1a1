"""One house rule or card on a page: its sentence, how it fares in play, and its editor."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core.analysis.firings import Firing, count_firings, find_firing
from core.engine.clauses import drafting
from core.engine.clauses.clause import MAX_CARD_CLAUSES, MAX_COPIES, MAX_NAME, Card, Clause
from core.engine.clauses.english import capital
from core.engine.clauses.house import Entry
from core.engine.contract.game import TEACHER
from core.formats.record import GameRecord
from core.markup import tag
from pages.ui.bench.bench import Bench
from pages.ui.parts.house import editing
from pages.ui.parts.house.editing import OPEN, house, opened
from pages.ui.parts.house.sentence import Sentence
from pages.ui.parts.settling import measured
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.owned import control
from pages.ui.widgets.pieces import literal


def heading(title: str, text: str, after: str = "", off: bool = False) -> None:
    show_html(
        tag("div", tag("b", tag("bdi", title)), after, tag("p", text), class_="own-rule off" if off else "own-rule")
    )


def edit_button(bench: Bench, thing: str, key: str) -> bool:
    """Says whether the thing is open."""
    is_open = opened(bench) == thing
    label, icon = ("Done", "check") if is_open else ("Edit", "edit")
    choice = (OPEN, "" if is_open else thing)
    st.button(label, icon=f":material/{icon}:", size="small", key=f"{label}:{key}", on_click=bench.choose, args=choice)
    return is_open


def _show_me(bench: Bench, entry: Entry, firing: Firing) -> None:
    """Asking again finds the next such deal."""
    match, before = find_firing(firing.design, entry, bench.scene.seed, bench.playing.next_deals.get(entry.name, 0))
    bench.playing.next_deals[entry.name] = match.index + 1
    when = "comes with the next move" if before >= 0 else "has fired at the deal"
    bench.playing.start(GameRecord.of(match), max(before, 0), TEACHER, f"“{entry.name}” {when}.")
    bench.update(tab="play")


def _edit_ability(bench: Bench, entry: Entry, place: int, change: Callable[[Clause], Clause | None]) -> None:
    def changed(card: Card) -> Card:
        clauses = (change(clause) if n == place else clause for n, clause in enumerate(card.clauses))
        return card.model_copy(update={"clauses": tuple(filter(None, clauses))})

    editing.edit(bench, entry, changed)


def _card_editor(bench: Bench, entry: Entry, card: Card, key: str) -> None:
    words = house(bench).vocabulary()
    for place, clause in enumerate(card.clauses):
        with st.container(border=True):
            edit = partial(_edit_ability, bench, entry, place)
            Sentence(f"{key}:{place}", clause, words, True, bench.browser.narrow, edit).draw()
            drop = partial(lambda shown, now: None if now == shown else now, clause)
            st.button(
                "Drop this ability",
                icon=":material/close:",
                size="small",
                key=f"{key}:{place}:drop",
                on_click=edit,
                args=(drop,),
            )
    if len(card.clauses) < MAX_CARD_CLAUSES:
        more = (bench, entry, "clauses", (*card.clauses, drafting.first_clause(drafting.TRIGGER, words, True)))
        st.button(
            "Add an ability",
            icon=":material/add:",
            size="small",
            key=f"{key}:more",
            on_click=editing.set_field,
            args=more,
        )


def _editor(bench: Bench, entry: Entry) -> None:
    key, change = bench.key(entry.rule), partial(editing.set_field, bench, entry)
    with st.container(horizontal=True, gap="xsmall"):
        control(f"{key}:name", entry.name, partial(change, "name"), st.text_input, "Name", max_chars=MAX_NAME)
        if isinstance(card := entry.part, Card):
            control(
                f"{key}:copies",
                card.copies,
                partial(change, "copies"),
                st.number_input,
                "Copies",
                0,
                MAX_COPIES,
                width=130,
            )
    if isinstance(entry.part, Card):
        _card_editor(bench, entry, entry.part, key)
    else:
        Sentence(
            key,
            entry.part,
            house(bench).vocabulary(),
            False,
            bench.browser.narrow,
            partial(editing.edit, bench, entry),
        ).draw()
        if entry.place:
            st.button(
                "Move up",
                icon=":material/arrow_upward:",
                size="small",
                help="Rules apply in the order listed.",
                key=f"{key}:up",
                on_click=editing.move_up,
                args=(bench, entry),
            )


def _fares(firing: Firing, provisional: bool) -> None:
    if provisional:
        st.caption(f"A first look, while learners practise. {firing.in_words}")
    elif firing.share.value and not firing.idle_with:
        st.caption(firing.in_words)
    else:
        st.warning(literal(firing.in_words), icon=":material/bedtime:")


def entry_card(bench: Bench, entry: Entry, more_buttons: Callable[[], None] = lambda: None) -> Any:
    """Returns the place under its sentence, for more figures."""
    part, words, key = entry.part, house(bench).vocabulary(), bench.key(f"{entry.rule}:{entry.key}")
    in_play = entry.in_play and (entry.written or entry in house(bench).own_entries)
    with st.container(border=True, gap="xsmall"):
        copies = f" × {part.copies}" if isinstance(part, Card) and part.copies != 1 else ""
        heading(capital(entry.name), entry.text(words), copies, off=not in_play)
        figures, buttons = (
            st.container(gap="xsmall"),
            st.container(horizontal=True, vertical_alignment="center", gap="xsmall"),
        )
        with buttons:
            if isinstance(part, Clause):
                control(
                    bench.key(f"{entry.rule}:on"),
                    part.on,
                    partial(editing.set_field, bench, entry, "on"),
                    st.toggle,
                    "On",
                )
            more_buttons()
            is_open = edit_button(bench, entry.rule, bench.key(entry.rule))
            if isinstance(part, Card):
                copy = (bench, part.model_copy(update={"copies": 1}), entry.rule, entry)
                st.button(
                    "Copy",
                    icon=":material/content_copy:",
                    size="small",
                    key=f"{key}:copy",
                    on_click=editing.add,
                    args=copy,
                )
            st.button(
                "Remove",
                icon=":material/delete:",
                size="small",
                key=f"{key}:remove",
                on_click=editing.remove,
                args=(bench, entry),
            )
        firings = st.container() if entry.held else figures  # or Weaken would move from under the finger
        editing.refusal(bench, entry.rule)
        if is_open:
            _editor(bench, entry)
    idle = house(bench).why_idle(entry) if in_play and not entry.written else []
    simulated = sum(clause.simulated for clause in entry.rows.values())
    for why in idle:
        subject = "It" if simulated == 1 else "One of its abilities"
        firings.warning(literal(f"{subject} does nothing: {why}."), icon=":material/bedtime:")
    if in_play and len(idle) < simulated and not entry.written:
        counts, provisional = measured(bench, "firings", count_firings)
        firing = counts[entry.name]
        with firings:
            _fares(firing, provisional)
        if firing.share.value:
            buttons.button(
                "Show me a game",
                icon=":material/search:",
                size="small",
                key=f"{key}:show",
                on_click=_show_me,
                args=(bench, entry, firing),
            )
    return figures
