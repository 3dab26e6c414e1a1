"""All that the top of a page declares, under one choice of its settings."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from core.engine.contract.state import MAX_SEATS
from core.language.mistakes import Mistake, did_you_mean, written
from core.language.reading.components import MAKERS, Component, Counter, Pile, SeenBy, pieces_in
from core.language.reading.constants import Action, Evaluator
from core.language.reading.page import Page

USUAL_PLAYERS = 2
OF_EVERY_PLAYER = (
    *("out", "seat", "team", "left", "right", "others", "rivals", "teammates"),
    *("choose", "pick", "pick_several", "look", "drop_out", "come_back"),
)
FIXED_NAMES = ("table", "each", "everybody", "remaining", *SeenBy.__members__)


@dataclass(frozen=True)
class Declared:
    page: Page
    names: dict[str, Any]  # settings and other constants
    table: dict[str, Component]
    each: dict[str, Component]
    players: int
    teams: int  # how many sides there are: 1 if all play against the game
    lowest_wins: bool
    cooperative: bool
    formulas: frozenset[str]  # the rules that the top of the page uses

    @property
    def components(self) -> list[Component]:
        return [*self.table.values(), *self.each.values()]

    @property
    def has_teams(self) -> bool:
        return 1 < self.teams < self.players

    def side_of(self, seat: int) -> list[int]:
        return [other for other in range(self.players) if other % self.teams == seat % self.teams]


def _component(target: ast.Attribute, each: bool, node: ast.expr, value: Any) -> Component:
    if isinstance(value, int | str | None):
        value = Counter(start=value)
    elif isinstance(value, list):
        value = Pile(pieces=pieces_in(node, value))
    if not isinstance(value, Component):
        raise Mistake(node, f"{written(target)} must be a counter, a marker, a pile or a track.")
    if not each and value.seen_by not in (SeenBy.EVERYBODY, SeenBy.NOBODY):
        raise Mistake(
            node, "What is on the table has no owner.", f"Write `seen_by=NOBODY`, or declare `each.{target.attr}`."
        )
    if each and target.attr in OF_EVERY_PLAYER:
        raise Mistake(node, f"Every player already has `{target.attr}`.", "Use another name.")
    if (
        each
        and target.attr == "score"
        and not (isinstance(value, Counter) and type(value.start) is int and not value.keys)
    ):
        raise Mistake(node, "A player's score is one number.", "Write it like `each.score = counter(10)`.")
    return replace(value, name=target.attr, each=each, line=target.lineno)


def _line_of(page: Page, name: str) -> int:
    targets = (each for statement in page.tree.body for each in getattr(statement, "targets", ()))
    return next((each.lineno for each in targets if isinstance(each, ast.Name) and each.id == name), 1)


def _whole(page: Page, names: Mapping[str, Any], name: str, usual: int, low: int, high: int) -> int:
    slider = page.settings.get(name) if name == "players" else None
    for value in (names.get(name, usual), *((slider.low, slider.high) if slider else ())):
        if type(value) is not int or not low <= value <= high:
            raise Mistake(_line_of(page, name), f"`{name}` must be a number from {low} to {high}.")
    return int(names.get(name, usual))


def _switch(page: Page, names: Mapping[str, Any], name: str) -> bool:
    if not isinstance(names.get(name, False), bool) or name in page.settings:
        raise Mistake(_line_of(page, name), f"`{name}` must be simply True or False.", f"Write `{name} = True`.")
    return bool(names.get(name))


def declare(page: Page, settings: Mapping[str, int]) -> Declared:
    actions = {name: Action(name) for name in page.functions}
    work_out = Evaluator(
        {**SeenBy.__members__, **actions, "players": USUAL_PLAYERS, **settings}, MAKERS, page.functions
    )
    holders: dict[str, dict[str, Component]] = {"table": {}, "each": {}}
    taken = {*FIXED_NAMES, *actions}
    for name in settings:
        if name in taken:
            raise Mistake(_line_of(page, name), f"The name `{name}` is taken.", "Use another name.")
    taken |= set(settings)
    for statement in page.declarations:
        value = work_out(statement.value)
        for target in statement.targets:
            match target:
                case ast.Attribute(ast.Name("table" | "each" as holder), name):
                    if name in holders[holder]:
                        raise Mistake(
                            target, f"{written(target)} is declared twice.", "To change it, do so under `def play():`."
                        )
                    holders[holder][name] = _component(target, holder == "each", statement.value, value)
                case ast.Attribute(holder, name):
                    fix = f"Write `each.{name}` to give every player one, or `table.{name}` to share it."
                    raise Mistake(target, f"{written(holder)} cannot be given anything here.", fix)
                case ast.Name(name) if isinstance(value, Component):
                    fix = f"Write `each.{name}` to give every player one, or `table.{name}` to share it."
                    raise Mistake(target, f"`{name}` needs a place.", fix)
                case _:
                    for name in (each.id for each in ast.walk(target) if isinstance(each, ast.Name)):
                        if name in taken:
                            raise Mistake(target, f"The name `{name}` is taken.", "Use another name.")
                        if name == "players" and statement is not page.declarations[0] and any(holders.values()):
                            raise Mistake(target, "`players` comes too late.", "Move it to the top of the page.")
                        taken.add(name)
                    work_out.bind(target, value)
    names = {name: value for name, value in work_out.names.items() if name not in actions and name not in FIXED_NAMES}
    players, cooperative = (
        _whole(page, names, "players", USUAL_PLAYERS, 1, MAX_SEATS),
        _switch(page, names, "cooperative"),
    )
    teams = 1 if cooperative else _whole(page, names, "teams", players, 1, players)
    each = {
        "score": Counter(name="score", each=True),
        **holders["each"],
        "out": Counter(name="out", each=True, start=False),
    }
    lowest_wins, formulas = _switch(page, names, "lowest_wins"), frozenset(work_out.rules_used)
    declared = Declared(page, names, holders["table"], each, players, teams, lowest_wins, cooperative, formulas)
    for component in declared.components:
        if isinstance(component, Pile):
            refill_of(declared, component)
    return declared


def refill_of(declared: Declared, pile: Pile) -> Pile | None:
    if (node := pile.refill_from) is None:
        return None
    holders = {"table": declared.table, "each": declared.each if pile.each else {}}
    piles = {
        f"{holder}.{name}": each
        for holder, components in holders.items()
        for name, each in components.items()
        if isinstance(each, Pile) and each is not pile and not each.keys
    }
    if (found := piles.get(ast.unparse(node))) is None:
        fix = did_you_mean(ast.unparse(node), piles) or "Declare it: `table.discards = pile()`."
        raise Mistake(node, f"This pile cannot be refilled from {written(node)}.", fix)
    return found
