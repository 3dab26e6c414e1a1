"""The panel in which a teacher sets up a position of Vesuvio."""

from collections import Counter
from dataclasses import replace
from typing import Any, cast

import streamlit as st

from core.engine.clauses.english import capital
from core.engine.contract.game import TEACHER
from core.errors import InputError
from core.games.vesuvio.rules.board import mountain, stone_kinds
from core.games.vesuvio.rules.notation import MAX_SQUARES, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.staging import MAX_DEBT, MAX_ROUND, MAX_TOTAL, Position, Start
from pages.ui.bench.bench import Bench
from pages.ui.tabs.play.panels import close_panel, panel
from pages.ui.widgets.pieces import literal


def _kept(name: str) -> dict[str, Any]:
    """What was picked outlasts the closing of the panel."""
    return {"key": f"stage:{name}", "persist_state": "session"}


def _last_position(bench: Bench, params: VesuvioParams) -> Position:
    """The one on the table, so that it can be varied, if it suits the design."""
    try:
        staged = cast(VesuvioParams, bench.playing.play.record.design.params).staged if bench.playing.play else ()
        return params.changed({"staged": staged or params.staged or [{}]}).staged[0]
    except InputError:
        return Position()


def _seat(params: VesuvioParams, seat: int, start: Start, stones: list[int]) -> dict[str, Any]:
    places = {label: capital(place.name) for label, place in zip(params.labels, mountain(params), strict=True)}
    kinds, names, cards = stone_kinds(params), _stone_names(params), [entry.name for entry in params.deck]
    with st.container(horizontal=True, wrap=False):
        at = params.labels.index(start.square)
        square = st.selectbox("Square", places, at, places.__getitem__, filter_mode=None, **_kept(f"{seat}:at"))
        debt = st.number_input("AP owed", 0, MAX_DEBT, start.debt, **_kept(f"{seat}:debt"))
    chosen = st.multiselect("Stones", names, stones, names.__getitem__, select_all=False, **_kept(f"{seat}:stones"))
    held = st.multiselect("Equipment", cards, [name for name in start.cards if name in cards], **_kept(f"{seat}:gear"))
    faces = [{"tier": TIERS[kinds[stone].tier], "worth": kinds[stone].worth} for stone in chosen]
    return {"square": square, "stones": faces, "cards": held, "debt": debt}


def _stone_names(params: VesuvioParams) -> dict[int, str]:
    """A menu tells its entries apart by their words, so the copies of a stone are numbered."""
    names, seen = {}, Counter[str]()
    for stone, kind in stone_kinds(params).items():
        seen[name := f"{capital(TIERS[kind.tier])}, worth {kind.worth}"] += 1
        names[stone] = name if seen[name] == 1 else f"{name} (no. {seen[name]})"
    return names


def _seats(params: VesuvioParams) -> list[str]:
    return [f"Seat {seat + 1}" for seat in range(params.players)]


def _fields(params: VesuvioParams, last: Position) -> dict[str, Any]:
    with st.container(horizontal=True, wrap=False):
        erupts = f"It has erupted if this is over {params.eruption_threshold}."
        total = st.number_input("The total", 0, MAX_TOTAL, last.total, help=erupts, **_kept("total"))
        lava = st.number_input(
            "Lava", 0, MAX_SQUARES, last.lava, help="Squares that it has run from the top.", **_kept("lava")
        )
        number = st.number_input("Round", 1, MAX_ROUND, last.round, **_kept("round"))
    players, starts, hands = [], iter(last.players), iter(last.hands(params))
    for seat, tab in enumerate(st.tabs(_seats(params))):
        with tab, st.container(gap="xsmall"):
            players.append(_seat(params, seat, next(starts, Start()), next(hands, [])))
    return {"total": total, "lava": lava, "round": number, "players": players}


def _start(bench: Bench, position: dict[str, Any], lasting: bool) -> None:
    staged = bench.design.changed({"staged": [position]}).params
    bench.use(staged if lasting else bench.design.changed({"staged": ()}).params)
    record = bench.playing.usual_record(bench.design, bench.scene.seed)
    people = record.people | {position["to_move"] - 1}
    bench.playing.set_up(replace(record, design=record.design.with_params(staged), people=people), TEACHER)


def set_up_a_position(bench: Bench) -> None:
    params = cast(VesuvioParams, bench.design.params)
    if not (box := panel(bench, "position", "Set up a position", "tour")).open:
        return
    last, seats = _last_position(bench, params), _seats(params)
    with box, st.container(gap="xsmall", width=380):
        position = _fields(params, last)
        lasting = st.checkbox("Start simulations and new games here too", bool(params.staged))
        refusal = st.empty()
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            to_move = (
                seats.index(st.selectbox("To move", seats, last.to_move - 1, filter_mode=None, **_kept("mover"))) + 1
            )
            submitted = st.button("Play from here", type="primary")
        if submitted:
            try:
                _start(bench, position | {"to_move": to_move}, lasting)
            except InputError as error:
                refusal.error(literal(error))
            else:
                close_panel(bench, "position")
    if params.staged:
        box.button("Start from base camp again", on_click=bench.change, args=({"staged": ()},))
