"""A print-and-play kit: the rules with the designer's numbers, then the game's own pages. Also the parts of those."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

from core.analysis.studies import studies_of
from core.engine.clauses.english import capital
from core.engine.clauses.house import Entry, HouseParams
from core.engine.contract.design import Design
from core.engine.contract.game import MARKS
from core.formats.paper import document, how_it_differs, table
from core.markup import Markup, tag
from core.words import listed

_STYLE = Markup("""
@media screen { section { margin-bottom: 14mm; } }
section + section { break-before: page; }
.rules { columns: 2 70mm; gap: 8mm; font-size: 9.5pt; } .rules p, .pieces > *, li { break-inside: avoid; }
.aid { font-size: 10.5pt; } .aid :is(ul, ol) { margin: 0 0 2mm; padding-left: 6mm; } .aid table { margin-bottom: 3mm; }
.aid :is(td, th) { padding: 0.8mm 2mm; } li, td, th { overflow-wrap: break-word; }
.blank td { height: 8mm; } .roomy td { height: 18mm; }
.blank table { table-layout: fixed; } .blank th { font-size: 9pt; }
.changes { font-size: 9pt; } .changes ul { margin: 0 0 2mm; padding-left: 6mm; }
.whole { break-inside: avoid; }
.pieces > * { display: inline-flex; vertical-align: top; flex-direction: column; align-items: center; gap: 1mm;
  justify-content: center; text-align: center; border: 0.2mm dashed #888; overflow-wrap: anywhere; }
.stone, .card { width: 29mm; height: 36mm; padding: 1.5mm; font-size: 8.5pt; } .card { font-size: 20pt; }
.gear { width: 58mm; min-height: 58mm; padding: 3mm; font-size: 9pt; }
.stone svg { width: 15mm; flex: none; } .tile svg { width: 92%; }
""")


def page(title: str, *content: Any, kind: str | None = None) -> Markup:
    return tag("section", tag("h2", title), content, class_=kind)


def pieces(kind: str, faces: Iterable[Any], style: str | None = None) -> Markup:
    """To be cut out."""
    return tag("div", [tag("div", face, class_=kind, style=style) for face in faces], class_="pieces")


def bullets(*lines: Any) -> Markup:
    """Those that are empty or False are left out."""
    return tag("ul", [tag("li", line) for line in lines if line])


def own_rules_using(params: HouseParams, *words: IntEnum) -> list[Entry]:
    """The designer's rules and cards that have any of these numbers, moments or effects."""
    keys = {word.name.lower() for word in words}
    return [
        entry
        for entry in params.own_entries
        if any(keys & {clause.number, clause.when, clause.effect} for clause in entry.rows.values())
    ]


def but_see(params: HouseParams, *words: IntEnum) -> Markup:
    """Sends the reader from a usual rule to the designer's rules that bear on it."""
    names = [f"“{entry.name}”" for entry in own_rules_using(params, *words)]
    return tag("i", f" See {listed(names)}.") if names else Markup()


def aid(title: str, params: HouseParams, *content: Any) -> Markup:
    """A player aid, which ends with every rule and card that the designer wrote."""
    words = params.vocabulary()
    own = [
        [tag("b", f"{capital(entry.name)}{' (a card)' * entry.held}. "), entry.text(words)]
        for entry in params.own_entries
    ]
    return page(
        f"{title}: player aid", content, bool(own) and [tag("h3", "The designer's rules"), bullets(*own)], kind="aid"
    )


def limited_rules(params: HouseParams) -> list[str]:
    """Labels for a score sheet's rows, on which to tick off what works only once in a game."""
    once = [entry for entry in params.own_entries if any(clause.once == "game" for clause in entry.rows.values())]
    return [f"{capital(entry.name)}: used?" for entry in once]


def by_seat(seats: int, labels: Sequence[str]) -> Markup:
    """A blank table with a column for each seat."""
    rows = [(label, *[""] * seats) for label in labels]
    return tag("div", table(("", *(f"Seat {seat + 1}" for seat in range(seats))), rows), class_="whole")


def kit(design: Design) -> str:
    game, rulebook = design.game, design.rulebook
    rules = [
        tag("p", tag("b", f"{rule.title} "), tag("small", f"{rule.id}, {rule.mark}"), tag("br"), rule.text)
        for rule in rulebook
    ]
    marks = [f"{mark.title()}: {meaning}" for mark, meaning in MARKS.items() if any(r.mark == mark for r in rulebook)]
    changes = design.changes_in_words()
    differs = "Changed from the written rules:" if changes else how_it_differs(design)
    first = tag(
        "section",
        tag("h1", game.title),
        tag("p", f"A game by {game.credit}, restated by Playbench. {differs}"),
        bool(changes) and tag("div", bullets(*(f"{change}." for change in changes)), class_="changes"),
        tag("p", tag("small", " ".join(marks))),
        tag("div", rules, class_="rules"),
    )
    return document(f"{game.title}: print and play", first, studies_of(game).kit_pages(design), style=_STYLE)
