"""A print-and-play kit: the rulebook, then the game's own pages. Also the parts of those."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

from core.analysis.studies import studies_of
from core.engine.clauses.amending import Amender
from core.engine.clauses.english import capital
from core.engine.clauses.house import Entry, HouseParams
from core.engine.contract.design import Design
from core.formats.booklet import rulebook_pages
from core.formats.cover import style_of
from core.formats.paper import document, table
from core.markup import Markup, tag
from core.words import counted, listed


def page(title: str, *content: Any, kind: str | None = None) -> Markup:
    return tag("section", tag("h2", title), content, class_=kind)


def pieces(kind: str, faces: Iterable[Any], style: str | None = None) -> Markup:
    """Cards or tiles in rows, with lines to cut along."""
    return tag("div", [tag("div", face, class_=kind, style=style) for face in faces], class_="pieces")


def bullets(*lines: Any) -> Markup:
    """Those that are empty or False are left out."""
    return tag("ul", [tag("li", line) for line in lines if line])


def own_rules_using(params: HouseParams, *words: IntEnum) -> list[Entry]:
    """The designer's rules and cards that have any of these numbers, moments or effects."""
    return list({entry.number: entry for entry, _ in Amender(params).about(words)}.values())


def but_see(params: HouseParams, *words: IntEnum) -> Markup:
    """Sends the reader from a usual rule to the designer's rules that bear on it."""
    names = [f"“{entry.name}”" for entry in own_rules_using(params, *words)]
    return tag("i", f" But see {listed(names)}.") if names else Markup()


def aid(params: HouseParams, *content: Any) -> Markup:
    """A player aid, which ends with every rule and card that the designer wrote."""
    words = params.vocabulary()
    own: list[Any] = [
        [tag("b", f"{capital(entry.name)}{' (a card)' if entry.held else ''}. "), entry.text(words)]
        for entry in params.own_entries
    ]
    own += [params.describe(each) for each in (*params.counters, *params.by_players)]
    return page(
        f"Player aid, for {counted(params.seats, 'player')}",
        content,
        bool(own) and [tag("h3", "Named rules"), bullets(*own)],
        kind="aid one-page",
    )


def own_rows(params: HouseParams) -> list[str]:
    """Labels for a score sheet's rows, on which to keep counters, and tick off what works only once in a game."""
    once = [entry for entry in params.own_entries if any(clause.once == "game" for clause in entry.rows.values())]
    counters = [f"{each.name}{'' if each.of == 'player' else ' (shared)'}" for each in params.counters]
    return [*counters, *(f"{capital(entry.name)}: used?" for entry in once)]


def by_seat(seats: int, labels: Sequence[str]) -> Markup:
    """A blank table with a column for each seat."""
    rows = [(label, *[""] * seats) for label in labels]
    return tag("div", table(("", *(f"Seat {seat + 1}" for seat in range(seats))), rows), class_="whole")


def kit(design: Design) -> str:
    """It has pieces and score sheets for the most players on the box."""
    pages = [rulebook_pages(design), studies_of(design.game).kit_pages(design.with_seats(max(design.counts)))]
    return document(f"{design.title}: print and play", pages, style=style_of(design, "booklet", "kit"))
