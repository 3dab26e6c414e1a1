"""A designer's counters, and the settings that depend on the number of players."""

from functools import partial
from typing import Any

import streamlit as st

from core.engine.clauses import drafting
from core.engine.clauses.by_players import ByPlayers, can_vary
from core.engine.clauses.clause import MAX_COUNTER_NAME, MAX_COUNTERS, Counter
from core.engine.clauses.counters import TOPIC, uses
from core.engine.clauses.english import capital
from core.engine.clauses.menus import Option
from core.engine.contract.params import Setting, shown
from core.errors import InputError
from core.words import counted, listed
from pages.ui.bench.bench import Bench
from pages.ui.parts.house import editing
from pages.ui.parts.house.editing import OPEN, house, opened
from pages.ui.parts.house.entries import edit_button, heading
from pages.ui.parts.house.menu import word_menu
from pages.ui.widgets.owned import control

_OWNERS = {"table": "The whole table", "player": "Each player"}
_NEW_COUNTER = "Tally"


def _remove_button(key: str, *arguments: Any) -> None:
    st.button("Remove", icon=":material/delete:", size="small", key=key, on_click=arguments[0], args=arguments[1:])


def _edit_counter(bench: Bench, place: int, field: str, value: str) -> None:
    editing.attempt(bench, f"K{place + 1}", lambda: drafting.counter_changed(house(bench), place, {field: value}))


def _remove_counter(bench: Bench, place: int, counter: Counter) -> None:
    def without() -> dict[str, Any]:
        entries = house(bench).entries
        if users := [f"“{each.name}”" for each in entries if any(uses(rule, counter) for rule in each.rows.values())]:
            raise InputError(f"This counter is used by {listed(users)}, so change or remove that first.")
        return {"counters": [each for each in house(bench).counters if each != counter]}

    if editing.attempt(bench, f"K{place + 1}", without):
        bench.choose(OPEN, "")


def _counter_card(bench: Bench, place: int, counter: Counter) -> None:
    key, change = bench.key(thing := f"K{place + 1}"), partial(_edit_counter, bench, place)
    with st.container(border=True, gap="xsmall"):
        heading(capital(counter.name), house(bench).describe(counter))
        with st.container(horizontal=True, gap="xsmall"):
            is_open = edit_button(bench, thing, key)
            _remove_button(f"{key}:{counter.name}:remove", _remove_counter, bench, place, counter)
        editing.refusal(bench, thing)
        if not is_open:
            return
        with st.container(horizontal=True, gap="xsmall"):
            name = (partial(change, "name"), st.text_input, "Name of the counter")
            control(f"{key}:name", counter.name, *name, max_chars=MAX_COUNTER_NAME)
            owner = (partial(change, "of"), st.segmented_control, "Who has one", list(_OWNERS))
            control(f"{key}:of", counter.of, *owner, format_func=_OWNERS.get, required=True)
        st.caption(f"Rules can raise it, ask about it, and act when it reaches a number. Look under “{TOPIC}”.")


def _add_counter(bench: Bench) -> None:
    """A double tap adds one."""
    counters = house(bench).counters
    if counters and opened(bench) == f"K{len(counters)}" and drafting.is_unnamed(counters[-1].name, _NEW_COUNTER):
        return
    name = drafting.free_among([each.name for each in counters], _NEW_COUNTER)
    if editing.attempt(bench, "extras", lambda: {"counters": [*counters, Counter(name=name)]}):
        bench.choose(OPEN, f"K{len(counters) + 1}")


def _counts(bench: Bench) -> list[int]:
    return [int(players) for players in house(bench).named("players").options]


def _level(bench: Bench, name: str) -> ByPlayers:
    """The setting as it is now, for each number of players from 2 up."""
    counts = tuple(players for players in _counts(bench) if players > 1)
    return ByPlayers(setting=name, players=counts, values=(house(bench).value(name),) * len(counts))


def _unvaried(bench: Bench) -> dict[str, Setting]:
    varied = {each.setting for each in house(bench).by_players}
    return {name: each for name, each in can_vary(house(bench).settings()).items() if name not in varied}


def _replace_part(bench: Bench, place: int, name: str, *new: ByPlayers) -> bool:
    parts = [each for old in house(bench).by_players for each in (new if old.setting == name else (old,))]
    return editing.attempt(bench, f"N{place + 1}", lambda: {"by_players": parts})


def _set_value(bench: Bench, place: int, name: str, players: int, value: Any) -> None:
    for part in house(bench).by_players:
        if part.setting == name:
            _replace_part(bench, place, name, part.with_value(players, value))


def _remove_part(bench: Bench, place: int, name: str) -> None:
    if _replace_part(bench, place, name):
        bench.choose(OPEN, "")


def _value_control(bench: Bench, place: int, part: ByPlayers, players: int) -> None:
    setting, value = house(bench).named(part.setting), part.value_for(players)
    key, change = bench.key(f"N:{setting.name}:{players}"), partial(_set_value, bench, place, setting.name, players)
    label, kind = counted(players, "player"), type(setting.default)
    if setting.numeric:
        low, high, step = (kind(number or 0) for number in (setting.low, setting.high, setting.step))
        control(key, kind(value), change, st.number_input, label, low, high, step=step, width=140)
    else:
        control(
            key, value, change, st.selectbox, label, setting.options, format_func=shown, filter_mode=None, width=140
        )


def _by_players_card(bench: Bench, place: int, part: ByPlayers) -> None:
    key, setting = bench.key(thing := f"N{place + 1}"), house(bench).named(part.setting)
    with st.container(border=True, gap="xsmall"):
        heading("By the number of players", house(bench).describe(part))
        with st.container(horizontal=True, gap="xsmall"):
            is_open = edit_button(bench, thing, key)
            _remove_button(f"{key}:{part.setting}:remove", _remove_part, bench, place, part.setting)
        editing.refusal(bench, thing)
        if not is_open:
            return

        def choose(name: str) -> None:
            _replace_part(bench, place, part.setting, _level(bench, name))

        offered = {setting.name, *_unvaried(bench)}
        menu = {
            name: Option(each.label, each.group) for name, each in house(bench).settings().items() if name in offered
        }
        word_menu(f"{key}:setting", "Which setting", menu, setting.name, choose, bench.browser.narrow)
        with st.container(horizontal=True, gap="xsmall"):
            for players in _counts(bench):
                _value_control(bench, place, part, players)


def _add_by_players(bench: Bench) -> None:
    """A double tap adds one."""
    parts = house(bench).by_players
    if not _unvaried(bench) or (parts and opened(bench) == f"N{len(parts)}" and len(set(parts[-1].values)) == 1):
        return
    if editing.attempt(bench, "extras", lambda: {"by_players": [*parts, _level(bench, next(iter(_unvaried(bench))))]}):
        bench.choose(OPEN, f"N{len(parts) + 1}")


def extras(bench: Bench) -> None:
    params = house(bench)
    for place, counter in enumerate(params.counters):
        _counter_card(bench, place, counter)
    for place, part in enumerate(params.by_players):
        _by_players_card(bench, place, part)
    button = partial(st.button, icon=":material/add:", size="small", type="tertiary", args=(bench,))
    with st.container(horizontal=True):
        if params.vocabulary().counters_offer and len(params.counters) < MAX_COUNTERS:
            button("Add a counter", on_click=_add_counter)
        if _unvaried(bench):
            button("Vary a setting by the number of players", on_click=_add_by_players)
    editing.refusal(bench, "extras")
