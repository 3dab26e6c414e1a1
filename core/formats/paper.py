"""Self-contained HTML that prints well on both A4 and Letter."""

from collections.abc import Iterable, Sequence
from typing import Any

from core.engine.contract.design import Design, preset_params, preset_title
from core.markup import Markup, tag
from core.words import sentences

# The printed area, 180 × 245 mm, fits inside both sizes of paper.
FEW_CHANGES = 3  # that a line can spell out
_STYLE = Markup("""
@page { margin: 14mm; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { font: 10pt/1.35 system-ui, sans-serif; color: #221f1c; background: #fff; max-width: 180mm; margin: 0 auto; }
@media screen { body { padding: 4mm; } }
h1, h2 { font-family: Georgia, serif; margin: 0 0 3mm; } h1 { font-size: 22pt; } h2 { font-size: 16pt; }
h3 { font-size: 11pt; margin: 4mm 0 1mm; break-after: avoid; }
p { margin: 0 0 2mm; overflow-wrap: anywhere; } small { color: #5c5650; font-weight: normal; }
table { border-collapse: collapse; width: 100%; margin: 2mm 0 5mm; } tr, figure { break-inside: avoid; }
th, td { border: 0.2mm solid #aaa49d; padding: 1.2mm 2mm; text-align: left; } th { background: #f2eee8; }
.mountain { display: block; margin: auto; width: 100%; max-height: 228mm; font-family: system-ui, sans-serif; }
figure { margin: 0; }
""")


def document(title: str, *sections: Any, style: Markup) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", _STYLE, style),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', sections), lang='en')}\n"


def table(headings: Sequence[Any], rows: Iterable[Sequence[Any]]) -> Markup:
    body = [tag("tr", [tag("td", cell) for cell in row]) for row in rows]
    return tag("table", tag("thead", tag("tr", [tag("th", heading) for heading in headings])), tag("tbody", body))


def how_it_differs(design: Design) -> str:
    changes = design.changes_in_words()
    return f"Changed from the written rules: {sentences(changes)}." if changes else "The written rules, gaps filled in."


def in_brief(design: Design) -> str:
    """For a heading. A design that is much nearer to a preset than to the written rules is told from that preset."""
    count, game = len(design.changes_in_words()), design.game
    for name in game.presets if count > FEW_CHANGES else ():
        if not (changes := design.changes_in_words(preset_params(game, name))):
            return f"{preset_title(name)}: {count} changes from the written rules."
        if len(changes) < count - FEW_CHANGES:
            return f"{preset_title(name)}, changed: {sentences(changes)}."
    return how_it_differs(design)
