"""The lines in which two texts of a designer's own game differ."""

from difflib import SequenceMatcher

from core.markup import Markup, tag

MOST_UNFOLDED = 12


def changed_lines(before: str, after: str) -> Markup | None:
    """Each has its number in its own text."""
    old, new, rows = before.split("\n"), after.split("\n"), []
    for kind, start, stop, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            rows += [tag("del", tag("small", f"− {n + 1}"), tag("code", old[n])) for n in range(start, stop)]
            rows += [tag("ins", tag("small", f"+ {n + 1}"), tag("code", new[n])) for n in range(first, last)]
    if not rows:
        return None
    return tag(
        "details", tag("summary", "The changed lines"), rows, open=len(rows) <= MOST_UNFOLDED, class_="changed-lines"
    )
