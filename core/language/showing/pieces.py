"""A page's cards, dice and tracks, drawn. drawing.css has their looks."""

import math
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

from core.formats.cards import BACK, face
from core.formats.seats import SEAT_COLOURS
from core.language.reading.page import labelled
from core.language.showing.view import TrackView
from core.language.showing.words import SYMBOLS, PieceView
from core.markup import Markup, tag
from core.words import RANKS

_SUITS = {SYMBOLS[name]: number for number, name in enumerate(("hearts", "diamonds", "clubs", "spades"))}
_CORNERS, _SIDES, _MIDDLE = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, 0), (1, 0)], [(0, 0)]
_PIPS = {
    "1": _MIDDLE,
    "2": _CORNERS[:2],
    "3": _MIDDLE + _CORNERS[:2],
    "4": _CORNERS,
    "5": _MIDDLE + _CORNERS,
    "6": _CORNERS + _SIDES,
}
_NAMED_COLOURS = {
    "red": "#c0392b",
    "orange": "#c25a0a",
    "yellow": "#9a7400",
    "gold": "#9a7400",
    "green": "#26803f",
    "blue": "#1f66b3",
    "purple": "#7644a8",
    "pink": "#c03c82",
    "brown": "#7d5130",
    "black": "#26211d",
    "white": "#77716a",
    "grey": "#666c75",
    "gray": "#666c75",
}
_INKS = ("#b3541e", "#1f66b3", "#a1348c", "#5f7a14", "#c0392b", "#6247b8", "#0f7c8a", "#8a6a00", "#4d5560", "#7d5130")
_TINTS = ("#8fd0f5", "#f4a08c", "#d4b3f2", "#b5e08a", "#f7b8d9", "#b9bec7")  # of special spaces
_PAWN = "M-12 13Q-12 4-5-1A9.5 9.5 0 1 1 5-1Q12 4 12 13z"
_SHORT_DETAIL = 9  # letters, which fit across the narrowest card
_PLAIN = "#37506e"
_STEP, _RADIUS = 40, 16  # of a track's spaces
_FEWEST_COLUMNS, _MOST_COLUMNS, _USUAL_ROWS = 10, 16, 3


def _colour_word(shown: PieceView) -> str:
    """What its colour goes by: a colour that it names, or else its suit or kind, or else its name."""
    words = {name: value.lower() for name, value in shown.attributes.items() if isinstance(value, str)}
    telling = [word for word in words.values() if word in _NAMED_COLOURS]
    telling += [word for name, word in words.items() if name not in ("name", "rank", "face")]
    return next(iter([*telling, *words.values()]), "")


def inks_for(faces: Iterable[PieceView]) -> dict[str, str]:
    """A colour for each kind of card in a game, as far from the others as there is room for."""
    words = dict.fromkeys(word for each in faces if (word := _colour_word(each)))
    return dict(zip(words, cycle(_INKS))) | _NAMED_COLOURS


def die(sides: int, shows: str, colour: str = "") -> Markup:
    marks: Any = [tag("circle", cx=11 * x, cy=11 * y, r=4.2) for x, y in _PIPS.get(shows, ()) if sides == 6]
    size = min(24.0, 62 / max(len(shows), 1))
    marks = marks or tag("text", shows, dy="0.35em", font_size=size, font_weight=700, text_anchor="middle")
    edge = tag("rect", x=-21, y=-19, width=42, height=42, rx=9, fill="#cfc6b4")
    top = tag("rect", x=-21, y=-21, width=42, height=42, rx=9, fill=colour or "#fffdf8", stroke="#fffdf8")
    return tag(
        "svg", edge, top, marks, fill="#fff" if colour else "#26211d", viewBox="-22 -22 44 46", aria_hidden="true"
    )


def _figure(shown: PieceView) -> tuple[str, int] | None:
    """The attribute that is written large: its value, or else its only number."""
    numbers = {name: value for name, value in shown.attributes.items() if type(value) is int}
    name = "value" if "value" in numbers else next(iter(numbers)) if len(numbers) == 1 else ""
    return (name, numbers[name]) if name else None


def _title(shown: PieceView) -> str:
    words = (value for value in shown.attributes.values() if isinstance(value, str))
    return str(shown.attributes.get("name") or " ".join(words))


def _details(shown: PieceView) -> list[str]:
    """Those that neither its title nor its figure gives."""
    figure, named = _figure(shown), "name" in shown.attributes
    return [
        labelled(name) if value is True else str(value) if isinstance(value, str) else f"{labelled(name)} {value}"
        for name, value in shown.attributes.items()
        if name != "name" and value is not False and (name, value) != figure and (named or not isinstance(value, str))
    ]


def _playing_card(shown: PieceView) -> tuple[int, int] | None:
    rank, suit = shown.label[:-1], shown.label[-1]
    return (RANKS.index(rank), _SUITS[suit]) if suit in _SUITS and rank in RANKS and not shown.text else None


def described(shown: PieceView | None) -> str:
    """All that is on it, for where it is drawn too small to read, or cannot be seen."""
    if shown is None:
        return "A hidden card"
    if shown.sides or _playing_card(shown):
        return shown.label
    figure = _figure(shown)
    unsaid = [f"{labelled(figure[0])} {figure[1]}"] if figure and "name" in shown.attributes else []
    return ". ".join(filter(None, [shown.label, ", ".join(unsaid + _details(shown)), shown.text]))


def kind_of(shown: PieceView | None) -> str:
    """Its class in the style sheet, which settles its size."""
    if shown is None or _playing_card(shown):
        return "card"
    if shown.sides:
        return "die"
    details = _details(shown)
    if shown.text or len(details) > 1 or any(len(each) > _SHORT_DETAIL for each in details):
        return "card wordy"
    return "card titled" if _title(shown) else "card numeral"


def hidden_die() -> Markup:
    return die(0, "?", _PLAIN)


def picture(shown: PieceView | None, small: bool, inks: Mapping[str, str]) -> Markup:
    """A playing card looks like one. Any other has its title on a colour, its chief number, and its text."""
    if shown is None:
        return BACK
    ink = inks.get(_colour_word(shown), _PLAIN)
    if shown.sides:
        side = shown.attributes.get("face", shown.attributes.get("value", ""))
        return die(shown.sides, str(side), ink if len(shown.attributes) > 1 else "")
    if known := _playing_card(shown):
        return face(*known, small)
    title, figure = _title(shown), _figure(shown)
    longest = max(map(len, title.split()), default=0)
    return tag(
        "span",
        bool(title) and tag("b", title, style=f"--letters:{max(longest, 6)}"),
        figure and tag("strong", figure[1], figure[0] != "value" and tag("small", labelled(figure[0]).lower())),
        not small and bool(details := _details(shown)) and tag("small", " · ".join(details)),
        not small and bool(shown.text) and tag("em", shown.text),
        class_="face",
        style=f"--ink:{ink}",
    )


def _centre(space: int, columns: int) -> tuple[int, int]:
    """The track winds to and fro."""
    row, column = divmod(space, columns)
    return (columns - 1 - column if row % 2 else column) * _STEP + _STEP // 2, row * (_STEP + 4) + _STEP // 2


def _pawn(shown: TrackView, seat: int | None, columns: int) -> Markup:
    """Those that share a space stand in a ring on it."""
    sharing = [each for each, space in shown.pawns.items() if space == shown.pawns[seat]]
    x, y = _centre(min(max(shown.pawns[seat], 0), shown.last), columns)
    angle, apart = math.tau * sharing.index(seat) / len(sharing), 10 if sharing[1:] else 0
    place = f"translate({x - apart * math.cos(angle):.0f}px,{y - apart * math.sin(angle):.0f}px)"
    body = tag("path", d=_PAWN, fill="#26211d" if seat is None else SEAT_COLOURS[seat])
    number = tag("text", "★" if seat is None else seat + 1, y=-4)
    return tag("g", body, number, class_="pawn", style=f"transform:{place} scale({0.85 if apart else 1.15})")


def track(shown: TrackView) -> Markup:
    columns = min(max(_FEWEST_COLUMNS, math.ceil((shown.last + 1) / _USUAL_ROWS)), _MOST_COLUMNS)
    centres = [_centre(space, columns) for space in range(shown.last + 1)]
    colours = dict(zip(dict.fromkeys(shown.spaces.values()), cycle(_TINTS)))

    def space(number: int, x: int, y: int) -> Markup:
        special, is_end = shown.spaces.get(number), number in (0, shown.last)
        disc = tag("circle", cx=x, cy=y, r=_RADIUS, style=special and f"fill:{colours[special]}")
        label = tag("text", "↻" if shown.loop and number == shown.last else number, x=x, y=y, dy="0.35em")
        return tag("g", disc, label, class_="space special" if special else "space end" if is_end else "space")

    road = tag("polyline", points=" ".join(f"{x},{y}" for x, y in centres))
    standing = ", ".join(
        f"seat {seat + 1} on {at}" if seat is not None else f"on {at}" for seat, at in shown.pawns.items()
    )
    drawn = tag(
        "svg",
        road,
        [space(number, *centre) for number, centre in enumerate(centres)],
        [_pawn(shown, seat, columns) for seat in shown.pawns],
        viewBox=f"0 0 {columns * _STEP} {centres[-1][1] + _STEP // 2}",
        role="img",
        aria_label=f"{shown.title}: {standing}",
    )
    key = [tag("span", tag("i", style=f"background:{colour}"), labelled(name)) for name, colour in colours.items()]
    return tag("div", drawn, tag("small", tag("b", shown.title), key), class_="track")
