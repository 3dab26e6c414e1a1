"""Mistakes that no kind of value shows: a misspelt word, and an unknown name in a rule that nothing uses yet."""

import ast
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from core.language.compiling.choices import DONE
from core.language.compiling.compiler import Compiler
from core.language.compiling.names import unknown_name
from core.language.compiling.vocabulary import BUILTINS, Of
from core.language.mistakes import Mistake, nearest
from core.language.reading.arguments import called
from core.language.reading.components import MAKERS, SUITS
from core.language.reading.declarations import FIXED_NAMES
from core.language.reading.page import Page
from core.words import RANKS


def _literals(node: ast.AST | None) -> list[ast.Constant]:
    match node:
        case ast.Constant(str()):
            return [node]
        case ast.IfExp(_, yes, no):
            return [*_literals(yes), *_literals(no)]
        case ast.List(items) | ast.Tuple(items) | ast.BoolOp(_, items):
            return [each for item in items for each in _literals(item)]
    return []


def _sought(page: Page) -> list[ast.Constant]:
    """The words that the page looks for, or that its bots answer with."""
    places: list[ast.AST | None] = []
    for function in (*page.functions.values(), *page.bots.values()):
        for node in ast.walk(function):
            if isinstance(node, ast.Compare):
                places += [node.left, *node.comparators]
            elif isinstance(node, ast.Call) and called(node) in ("having", "count"):
                places += [*node.args, *(each.value for each in node.keywords)]
            elif isinstance(node, ast.Return) and function.name in page.bots:
                places.append(node.value)
    return [literal for place in places for literal in _literals(place)]


def check_spelling(c: Compiler) -> None:
    page, sought = c.page, _sought(c.page)
    nodes = set(ast.walk(page.tree)) - set(sought)
    made = {each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, str)}
    made |= {each.arg for call in nodes if called(call) == "track" for each in getattr(call, "keywords", ())}
    made |= {word for face in c.layout.faces for _, word in face if isinstance(word, str)}
    made |= {"", DONE, *(question.as_written for question in c.questions)}
    for value in c.declared.names.values():
        made |= {word for word in (value if isinstance(value, list) else [value]) if isinstance(word, str)}
    if any(called(node) == "standard_deck" for node in nodes):
        made |= {*SUITS, *RANKS}
    for literal in sorted(sought, key=lambda each: each.lineno):
        if (word := str(literal.value)) not in made:
            near = nearest(word, sorted(made))
            fix = f'Did you mean `"{near[:60]}"`?' if near else "Spell it as it is where it is offered or declared."
            raise Mistake(literal, f'Nothing in the game is ever `"{word[:60]}"`.', fix)


def check_unused_rules(c: Compiler) -> None:
    known = {*c.declared.names, *c.page.functions, *BUILTINS[Of.NOTHING], *FIXED_NAMES, *MAKERS, "asked"}
    for function in c.page.functions.values():
        if function.name not in c.routines:
            nodes = list(ast.walk(function))
            own = {node.arg for node in nodes if isinstance(node, ast.arg)}
            own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
            for node in nodes:
                if isinstance(node, ast.Name) and node.id not in known | own:
                    raise unknown_name(c, node, own)


def check_no_rule_starts_itself(page: Page) -> None:
    """By name. The compiler finds a rule that starts itself through a card's effect."""
    calls = {
        name: {
            each.func.id: each
            for each in ast.walk(function)
            if isinstance(each, ast.Call) and isinstance(each.func, ast.Name)
        }
        for name, function in page.functions.items()
    }
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        cycle = error.args[1]  # each is called by the next
        last = max((calls[caller][used] for used, caller in pairwise(cycle)), key=lambda call: call.lineno)
        raise Mistake(
            last, "A rule cannot start itself, even through others.", "Use `while` to do something again."
        ) from None
