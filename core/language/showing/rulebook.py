"""A page's rules in words: what the game needs, and then each function's docstring."""

import ast
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from core.engine.contract.game import Ruling
from core.engine.contract.params import shown
from core.language.compiling.program import Program
from core.language.reading.components import Component, Counter, Pile, SeenBy
from core.language.reading.page import Page, labelled
from core.words import counted, listed

COMPONENTS = "what-you-need"  # the other ids are the names of functions, which have no hyphens
_SIGHT = {
    SeenBy.OWNER: "seen only by its owner",
    SeenBy.TEAM: "seen only by its owner's team",
    SeenBy.OTHERS: "seen by all but its owner",
    SeenBy.NOBODY: "hidden from all",
}


def filled_in(text: str, names: Mapping[str, Any]) -> str:
    """With each `{name}` replaced by its value, on one line."""

    def value(found: re.Match[str]) -> str:
        known = names.get(found[1])
        items = known if isinstance(known, list) else [known]
        return listed(map(shown, items)) if all(isinstance(item, int | str) for item in items) else found[0]  # type: ignore[arg-type]

    return " ".join(re.sub(r"\{(\w+)\}", value, text).split())


@lru_cache(maxsize=64)
def _documented(page: Page) -> dict[str, ast.FunctionDef]:
    return {name: function for name, function in page.functions.items() if (ast.get_docstring(function) or "").strip()}


def rule_at(page: Page, line: int) -> str:
    """The id of the rule that a line is part of. One with no words of its own falls under `play`."""
    rules = _documented(page)
    around = (id for id, function in rules.items() if function.lineno <= line <= (function.end_lineno or 0))
    return next(around, "play" if "play" in rules else COMPONENTS)


def _described(component: Component) -> str:
    notes = (
        [listed(component.keys)]
        if 0 < len(component.keys) <= 8
        else [f"{len(component.keys)} of them"]
        if component.keys
        else []
    )
    if isinstance(component, Pile):
        dice = sum(piece.is_die for piece in component.pieces)
        notes += [counted(len(component.pieces) - dice, "card")] if len(component.pieces) > dice else []
        notes += [f"{dice} {'die' if dice == 1 else 'dice'}"] if dice else []
    elif isinstance(component, Counter) and component.is_track:
        notes.append(f"a track from 0 to {component.high}")
    elif isinstance(component, Counter) and component.start:
        notes.append(f"starting at {shown(component.start)}")
    notes += [_SIGHT[component.seen_by]] if component.seen_by in _SIGHT else []
    return f"{component.title} ({'; '.join(notes)})" if notes else component.title


def _needs(program: Program) -> str:
    declared = program.declared
    sides = f", in {declared.teams} teams who sit alternately" if declared.has_teams else ""
    said = [f"For {counted(declared.players, 'player')}{', all against the game' if declared.cooperative else sides}."]
    own = [
        each for each in declared.each.values() if each.name != "out" and (each.name != "score" or program.keeps_score)
    ]
    if declared.table:
        said.append(f"On the table: {listed(map(_described, declared.table.values()))}.")
    if own:
        said.append(f"For each player: {listed(map(_described, own))}.")
    return " ".join(said)


def rulebook(program: Program) -> list[Ruling]:
    rulings = [Ruling(COMPONENTS, "written", "What you need", _needs(program))]
    for id, function in _documented(program.declared.page).items():
        title = "The game" if function.name == "play" else labelled(function.name)
        rulings.append(
            Ruling(id, "written", title, filled_in(ast.get_docstring(function) or "", program.declared.names))
        )
    return rulings
