"""A page's position, drawn: its cards, dice, counters and tracks, and the printed picture that is made of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.analysis.looks import Looks
from core.formats.cards import BACK, face, still
from core.formats.seats import SEAT_COLOURS, badge
from core.language.showing.view import Area, CounterView, PageView, PileView, TrackView, said
from core.language.showing.words import SYMBOLS, PieceView
from core.markup import Markup, tag
from core.words import RANKS

MOST_SHOWN, MOST_SPACES = 14, 100  # of a pile, and of a track
_SUITS = {SYMBOLS[name]: number for number, name in enumerate(("hearts", "diamonds", "clubs", "spades"))}
_CORNERS, _SIDES = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, 0), (1, 0)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [(0, 0), *_CORNERS[:2]],
    4: _CORNERS,
    5: [(0, 0), *_CORNERS],
    6: _CORNERS + _SIDES,
}


def die(sides: int, shows: str) -> Markup:
    pips = _PIPS.get(int(shows)) if sides == 6 and shows.isdecimal() else None
    marks: Any = [tag("circle", cx=11 * x, cy=11 * y, r=4) for x, y in pips or ()] or tag(
        "text",
        shows,
        y=0,
        dy="0.35em",
        font_size=min(24.0, 60 / max(len(shows), 1)),
        font_weight=700,
        text_anchor="middle",
    )
    blank = tag("rect", x=-21, y=-21, width=42, height=42, rx=8, fill="#fffdf8")
    return tag("svg", blank, marks, fill="#26211d", viewBox="-22 -22 44 44", class_="die", role="img", aria_label=shows)


def piece(shown: PieceView | None, small: bool = False) -> Markup:
    """A playing card looks like one. Any other has its name, on a colour that the name settles."""
    if shown is None:
        return still(BACK, "A hidden card")
    label = shown.label
    if shown.sides:
        return die(shown.sides, label)
    if label[-1] in _SUITS and label[:-1] in RANKS:
        return still(face(RANKS.index(label[:-1]), _SUITS[label[-1]], small), label)
    hue = 47 * sum(ord(letter) for letter in label if not letter.isdecimal()) % 360
    return tag(
        "span", tag("span", label), class_="card named short" if len(label) <= 3 else "card named", style=f"--hue:{hue}"
    )


def pile(shown: PileView, small: bool = False) -> Markup:
    """One that nobody sees, or that is too large to spread out, is a stack."""
    pieces, title = list(shown.pieces), shown.title
    if shown.seen_by == "nobody" or len(pieces) > MOST_SHOWN:
        pieces, title = [None if shown.seen_by == "nobody" else pieces[-1]], f"{title} ({len(pieces)})"
    return tag("div", tag("div", [piece(each, small) for each in pieces], class_="cards"), tag("small", title))


def counter(shown: CounterView, names: Sequence[str]) -> Markup:
    value = piece(shown.piece) if shown.piece else tag("b", said(shown.words, names))
    return tag("div", value, tag("small", shown.title), class_="counter")


def track(shown: TrackView) -> Markup:
    """A long one is drawn around its pawns."""
    first = max(0, min(min(shown.pawns.values(), default=0), shown.last + 1 - MOST_SPACES))

    def space(number: int) -> Markup:
        colours = (
            (seat, SEAT_COLOURS[-1 if seat is None else seat]) for seat, at in shown.pawns.items() if at == number
        )
        pawns = [tag("i", "●" if seat is None else seat + 1, style=f"background:{colour}") for seat, colour in colours]
        special = shown.spaces.get(number, "").replace("_", " ")
        label = tag("small", f"{number} {special}")
        return tag("div", label, tag("span", pawns, class_="who"), class_="special" if special else None)

    return tag("div", map(space, range(first, min(shown.last + 1, first + MOST_SPACES))), class_="track")


def _things(area: Area, names: Sequence[str], small: bool) -> list[Markup]:
    counters = [
        counter(each, names) for each in area.counters if each.value is not None or each.kind in ("word", "piece")
    ]
    return [*(pile(each, small) for each in area.piles if each.pieces), *counters]


def _picture(params: object, view: PageView, names: Sequence[str]) -> list[Any]:
    dice = [die(sides, str(value)) for sides, value in view.rolled]
    rolled = [tag("div", tag("div", dice, class_="cards"), tag("small", "Last roll"))] if dice else []
    players = [
        tag(
            "div",
            tag("header", badge(seat, names[seat]), each.score is not None and tag("b", each.score)),
            tag("div", _things(each, names, True), class_="area"),
            class_="tray",
        )
        for seat, each in enumerate(view.seats)
    ]
    middle = [*rolled, *_things(view.table, names, False)]
    return [
        [track(each) for each in view.tracks],
        bool(middle) and tag("div", middle, class_="area middle"),
        tag("div", players, class_="players"),
    ]


def _appeal(view: PageView) -> float:
    """Much in use at once: piles that have cards, counters and scores that have moved, pawns that have spread."""
    areas = [view.table, *view.seats]
    used = [0 < len(each.pieces) <= MOST_SHOWN for area in areas for each in area.piles if each.seen_by != "nobody"]
    used += [bool(each.value) for area in areas for each in area.counters]
    used += [bool(each.score) for each in view.seats if each.score is not None]
    used += [len(set(each.pawns.values()) - {0}) == len(each.pawns) for each in view.tracks]
    spread = sum(min(len(each.pieces), 4) for area in areas for each in area.piles) / (4 * len(areas))
    return 8 * sum(used) / max(len(used), 1) + min(spread, 2)


LOOKS = Looks(_picture, _appeal, Path(__file__).with_suffix(".css"))
