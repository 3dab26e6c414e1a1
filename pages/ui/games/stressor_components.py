"""Stressor's components: the deck, the points for each hour, and powers for ranks and suits."""

from collections.abc import Callable, Mapping
from functools import partial
from statistics import mean
from typing import cast

import streamlit as st

from core.engine.clauses.clause import Clause, Condition
from core.engine.clauses.english import quantity
from core.games.stressor.rules import cards
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.vocabulary import RANK_WORDS, SUIT_WORDS
from core.games.stressor.text.changes import deck_in_words
from core.games.stressor.text.names import RANK_GROUPS, SUIT_GROUPS, face_name, hour
from core.words import RANKS, counted, listed
from pages.ui.bench.bench import Bench
from pages.ui.parts.house import editing
from pages.ui.parts.house.entries import entry_card
from pages.ui.parts.sections import Sections
from pages.ui.widgets.owned import control, remembered

Copies = Mapping[int, int]  # by face
_RANK_FACES = list(RANK_GROUPS.values())
_ABOUT_A_CARD = {"rank", "suit", "face_card", "good", "value"}
_FIRST_POWERS = {
    "counts less": Clause(number="card_worry", change="less", amount=3),
    "does something when played": Clause(when="plays", effect="swap"),
    "gives a higher limit as the focus": Clause(number="limit", change="more", amount=4),
    "can be the focus, though a worry": Clause(number="worry_as_focus", change="set", amount=10),
}


def _params(bench: Bench) -> StressorParams:
    return cast(StressorParams, bench.design.params)


def _change(bench: Bench, name: str, value: object) -> None:
    editing.attempt(bench, "components", lambda: {name: value})


def _edit_deck(bench: Bench, edit: Callable[[Copies], Copies]) -> None:
    """`edit` gets the deck as it is when the change arrives, so that quick changes add up."""
    copies = dict(enumerate(_params(bench).copies))
    _change(bench, "deck", cards.write_deck({**copies, **edit(copies)}))


def _rank_pills(bench: Bench, label: str, groups: list[list[int]]) -> None:
    """A pill for each rank, which takes its group of faces out of the deck or puts them back."""

    def present(copies: Copies) -> list[int]:
        return [rank for rank, faces in enumerate(groups) if any(copies[face] for face in faces)]

    def apply(chosen: list[int]) -> None:
        _edit_deck(
            bench,
            lambda copies: {
                face: int(rank in chosen) for rank in {*chosen} ^ {*present(copies)} for face in groups[rank]
            },
        )

    now, ranks = present(dict(enumerate(_params(bench).copies))), range(len(RANKS))
    control(
        bench.key(f"deck:{label}"),
        now,
        apply,
        st.pills,
        label,
        ranks,
        format_func=RANKS.__getitem__,
        selection_mode="multi",
    )


def _copies(bench: Bench, face: int, label: str) -> None:
    def apply(number: int) -> None:
        _edit_deck(bench, lambda copies: {face: number})

    now = _params(bench).copies[face]
    control(bench.key(f"deck:{face}"), now, apply, st.number_input, label, 0, cards.MAX_COPIES, width=150)


def _deck(bench: Bench) -> None:
    params = _params(bench)
    worries = [params.value_of(card) for card in params.faces if not params.is_good(card)]
    good, average = len(params.faces) - len(worries), f" that average {mean(worries):.1f}" if worries else ""
    makeup = f"{counted(good, 'good thought')}, and {quantity(len(worries), 'worry|worries')}{average}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{counted(len(params.faces), 'card')}:** {makeup}.")
        standard = partial(_change, bench, "deck", cards.STANDARD)
        st.button("Back to the standard deck", size="small", on_click=standard, disabled=not deck_in_words(params))
    editing.refusal(bench, "components")
    st.caption("Tap a card to take it out, or to put it back.")
    with st.container(gap="xsmall"):
        _rank_pills(bench, "Every suit at once", _RANK_FACES)
        for name, faces in SUIT_GROUPS.items():
            _rank_pills(bench, name, [[face] for face in faces])
    st.markdown("**More cards**")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _copies(bench, cards.JOKER, "Jokers")
        for face in range(cards.DECK_SIZE):
            if params.copies[face] > 1:
                _copies(bench, face, f"Copies of {face_name(face)}")
        single = [face for faces in SUIT_GROUPS.values() for face in faces if params.copies[face] == 1]
        control(
            bench.key("deck:copy"),
            None,
            lambda face: _edit_deck(bench, lambda copies: {} if face is None else {face: 2}),
            st.selectbox,
            "Add a second copy of",
            single,
            format_func=face_name,
            placeholder="Choose a card",
            width=190,
        )
    st.caption(
        f"A Joker is a good thought worth {params.face_value}. Up to {cards.MAX_ADDED} cards can be added in all."
    )


def _points(bench: Bench) -> None:
    params = _params(bench)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Falling asleep scores {listed(params.points_by_turn, 'or')}**, by the hour.")
        usual = partial(_change, bench, "hour_points", cards.USUAL)
        st.button("Back to the usual points", size="small", on_click=usual, disabled=params.hour_points == cards.USUAL)
    editing.refusal(bench, "components")
    with st.container(width=520):
        for turn, points in enumerate(params.points_by_turn, 1):
            label = f"Asleep at {hour(turn, params.turns)}"
            control(
                bench.key(f"points:{turn}"),
                points,
                partial(_change, bench, f"hour_points.{turn}"),
                st.slider,
                label,
                0,
                cards.MAX_POINTS,
            )


def _powers(bench: Bench) -> None:
    kinds = {word: Condition(fact="rank", among=(word,)) for word in RANK_WORDS}
    kinds |= {word: Condition(fact="suit", among=(word,)) for word in SUIT_WORDS[: cards.SUIT_COUNT]}
    kinds["a face card"] = Condition(fact="face_card")
    for entry in _params(bench).entries:
        if any(each.fact in _ABOUT_A_CARD for clause in entry.rows.values() for each in clause.conditions):
            entry_card(bench, entry)
    st.markdown("**Give a rank or a suit a power.** Start from one of these, then change any part of it.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = remembered(bench, "powers.card", "a King", st.selectbox, "Which cards", list(kinds), width=160)
        power = remembered(
            bench, "powers.power", "counts less", st.selectbox, "Their power", list(_FIRST_POWERS), width=300
        )
        name = f"{kind.partition(' ')[2].capitalize()} power"
        clause = _FIRST_POWERS[power].model_copy(update={"name": name, "conditions": (kinds[kind],)})
        st.button("Add the power", icon=":material/add:", type="primary", on_click=editing.add, args=(bench, clause))
    editing.refusal(bench, "add")


COMPONENTS: Sections = {"deck": ("Deck", _deck), "points": ("Points", _points), "powers": ("Card powers", _powers)}
