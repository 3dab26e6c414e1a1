"""Changes that an editor makes to a page for the designer."""

import ast
import re
from difflib import SequenceMatcher

from core.errors import InputError
from core.language.editing.card_lists import pile_of
from core.language.mistakes import Mistake, nearest
from core.language.reading.syntax import parsed


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def line_changes(before: str, after: str) -> list[tuple[int, int, str]]:
    """Each run of lines that differs: its first and one past its last, counted from 0, and the text in its place."""
    old, new = _lines(before), _lines(after)
    runs = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(start, stop, "".join(new[first:last])) for kind, start, stop, first, last in runs if kind != "equal"]


def with_cards(text: str, pile: str, cards: list[str]) -> tuple[str, int]:
    """The page with these as the only cards of the table's pile, which is added if need be; and that pile's line."""
    try:
        statements = parsed(text).body
    except Mistake as mistake:
        raise InputError(f"First mend line {mistake.line}. {mistake.message}") from None
    lines, fresh = _lines(text if text.endswith("\n") else f"{text}\n"), pile_of(cards, pile)
    target = fresh.partition(" =")[0]
    for statement in statements:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == target:
            call = statement.value
            if not (isinstance(call, ast.Call) and ast.unparse(call.func) == "pile"):
                raise InputError(f"`{target}` is not a pile. Choose another name.")
            kept = [f"{ast.get_source_segment(text, each)}," for each in call.keywords]
            written = "\n    ".join([f"{target} = pile(", *cards, *kept]) + "\n)\n"
            lines[statement.lineno - 1 : statement.end_lineno] = [written]
            return "".join(lines), statement.lineno
    place = next((n for n, line in enumerate(lines) if line.startswith(("def ", "@"))), len(lines))
    while place and not lines[place - 1].strip():
        place -= 1
    return "".join([*lines[:place], f"{fresh}\n", *lines[place:]]), place + 1


def respelling(text: str, mistake: Mistake) -> tuple[str, str] | None:
    """If the fix is to spell one word otherwise: that word, as its line has it, and the right one."""
    meant = re.fullmatch(r'Did you mean `(?:\w+\.|")?(\w+)"?`\?', mistake.fix)
    line = "".join(_lines(text)[mistake.line - 1 : mistake.line])
    if not meant:
        return None
    blamed = re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", mistake.problem)))
    wrong = nearest(meant[1], [word for word in blamed if word != meant[1] and word in re.findall(r"\w+", line)])
    return (wrong, meant[1]) if wrong else None
