"""Vesuvio's board editor: tap a square to fix its tile, or to add, move or remove a slope."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, cast

import streamlit as st

from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.notation import DIRT, MAX_SLOPE_LENGTH, MINES, RIFT, SHUFFLED, SLOPE_LETTERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies import reshaping
from core.games.vesuvio.studies.drawing import board_picture, tile_name
from core.markup import tag
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.parts.controls import setting_control
from pages.ui.parts.house.editing import attempt, refusal
from pages.ui.widgets.elements import component
from pages.ui.widgets.owned import control

_mount = component(Path(__file__).with_name("board_editor.js"))
_TILES = {SHUFFLED: "Shuffled", DIRT: "Dirt", RIFT: "Rift", **{mine: f"Mine {mine}" for mine in MINES}}
NEW = "new"


@dataclass
class _Hand:
    """What the designer is in the middle of."""

    square: int = 0  # none
    placing: str = ""  # the next tap gives the other end of a NEW slope, or this slope's "foot" or "head"
    last_tap: int = 0


def _params(bench: Bench) -> VesuvioParams:
    return cast(VesuvioParams, bench.design.params)


def _hand(bench: Bench) -> _Hand:
    hand: _Hand = st.session_state.setdefault(bench.key("board hand"), _Hand())
    if hand.square > _params(bench).squares:
        hand.square, hand.placing = 0, ""
    return hand


def _reshape(bench: Bench, how: Callable[..., reshaping.Changes], *arguments: int, **more: int) -> bool:
    return attempt(bench, "board", lambda: how(_params(bench), *arguments, **more))


def _tap(bench: Bench, square: int) -> None:
    hand, params = _hand(bench), _params(bench)
    slope = reshaping.slope_at(params, hand.square)
    if hand.placing == NEW:
        if _reshape(bench, reshaping.add_slope, hand.square, square):
            hand.square, hand.placing = params.squares + 1, ""
    elif hand.placing and slope is not None:
        if _reshape(bench, reshaping.change_slope, slope, **{hand.placing: square}):
            hand.placing = ""
    else:
        hand.square, hand.placing = square, ""


def _picture(bench: Bench, hand: _Hand) -> None:
    params, key = _params(bench), bench.key("board")

    def tapped() -> None:
        match taps := st.session_state[key].tapped:
            case [*_]:
                for tap in taps[-4:]:
                    match tap:
                        case [int(at), int(square)] if at > hand.last_tap and 0 < square <= _params(bench).squares:
                            hand.last_tap = at
                            _tap(bench, square)

    def as_button(square: int, drawn: Any) -> Any:
        tile = tile_name(params.fixed[square]) if square in params.fixed else "shuffled"
        name, pressed = f"{mountain(params)[square].name.capitalize()}: {tile}", str(square == hand.square).lower()
        ring = tag("circle", r=28, class_="ring")
        return tag(
            "g", ring, drawn, data_square=square, role="button", tabindex=0, aria_label=name, aria_pressed=pressed
        )

    _mount(key=key, data={"picture": str(board_picture(params, wrap=as_button))}, on_tapped_change=tapped)


def _place_button(hand: _Hand, label: str, placing: str) -> None:
    st.button(label, size="small", on_click=setattr, args=(hand, "placing", placing))


def _slope_controls(bench: Bench, hand: _Hand, which: int) -> None:
    slope = _params(bench).slope_list[which]
    first = hand.square - int(_params(bench).labels[hand.square][1:]) + 1

    def resize(squares: int) -> None:
        if which < len(_params(bench).slope_list) and _reshape(bench, reshaping.change_slope, which, squares=squares):
            hand.square = min(hand.square, first + squares - 1)

    def remove() -> None:
        if hand.square and _reshape(bench, reshaping.remove_slope, which):
            hand.square = 0

    label = f"Squares on slope {SLOPE_LETTERS[which]}"
    control(bench.key(f"slope{which}"), slope.squares, resize, st.number_input, label, 1, MAX_SLOPE_LENGTH, width=150)
    _place_button(hand, f"Move its foot ({slope.foot})", "foot")
    _place_button(hand, f"Move its head ({slope.head})", "head")
    st.button("Remove the slope", icon=":material/delete:", size="small", on_click=remove)


def _square_controls(bench: Bench, hand: _Hand) -> None:
    params = _params(bench)
    if not hand.square:
        st.markdown("Tap a square to fix its tile, or to add or change a slope.")
    elif hand.placing:
        end = f"the other end of the slope from {hand.square}" if hand.placing == NEW else f"the slope's {hand.placing}"
        st.markdown(f"**Tap a square of the trail** for {end}.")
        _place_button(hand, "Cancel", "")
    else:
        fix, label = (
            partial(_reshape, bench, reshaping.fix_tile, hand.square),
            f"The tile on {mountain(params)[hand.square].name}",
        )
        tile, key = params.fixed.get(hand.square, SHUFFLED), bench.key(f"tile{hand.square}")
        control(key, tile, cast(Any, fix), st.pills, label, list(_TILES), format_func=_TILES.get, required=True)
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            if (which := reshaping.slope_at(params, hand.square)) is None:
                _place_button(hand, "Start a slope here", NEW)
            else:
                _slope_controls(bench, hand, which)
            st.button("Done", icon=":material/check:", size="small", on_click=setattr, args=(hand, "square", 0))
    refusal(bench, "board")


def board_editor(bench: Bench) -> None:
    params, hand = _params(bench), _hand(bench)
    picture, controls = st.columns(2, gap="medium")
    with picture:
        _picture(bench, hand)
    with controls:
        with st.container(border=True, gap="xsmall", key="square-in-hand" if hand.square else None):
            _square_controls(bench, hand)
        grid = st.grid(2, min_column_width=150)
        for names in (("tier_lengths",), ("rifts", "mines_1", "mines_2", "mines_4")):
            with grid.container():
                for name in names:
                    setting_control(bench, params.named(name), "components")
        shuffled = counted(params.squares - len(params.fixed), "blank square")
        st.caption(
            f"The other {counted(params.dirt, 'tile')} are dirt. Tiles are shuffled onto the {shuffled} for each game."
        )
