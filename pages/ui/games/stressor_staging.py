"""The panel in which a teacher sets up a hand of Stressor."""

from dataclasses import replace
from typing import Any, cast

import streamlit as st

from core.engine.contract.game import TEACHER
from core.errors import InputError
from core.games.stressor.rules.cards import suit_of
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.text.names import card_name
from core.games.stressor.text.teaching import stacked_deck
from pages.ui.bench.bench import Bench
from pages.ui.tabs.play.panels import close_panel, panel
from pages.ui.widgets.pieces import literal


def _deck(params: StressorParams) -> dict[str, int]:
    """A menu tells its entries apart by their words, so the copies of a card are numbered."""
    deck: dict[str, int] = {}
    for card in sorted(params.faces, key=lambda card: suit_of(params.faces[card])):
        name = card_name(params, card)
        copies = sum(each.partition(" (")[0] == name for each in deck)
        deck[f"{name} (no. {copies + 1})" if copies else name] = card
    return deck


def set_up_a_hand(bench: Bench) -> None:
    """The menus keep their picks when the panel closes, which those in an `st.form` would not."""
    params = cast(StressorParams, bench.design.params)
    if not (box := panel(bench, "hand", "Set up a hand", "style")).open:
        return
    deck, size = _deck(params), params.starting_hand + params.turn_draw
    kept: dict[str, Any] = {"select_all": False, "persist_state": "session"}
    with box, st.container(width=380):
        hand = st.multiselect(f"Seat 1's {size} cards at 10 pm", deck, key="staged hand", **kept)
        draws = st.multiselect("The next draws, in order", deck, key="staged draws", max_selections=20, **kept)
        if st.button("Deal this", type="primary"):
            record = bench.playing.usual_record(bench.design, bench.scene.seed)
            try:
                script = stacked_deck(
                    params, [deck[name] for name in hand], [deck[name] for name in draws], record.seed
                )
            except InputError as error:
                st.error(literal(error))
            else:
                bench.playing.set_up(replace(record, script=script, people=record.people | {0}), TEACHER)
                close_panel(bench, "hand")
