"""Refuse a page whose names would give a secret away to the bots that look ahead.

A guess at the hidden cards also changes any name that holds such a card. It cannot change a number that was worked out
from them, so none may be remembered while another player chooses.
"""

import ast
from typing import NamedTuple

from core.language.compiling.choices import DECISIONS
from core.language.compiling.compiler import Compiler
from core.language.mistakes import Mistake
from core.language.reading.arguments import called
from core.language.reading.components import Component, Counter, SeenBy
from core.language.running.codes import Kind

NOBODY = ""  # as the one who knows a secret
_PLACING = ("move", "move_under", "deal")


class Secret(NamedTuple):
    knower: str  # as the page names them: "player"
    card: str = ""  # the name of the card that it is about, which may yet be turned up
    exposed: bool = False  # somebody else has chosen since


class Summary(NamedTuple):
    choosers: set[str]  # as the page names them
    peeks: bool  # at anything hidden


class _Flow:
    """Follows one function from top to bottom, and twice round each loop."""

    def __init__(self, c: Compiler, function: ast.FunctionDef, summaries: dict[str, Summary]) -> None:
        self.c, self.function, self.summaries = c, function, summaries
        self.secrets: dict[str, set[Secret]] = {}
        self.chosen_aloud: set[str] = set()

    def component(self, node: ast.AST) -> Component | None:
        match node:
            case ast.Subscript(inner):
                return found if (found := self.component(inner)) and found.keys else None
            case ast.Attribute(ast.Name("table"), name):
                return self.c.declared.table.get(name)
            case ast.Attribute(_, name):
                return self.c.declared.each.get(name)
        return None

    def hidden(self, node: ast.AST) -> set[Secret]:
        if not (found := self.component(node)) or found.seen_by == SeenBy.EVERYBODY:
            return set()
        holder = node.value if isinstance(node, ast.Subscript) else node
        assert isinstance(holder, ast.Attribute)
        return {Secret(ast.unparse(holder.value) if found.seen_by in (SeenBy.OWNER, SeenBy.TEAM) else NOBODY)}

    def summary(self, name: str) -> Summary:
        """Of a function, and of those that it uses."""
        if name not in self.summaries:
            self.summaries[name] = Summary(set(), False)
            nodes = list(ast.walk(self.c.page.functions[name]))
            used = [self.summary(each) for each in {called(node) for node in nodes} & self.c.page.functions.keys()]
            asked = {
                ast.unparse(each.value) for each in nodes if isinstance(each, ast.Attribute) and each.attr in DECISIONS
            }
            peeks = any(map(self.hidden, nodes)) or any(each.peeks for each in used)
            self.summaries[name] = Summary(asked.union(*(each.choosers for each in used)), peeks)
        return self.summaries[name]

    def drawn_from(self, node: ast.AST) -> set[Secret]:
        """The secrets that an expression's value depends on."""
        match node:
            case ast.Name(name):
                return self.secrets.get(name, set())
            case ast.Call(ast.Name("len"), [inner]) if self.component(inner) or self.holds_pieces(
                getattr(inner, "id", "")
            ):
                return set()
            case ast.Call(ast.Attribute(_, method), [to, *_]) if method in _PLACING:
                return self.hidden(to)
            case ast.Call(ast.Attribute(_, method), [options, *_]) if method in DECISIONS:
                return self.drawn_from(options) if method != "choose" else set()
            case ast.Call(ast.Name(name), given) if name in self.c.page.functions:
                if self.summary(name).choosers:
                    return set()
                if self.summary(name).peeks:
                    return {Secret(ast.unparse(given[0]) if given else NOBODY)}
        return self.hidden(node).union(*map(self.drawn_from, ast.iter_child_nodes(node)))

    def holds_pieces(self, name: str) -> bool:
        shape = self.c.known.shapes.get((self.function.name, name))
        return shape is not None and shape.kind in (Kind.PIECE, Kind.PILE)

    def choosers(self, call: ast.Call) -> set[str]:
        name = called(call)
        if isinstance(call.func, ast.Attribute) and name in DECISIONS:
            return {ast.unparse(call.func.value)}
        if not isinstance(call.func, ast.Name) or name not in self.c.page.functions:
            return set()
        given = dict(zip((each.arg for each in self.c.page.functions[name].args.args), call.args, strict=False))
        return {ast.unparse(given[each]) if each in given else "?" for each in self.summary(name).choosers}

    def expression(self, node: ast.AST) -> None:
        for each in ast.iter_child_nodes(node):
            self.expression(each)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            self.read(node)
        if not isinstance(node, ast.Call):
            return
        shown = node.args[0] if called(node) == "reveal" and node.args else None
        if called(node) in _PLACING[:2] and node.args and not self.hidden(node.args[0]):
            shown = getattr(node.func, "value", None)
        for name, secrets in self.secrets.items():
            kept = {each for each in secrets if not (isinstance(shown, ast.Name) and each.card == shown.id)}
            self.secrets[name] = kept
        if choosers := self.choosers(node):
            for name, secrets in self.secrets.items():
                self.secrets[name] = {
                    each._replace(exposed=each.exposed or choosers != {each.knower}) for each in secrets
                }

    def read(self, name: ast.Name) -> None:
        if not self.holds_pieces(name.id) and any(each.exposed for each in self.secrets.get(name.id, ())):
            problem = f"`{name.id}` comes from something hidden, and is remembered while another player chooses."
            raise Mistake(name, problem, "The bots could peek at it. Work it out after that choice.")

    def assign(self, target: ast.expr, source: ast.expr, adding: bool = False) -> None:
        secrets = self.drawn_from(source)
        for name in (
            each.id for each in ast.walk(target) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
        ):
            # A name that holds a card is dealt again with it, so what is read from it later starts afresh.
            own = {Secret(each.knower, name if self.holds_pieces(name) else each.card) for each in secrets}
            self.secrets[name] = own | self.secrets.get(name, set()) if adding else own
            self.chosen_aloud.discard(name)
            if called(source) in ("choose", "roll"):
                self.chosen_aloud.add(name)
        is_secret = isinstance(self.component(target), Counter) and self.hidden(target)
        if is_secret and not adding and isinstance(source, ast.Name) and source.id in self.chosen_aloud:
            problem = f"Everybody has already heard what `{source.id}` is."
            raise Mistake(source, problem, f"Choose or roll straight into `{ast.unparse(target)[:40]}`, on one line.")

    def block(self, statements: list[ast.stmt], together: bool = False) -> None:
        for statement in statements:
            if together:
                self.chosen_aloud.clear()
            match statement:
                case ast.Assign(targets, source):
                    self.expression(source)
                    for target in targets:
                        self.expression(target)
                        self.assign(target, source)
                case ast.AugAssign(target, _, source):
                    self.expression(statement)
                    self.assign(target, source, adding=True)
                case ast.If(test, body, orelse):
                    self.expression(test)
                    before = dict(self.secrets)
                    self.block(body, together)
                    leaves = isinstance(body[-1], ast.Return | ast.Continue)
                    after, self.secrets = {} if leaves else self.secrets, before
                    self.block(orelse, together)
                    self.secrets = {
                        name: self.secrets.get(name, set()) | after.get(name, set()) for name in {*self.secrets, *after}
                    }
                case ast.For() | ast.While():
                    self.loop(statement, together)
                case _:
                    self.expression(statement)

    def loop(self, statement: ast.For | ast.While, together: bool) -> None:
        nested = sum(isinstance(each, ast.For | ast.While) for each in ast.walk(statement))
        for time in range(2 if nested <= 6 else 1):
            if isinstance(statement, ast.While):
                self.expression(statement.test)
            else:
                if time == 0:
                    self.expression(statement.iter)
                self.assign(statement.target, statement.iter)
                together = together or called(statement.iter) == "together"
            self.block(statement.body, together)


def check_secrets(c: Compiler) -> None:
    if any(map(c.layout.is_hidden, c.declared.components)) and c.declared.players > 1:
        summaries: dict[str, Summary] = {}
        for name, function in c.page.functions.items():
            if name in c.routines:
                _Flow(c, function, summaries).block(function.body)
