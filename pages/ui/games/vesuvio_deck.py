"""Vesuvio's equipment deck editor, with what each card is worth."""

from functools import partial
from typing import cast

import streamlit as st

from core.analysis.estimates import in_full, interval, number
from core.engine.clauses.clause import Card, Clause
from core.engine.clauses.house import Entry
from core.engine.contract.metrics import SHARE
from core.games.vesuvio.rules.house.cards import WRITTEN
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.deck import Worths, card_worths, with_points
from core.markup import Markup, tag
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.parts.house import editing
from pages.ui.parts.house.entries import entry_card
from pages.ui.parts.house.section import next_steps
from pages.ui.parts.settling import FIRST_LOOK, measured
from pages.ui.widgets.pieces import blind_spots, literal

_NEW_CARD = Card(name="new card", clauses=(Clause(when="escapes", effect="gain_points"),))
_STEPS = (("Weaken", "trending_down", -1, "less"), ("Strengthen", "trending_up", 1, "more"))


def _step_buttons(bench: Bench, entry: Entry) -> None:
    for label, icon, points, way in _STEPS:
        st.button(
            label,
            icon=f":material/{icon}:",
            size="small",
            key=bench.key(f"{entry.rule}:{entry.key}:{label}"),
            help=None if bench.browser.narrow else f"Its holder scores 1 point {way}. Edit changes what it does.",
            on_click=editing.edit,
            args=(bench, entry, partial(with_points, points=points)),
        )


def _worth(worths: Worths, name: str) -> Markup:
    wins, average = worths.wins[name], worths.average
    standing = "above average" if wins.above(average) else "below average" if wins.below(average) else "about average"
    most = max(2 * average, worths.wins[worths.ranked[0]].value or 0)
    return tag(
        "div",
        tag("meter", value=f"{wins.value:.3f}", max=f"{most:.3f}", aria_hidden="true"),
        tag(
            "span", "Its holder wins ", tag("b", number(wins.value, SHARE)), f" ({interval(wins, SHARE)}): {standing}."
        ),
        class_="worth",
    )


def _verdict(worths: Worths, staged: bool, provisional: bool) -> None:
    best, *_, worst = worths.ranked
    gap = in_full(worths.gap, SHARE, True).replace("+", "")
    st.markdown(f"**Best: {literal(best)}. Worst: {literal(worst)}.** Their holders' wins differ by {gap}.")
    aside = " These games start in base camp. From your staged position, only the cards that it hands out are played."
    played = FIRST_LOOK if provisional else f"Cards dealt at random, with {worths.design.table_in_words}."
    st.caption(played + aside if staged else played)


def deck_editor(bench: Bench) -> None:
    params = cast(VesuvioParams, bench.design.params)

    def change(**changes: object) -> None:
        editing.attempt(bench, "deck", lambda: changes)

    if not params.equipment:
        st.markdown("This design has no equipment.")
        st.button("Play with equipment", type="primary", on_click=change, kwargs={"equipment": True})
        return
    worths, provisional = measured(bench, "cards", card_worths)
    with st.container(width=820):
        with st.container(gap="xxsmall", key="deck-verdict"):
            if worths:
                _verdict(worths, params.starts_midway, provisional)
            else:
                st.markdown("A card's worth is shown once there are two kinds to compare, in games that erupt.")
        for entry in params.entries:
            if entry.held:
                figures = entry_card(bench, entry, partial(_step_buttons, bench, entry))
                if worths and entry.name in worths.wins:
                    figures.html(_worth(worths, entry.name))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.button("Invent a card", icon=":material/add:", on_click=editing.add, args=(bench, _NEW_CARD, "deck"))
            if params.cards != WRITTEN:
                st.button("Back to the written deck", on_click=change, kwargs={"cards": WRITTEN})
            st.caption(f"{counted(params.deck_size, 'card')} in the deck.")
        editing.refusal(bench, "deck")
        if params.cards != WRITTEN:
            next_steps(bench)
        blind_spots(bench.design)
