"""A page's outline: its title, settings and functions. None of this depends on the settings' values."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.engine.contract.params import Params
from core.language import limits
from core.language.mistakes import Mistake, written
from core.language.reading.arguments import arguments, called
from core.language.reading.constants import Evaluator
from core.language.reading.syntax import parsed

UNTITLED = "My game"
MAX_TITLE = 60
ENGINES_BOTS = ("random", "search", "learner")
_SETTING = 'goal = setting(50, 10, 100, "Points to win")'


@dataclass(frozen=True)
class Slider:
    """A setting. One that is on or off has no ends."""

    name: str
    default: int
    label: str
    help: str
    low: int | None = None
    high: int | None = None


@dataclass(frozen=True, eq=False)
class Page:
    text: str
    tree: ast.Module
    title: str
    pitch: str
    settings: dict[str, Slider]
    declarations: list[ast.Assign]
    functions: dict[str, ast.FunctionDef]
    bots: dict[str, ast.FunctionDef]

    def calls(self, *names: str) -> list[ast.Call]:
        """In the order of the page, and not within bots."""
        nodes = (node for function in self.functions.values() for node in ast.walk(function))
        found = [node for node in nodes if isinstance(node, ast.Call) and called(node) in names]
        return sorted(found, key=lambda node: (node.lineno, node.col_offset))


def is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def words_in(node: ast.AST) -> Iterator[str]:
    """The words that an expression could come to, where that is plain from its text."""
    match node:
        case ast.Constant(str(word)):
            yield word
        case ast.IfExp(_, yes, no):
            yield from (*words_in(yes), *words_in(no))
        case ast.List(items) | ast.Tuple(items) | ast.BoolOp(_, items):
            yield from (word for item in items for word in words_in(item))


def labelled(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()


def _setting(name: str, call: ast.Call) -> Slider:
    if hasattr(Params, name) or name.startswith("model_") or name == "_":
        raise Mistake(call, f"A setting cannot be called `{name}`.", f"Try `the_{name}`.")
    if name != name.lower():
        raise Mistake(call, "A setting's name is in small letters.", f"Write `{name.lower()}`.")
    work_out, ends = Evaluator({}, {}), dict[str, Any]()
    switch = bool(call.args) and isinstance(work_out(call.args[0]), bool)
    if switch:
        given = arguments(call, ("usual", "label", "help"), 1, 'jokers = setting(False, "Play with jokers")')
        default = work_out(given["usual"])
    else:
        given = arguments(call, ("usual", "lowest", "highest", "label", "help"), 3, _SETTING)
        default, low, high = (
            work_out.number(given[each], f"A setting's {each} value") for each in ("usual", "lowest", "highest")
        )
        if not (low <= default <= high and low < high):
            raise Mistake(
                call,
                "A setting has its usual value, then its lowest, then its highest.",
                f"Write it like `{_SETTING}`.",
            )
        if high - low > limits.MAX_SETTING_SPAN:
            raise Mistake(call, f"A setting's ends can be at most {limits.MAX_SETTING_SPAN:,} apart.")
        ends = {"low": low, "high": high}
    label, help = (work_out(given[each]) if each in given else "" for each in ("label", "help"))
    if not (isinstance(label, str) and isinstance(help, str)):
        raise Mistake(call, "A setting's label goes in quotation marks.", f"Write it like `{_SETTING}`.")
    return Slider(name, default, " ".join(label.split()) or labelled(name), " ".join(help.split()), **ends)


def _is_bot(function: ast.FunctionDef) -> bool:
    for mark in function.decorator_list:
        if not (isinstance(mark, ast.Name) and mark.id == "bot"):
            raise Mistake(mark, "Only `@bot` can stand above a `def`.")
    if function.decorator_list and (function.name in ENGINES_BOTS or function.name != function.name.lower()):
        fix = "Give it a name of its own, in small letters."
        raise Mistake(function, f"A bot cannot be called `{function.name}`.", fix)
    return bool(function.decorator_list)


def _add(page: Page, statement: ast.stmt) -> None:
    match statement:
        case ast.FunctionDef(name) if name in page.functions or name in page.bots:
            raise Mistake(statement, f"There is already a `def {name}`.", "Rename one of them.")
        case ast.FunctionDef(name):
            (page.bots if _is_bot(statement) else page.functions)[name] = statement
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("setting")) as call):
            if name in page.settings:
                raise Mistake(statement, f"There is already a setting called `{name}`.", "Remove one of them.")
            page.settings[name] = _setting(name, call)
        case ast.Assign():
            page.declarations.append(statement)
        case _ if not is_text(statement):
            what = written(statement) if isinstance(statement, ast.Expr | ast.AugAssign) else "This"
            raise Mistake(statement, f"{what} is not part of any rule.", "Indent it under `def play():`.")
    for things, most, kind in ((page.settings, limits.MAX_SETTINGS, "settings"), (page.bots, limits.MAX_BOTS, "bots")):
        if len(things) > most:
            raise Mistake(statement, f"A page can have at most {most} {kind}.")


def read_page(text: str) -> Page:
    tree = parsed(text)
    title, _, pitch = (ast.get_docstring(tree) or "").partition("\n")
    if len(title := " ".join(title.split())) > MAX_TITLE:
        raise Mistake(
            tree.body[0],
            f"The first line is the title, which can have {MAX_TITLE} letters.",
            "Start a new line after it.",
        )
    page = Page(text, tree, title or UNTITLED, " ".join(pitch.split()), {}, [], {}, {})
    for statement in tree.body:
        _add(page, statement)
    if "play" not in page.functions:
        first = next(iter(page.functions.values()), text.rstrip().count("\n") + 1)
        raise Mistake(
            first, "The page has no `def play():`, which is where the game begins.", "Add it, in small letters."
        )
    return page
