"""Self-contained HTML that prints well on both A4 and Letter."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from core.engine.contract.design import Design, preset_params, preset_title
from core.markup import Markup, tag
from core.words import sentences

FEW_CHANGES = 3  # as many as one line can spell out
_STYLES = Path(__file__).with_name("styles")


@cache
def style_sheet(name: str) -> Markup:
    return Markup((_STYLES / f"{name}.css").read_text(encoding="utf-8"))


def document(title: str, *sections: Any, style: Markup) -> str:
    """A section of the class `one-page` shrinks, if it must, to print on one."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", style_sheet("paper"), style),
    )
    body = tag("body", sections, tag("script", Markup((_STYLES / "fit.js").read_text(encoding="utf-8"))))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def table(headings: Sequence[Any], rows: Iterable[Sequence[Any]]) -> Markup:
    body = [tag("tr", [tag("td", cell) for cell in row]) for row in rows]
    return tag("table", tag("thead", tag("tr", [tag("th", heading) for heading in headings])), tag("tbody", body))


def how_it_differs(design: Design) -> str:
    changes = design.changes_in_words()
    unchanged = "The rules as written." if design.game.text else "The written rules, gaps filled in."
    return f"Changed from the written rules: {sentences(changes)}." if changes else unchanged


def in_brief(design: Design) -> str:
    """For a heading. A design that is much nearer to a preset than to the written rules is told from that preset."""
    count, game = len(design.changes_in_words()), design.game
    for name in game.presets if count > FEW_CHANGES else ():
        if not (changes := design.changes_in_words(preset_params(game, name))):
            return f"{preset_title(name)}: {count} changes from the written rules."
        if len(changes) < count - FEW_CHANGES:
            return f"{preset_title(name)}, changed: {sentences(changes)}."
    return how_it_differs(design)
