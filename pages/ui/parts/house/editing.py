"""Changes to a design's house rules and cards. Each is one step that can be undone, or is refused with its reason."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import streamlit as st

from core.engine.clauses import drafting
from core.engine.clauses.clause import MAX_CLAUSES, Card, Clause
from core.engine.clauses.house import Entry, HouseParams
from core.errors import InputError
from pages.ui.bench.bench import Bench
from pages.ui.widgets.pieces import literal

OPEN = "house.open"  # the choice that says what is being edited: an entry's rule, an idea's id, or the gallery


def house(bench: Bench) -> HouseParams:
    return cast(HouseParams, bench.design.params)


def opened(bench: Bench) -> str:
    return str(bench.scene.choices.get(OPEN, ""))


def attempt(bench: Bench, place: str, changes: Callable[[], dict[str, Any]]) -> bool:
    """Change the design, or leave the reason for `refusal` to show at that place."""
    try:
        bench.design.changed(made := changes())
    except InputError as error:
        st.session_state[bench.key("refused")] = (place, bench.design, f"{bench.labelled(error)} Nothing was changed.")
        return False
    st.session_state.pop(bench.key("refused"), None)
    bench.change(made)
    return True


def refusal(bench: Bench, place: str) -> None:
    where, design, reason = st.session_state.get(bench.key("refused"), (None, None, ""))
    with st.container():
        if (where, design) == (place, bench.design):
            st.error(literal(reason))


def _list_name(held: bool) -> str:
    return "cards" if held else "clauses"


def edit(bench: Bench, entry: Entry, change: Callable[[Any], Any]) -> None:
    """Replace whatever is now in the entry's place by `change` of it."""
    parts: Sequence[Clause | Card] = getattr(house(bench), name := _list_name(entry.held))
    attempt(
        bench, entry.rule, lambda: {name: [change(part) if n == entry.place else part for n, part in enumerate(parts)]}
    )


def set_field(bench: Bench, entry: Entry, field: str, value: Any) -> None:
    edit(bench, entry, lambda part: part.model_copy(update={field: value}))


def remove(bench: Bench, entry: Entry) -> None:
    """By name, so that a double tap takes no second rule."""
    parts = getattr(house(bench), name := _list_name(entry.held))
    if attempt(bench, entry.rule, lambda: {name: [part for part in parts if part.name != entry.name]}):
        bench.choose(OPEN, "")


def move_up(bench: Bench, entry: Entry) -> None:
    """Only from where it was shown, so that a double tap does not swap it back."""
    clauses, place = list(house(bench).clauses), entry.place
    if clauses[place : place + 1] == [entry.part]:
        clauses.insert(place - 1, clauses.pop(place))
        if attempt(bench, entry.rule, lambda: {"clauses": clauses}):
            bench.choose(OPEN, Entry(place - 1, entry.part).rule)


def add(bench: Bench, part: Clause | Card, place: str = "add", after: Entry | None = None) -> None:
    """Add a rule or a card, last unless `after` another, under a free name, and open it. A double tap adds one."""
    held = isinstance(part, Card)
    parts = getattr(house(bench), name := _list_name(held))

    def rule_at(index: int) -> str:
        return Entry(index + MAX_CLAUSES if held else index, part).rule

    at, newest = (after.place + 1,) * 2 if after else (len(parts), len(parts) - 1)
    unnamed = [each for each in parts[newest : newest + 1] if drafting.is_unnamed(each.name, part.name)]
    there = [each.model_copy(update={"name": part.name}) for each in unnamed]
    if there == [part] and opened(bench) == rule_at(newest):
        return
    named = part.model_copy(update={"name": drafting.free_name(house(bench), part.name)})
    if attempt(bench, place, lambda: {name: [*parts[:at], named, *parts[at:]]}):
        bench.choose(OPEN, rule_at(at))
