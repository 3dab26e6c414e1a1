"""A mistake in a page: its line, what is wrong, and the likely fix."""

import ast
from collections.abc import Iterable
from difflib import get_close_matches

from core.errors import InputError
from core.words import listed

MOST_OFFERED = 12


class Mistake(InputError):
    def __init__(self, where: ast.AST | int, problem: str, fix: str = "") -> None:
        self.line: int = where if isinstance(where, int) else getattr(where, "lineno", 1)
        self.problem, self.fix = problem, fix
        self.message = f"{problem} {fix}".strip()
        super().__init__(f"Line {self.line}: {self.message}")

    def __reduce__(self) -> tuple[type["Mistake"], tuple[int, str, str]]:
        return Mistake, (self.line, self.problem, self.fix)


def written(node: ast.AST) -> str:
    """A part of the page, to quote in a message."""
    text = " ".join(ast.unparse(node).split()).replace("'", '"')
    return f"`{text[:50]}…`" if len(text) > 50 else f"`{text}`"


def nearest(name: str, known: Iterable[str]) -> str:
    by_lower = {each.lower(): each for each in known}
    return next((by_lower[each] for each in get_close_matches(name[:80].lower(), by_lower, 1, 0.7)), "")


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """The nearest name; failing that `otherwise`, or a list of the names."""
    names = list(known)
    if near := nearest(name, names):
        return f"Did you mean `{near}`?"
    if otherwise or not names:
        return otherwise
    return f"Choose from {listed([f'`{each}`' for each in names[:MOST_OFFERED]], 'or')}."
