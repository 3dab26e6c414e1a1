"""Self-contained HTML that prints well on both A4 and Letter."""

from collections.abc import Iterable, Sequence
from typing import Any

from core.engine.contract.design import Design
from core.markup import Markup, tag

# The printed area, 180 × 245 mm, fits inside both sizes of paper.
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
    return f"Changed from the written rules: {'; '.join(changes)}." if changes else "The written rules, gaps filled in."
