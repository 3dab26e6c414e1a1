"""Self-contained HTML that prints well on both A4 and Letter."""

from collections.abc import Iterable, Sequence
from typing import Any

from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.engine.contract.game import MARKS
from core.markup import Markup, tag

# The printed area, 180 × 245 mm, fits inside both sizes of paper.
_STYLE = Markup("""
@page { margin: 14mm; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { font: 10pt/1.35 system-ui, sans-serif; color: #221f1c; background: #fff; max-width: 180mm; margin: 0 auto; }
@media screen { body { padding: 4mm; } section { margin-bottom: 14mm; } }
section + section { break-before: page; }
h1, h2 { font-family: Georgia, serif; margin: 0 0 3mm; } h1 { font-size: 22pt; } h2 { font-size: 16pt; }
h3 { font-size: 11pt; margin: 4mm 0 1mm; break-after: avoid; }
p { margin: 0 0 2mm; overflow-wrap: anywhere; } small { color: #5c5650; font-weight: normal; }
.rules { columns: 2 70mm; gap: 8mm; font-size: 9.5pt; } .rules p, tr, figure, .pieces > * { break-inside: avoid; }
.aid { font-size: 12pt; }
table { border-collapse: collapse; width: 100%; margin: 2mm 0 5mm; }
th, td { border: 0.2mm solid #aaa49d; padding: 1.2mm 2mm; text-align: left; } th { background: #f2eee8; }
.blank td { height: 10mm; } .blank table { table-layout: fixed; }
.mountain { display: block; margin: auto; width: 100%; max-height: 228mm; font-family: system-ui, sans-serif; }
.pieces > * { display: inline-flex; vertical-align: top; flex-direction: column; align-items: center; gap: 1mm;
  justify-content: center; text-align: center; border: 0.2mm dashed #888; overflow-wrap: anywhere; overflow: hidden; }
.stone { width: 29mm; height: 36mm; padding: 1.5mm; font-size: 8.5pt; }
.gear { width: 44mm; height: 52mm; padding: 3mm; } .stone svg { width: 15mm; flex: none; } .tile svg { width: 92%; }
figure { margin: 0; } figure > svg { width: 100%; }
""")


def document(title: str, *sections: Any, style: Markup | None = None) -> str:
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


def page(title: str, *content: Any, kind: str | None = None) -> Markup:
    return tag("section", tag("h2", title), content, class_=kind)


def how_it_differs(design: Design) -> str:
    changes = design.changes_in_words()
    return f"Changed from the written rules: {'; '.join(changes)}." if changes else "The written rules, gaps filled in."


def kit(design: Design) -> str:
    """A print-and-play kit: the rules with the designer's numbers, then the game's own pages."""
    game = design.game
    rules = [
        tag("p", tag("b", f"{rule.title} "), tag("small", f"{rule.id}, {rule.mark}"), tag("br"), rule.text)
        for rule in design.rulebook
    ]
    first = tag(
        "section",
        tag("h1", game.title),
        tag("p", f"A game by {game.credit}, restated by Playbench. {how_it_differs(design)}"),
        tag("p", tag("small", " ".join(f"{mark.title()}: {meaning}" for mark, meaning in MARKS.items()))),
        tag("div", rules, class_="rules"),
    )
    return document(f"{game.title}: print and play", first, studies_of(game).kit_pages(design.params))
