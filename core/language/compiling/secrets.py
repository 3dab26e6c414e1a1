"""Refuse a page whose names would give a secret away to the bots that look ahead.

A guess at the hidden cards also changes any name that holds such a card. It cannot change a number that was worked out
from them, so none may be remembered while another player chooses, unless the table has learnt it meanwhile.
"""

import ast
from collections.abc import Callable
from typing import NamedTuple

from core.language.compiling.choices import DECISIONS
from core.language.compiling.compiler import Compiler
from core.language.compiling.turns import LOOPS
from core.language.mistakes import Mistake
from core.language.reading.arguments import called
from core.language.reading.components import Component, Counter, SeenBy
from core.language.running.codes import Kind

NOBODY = ""  # as the one who knows a secret
_MOVES = ("move", "move_under")
_ANNOUNCING = ("say", "win", "lose", *LOOPS)  # what is given to these is there for all to see


class Secret(NamedTuple):
    knower: str  # as the page names them: "player"
    source: str  # the name of the pile or counter, or of the card, which may yet be turned up
    exposed: bool = False  # somebody else has chosen since


class Summary(NamedTuple):
    choosers: set[str]  # as the page names them
    peeks: set[str]  # the hidden piles and counters that it reads
    acts: bool  # it shows or changes something, so its answer is taken to be there for all to see


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


class _Flow:
    """Follows one function from top to bottom, and twice round each loop."""

    def __init__(self, c: Compiler, function: ast.FunctionDef, summaries: dict[str, Summary]) -> None:
        self.c, self.function, self.summaries = c, function, summaries
        self.secrets: dict[str, set[Secret]] = {}
        self.revealed: set[str] = set()  # piles, since the last choice
        self.chosen_aloud: set[str] = set()
        self.only_counted = {each for node in ast.walk(function) for each in self.counted_in(node)}

    @staticmethod
    def counted_in(node: ast.AST) -> list[ast.expr]:
        """Where a pile would be asked only whether it is empty, or how large it is."""
        match node:
            case ast.Call(ast.Name("len"), parts) | ast.comprehension(ifs=parts):
                return parts
            case ast.UnaryOp(ast.Not(), part) | ast.IfExp(part) | ast.If(part) | ast.While(part):
                return [part]
            case ast.BoolOp(ast.And(), parts) | ast.Call(
                ast.Name("any" | "all"), [ast.GeneratorExp(ast.Attribute())] as parts
            ):
                return [getattr(each, "elt", each) for each in parts]
        return []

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
        return {
            Secret(ast.unparse(holder.value) if found.seen_by in (SeenBy.OWNER, SeenBy.TEAM) else NOBODY, found.name)
        }

    def summary(self, name: str) -> Summary:
        """Of a function, and of those that it uses."""
        if name not in self.summaries:
            self.summaries[name] = Summary(set(), set(), False)
            function = self.c.page.functions[name]
            nodes, counted = list(ast.walk(function)), _Flow(self.c, function, self.summaries).only_counted
            used = [self.summary(each) for each in {called(node) for node in nodes} & self.c.page.functions.keys()]
            asked = {
                ast.unparse(each.value) for each in nodes if isinstance(each, ast.Attribute) and each.attr in DECISIONS
            }
            peeks = {secret.source for node in nodes if node not in counted for secret in self.hidden(node)}
            acts = any(called(node) in (*DECISIONS, *_MOVES, "deal", "reveal", "say") for node in nodes)
            self.summaries[name] = Summary(
                asked.union(*(each.choosers for each in used)),
                peeks.union(*(each.peeks for each in used)),
                acts or any(each.acts for each in used),
            )
        return self.summaries[name]

    def drawn_from(self, node: ast.AST) -> set[Secret]:
        """The secrets that an expression's value depends on."""
        is_pile = self.holds_pieces(getattr(node, "id", "")) or not isinstance(self.component(node), Counter | None)
        if is_pile and node in self.only_counted:
            return set()
        match node:
            case ast.Name(name):
                return self.secrets.get(name, set())
            case ast.Call(ast.Attribute(_, method), [to, *_]) if method in (*_MOVES, "deal"):
                return self.hidden(to)
            case ast.Call(ast.Attribute(_, method), [options, *_]) if method in DECISIONS:
                return self.drawn_from(options) if method != "choose" else set()
            case ast.Call(ast.Name(name), given) if name in self.c.page.functions:
                if self.summary(name).acts:
                    return set()
                if peeks := self.summary(name).peeks - self.revealed:
                    return {Secret(ast.unparse(given[0]) if given else NOBODY, source) for source in peeks}
        own = {each for each in self.hidden(node) if each.source not in self.revealed}
        return own.union(*map(self.drawn_from, ast.iter_child_nodes(node)))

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

    def update(self, change: Callable[[Secret], Secret | None]) -> None:
        self.secrets = {name: set(filter(None, map(change, secrets))) for name, secrets in self.secrets.items()}

    def announce(self, node: ast.AST) -> None:
        """The table learns these names' values, and with them, how whatever they came from turned out."""
        told = {
            secret for name in _names_in(node) if not self.holds_pieces(name) for secret in self.secrets.get(name, ())
        }
        self.update(lambda secret: None if secret in told else secret)

    def turn_up(self, node: ast.AST) -> None:
        piles = {secret.source for each in ast.walk(node) for secret in self.hidden(each)}
        self.revealed |= piles
        self.update(lambda secret: None if secret.source in piles | _names_in(node) else secret)

    def expression(self, node: ast.AST) -> None:
        for each in ast.iter_child_nodes(node):
            self.expression(each)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            self.read(node)
        if not isinstance(node, ast.Call):
            return
        name, subject = called(node), getattr(node.func, "value", None)
        if name == "reveal":
            self.turn_up(node)
        elif name in _MOVES and subject and node.args and not self.hidden(node.args[0]):
            self.turn_up(subject if self.component(subject) or isinstance(subject, ast.Name) else ast.Constant(None))
        elif name in ("shuffle", "roll", "deal"):
            self.revealed.clear()
        acting = name in self.c.page.functions and self.summary(name).acts
        if name in _ANNOUNCING or acting or (subject and name in (*DECISIONS, "drop_out", "come_back")):
            self.announce(subject or node)
        if choosers := self.choosers(node):
            self.revealed.clear()
            self.update(lambda secret: secret._replace(exposed=secret.exposed or choosers != {secret.knower}))

    def read(self, name: ast.Name) -> None:
        if not self.holds_pieces(name.id) and any(each.exposed for each in self.secrets.get(name.id, ())):
            problem = f"`{name.id}` comes from something hidden, and is remembered while another player chooses."
            fix = "The bots could peek at it. Work it out after that choice, or `reveal` the cards first."
            raise Mistake(name, problem, fix)

    def assign(self, target: ast.expr, source: ast.expr, adding: bool = False) -> None:
        secrets = self.drawn_from(source)
        for each in ast.walk(target):
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                # A name that holds a card is dealt again with it, so what is read from it later starts afresh.
                own = {Secret(s.knower, each.id) if self.holds_pieces(each.id) else s for s in secrets}
                self.secrets[each.id] = own | self.secrets.get(each.id, set()) if adding else own
                self.chosen_aloud.discard(each.id)
                if called(source) in ("choose", "roll") and not adding:
                    self.chosen_aloud.add(each.id)
        if not isinstance(self.component(target), Counter):
            return
        if not self.hidden(target):
            self.announce(ast.Tuple([target, source]))
        elif not adding and isinstance(source, ast.Name) and source.id in self.chosen_aloud:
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
                case ast.If():
                    self.branches(statement, together)
                case ast.For() | ast.While():
                    self.loop(statement, together)
                case _:
                    self.expression(statement)

    def branches(self, statement: ast.If, together: bool) -> None:
        self.expression(statement.test)
        before = dict(self.secrets)
        self.block(statement.body, together)
        after = {} if isinstance(statement.body[-1], ast.Return | ast.Continue) else self.secrets
        self.secrets = before
        self.block(statement.orelse, together)
        for name, secrets in after.items():
            self.secrets[name] = self.secrets.get(name, set()) | secrets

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
    if any(map(c.layout.is_hidden, c.declared.components)):
        summaries: dict[str, Summary] = {}
        for name, function in c.page.functions.items():
            if name in c.routines:
                _Flow(c, function, summaries).block(function.body)
