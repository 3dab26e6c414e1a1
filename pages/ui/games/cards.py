"""Playing cards in SVG. Suits are drawn, since a phone would turn their characters into emoji."""

from functools import cache
from pathlib import Path

from core.markup import Markup, tag
from core.words import RANKS

CARD_STYLES = Path(__file__).with_suffix(".css")
_SHAPES = (  # Hearts, Diamonds, Clubs, Spades, and the invented Stars, Moons and Peaks; each about 20 across
    "M0 10C-4 5-10 2-10-3A5 5 0 0 1 0-4 5 5 0 0 1 10-3C10 2 4 5 0 10z",
    "M0-10 8 0 0 10-8 0z",
    "M-3-2A4.7 4.7 0 1 1 3-2 4.7 4.7 0 1 1 1 4L3 10H-3L-1 4A4.7 4.7 0 1 1-3-2z",
    "M0-10C4-5 9-2 9 2A4.3 4.3 0 0 1 1 4L3 10H-3L-1 4A4.3 4.3 0 0 1-9 2C-9-2-4-5 0-10z",
    "M0-10 3-3 10-3 4 2 6 9 0 5-6 9-4 2-10-3-3-3z",
    "M3-10A10 10 0 1 0 9 5 8 8 0 0 1 3-10z",
    "M0-9 10 9H-10z",
)
_COLOURS = ("#c62f2f", "#c62f2f", "#26211d", "#26211d", "#8a5a00", "#1a669f", "#00694d")
_SIDES = {
    4: (-22, 22),
    5: (-22, 22),
    6: (-22, 0, 22),
    7: (-22, 0, 22),
    8: (-22, 0, 22),
    9: (-23, -8, 8, 23),
    10: (-23, -8, 8, 23),
}
_MIDDLES = {2: (-20, 20), 3: (-22, 0, 22), 5: (0,), 7: (-11,), 8: (-11, 11), 9: (0,), 10: (-15, 15)}


def _pip(suit: int, x: float, y: float, size: float) -> Markup:
    return tag("path", d=_SHAPES[suit], transform=f"translate({x},{y}) scale({size})")


def _card(*content: object, fill: str = "#fffdf8", ink: str = "#26211d") -> Markup:
    blank = tag("rect", x=-34, y=-48, width=68, height=96, rx=7, fill=fill, stroke="#0005")
    return tag("svg", blank, tag("g", content, fill=ink), viewBox="-35 -49 70 98", aria_hidden="true")


def _letters(text: str, x: float, y: float, size: float) -> Markup:
    return tag("text", text, x=x, y=y, font_size=size, font_weight=700, text_anchor="middle", letter_spacing=-1.5)


@cache
def face(rank: int, suit: int, small: bool = False, fill: str = "#fffdf8") -> Markup:
    """A small card has one large index, so that it can still be read."""
    if small:
        return _card(_letters(RANKS[rank], 0, -4, 46), _pip(suit, 0, 23, 1.8), fill=fill, ink=_COLOURS[suit])
    index = _letters(RANKS[rank], -24, -33, 14) if len(RANKS[rank]) > 1 else _letters(RANKS[rank], -25, -32, 17)
    corner = [index, _pip(suit, -25, -23, 0.5)]
    if rank >= 10:
        crown = tag("path", d="M-10-14-12-26-5-20 0-28 5-20 12-26 10-14z")
        middle = [tag("rect", x=-17, y=-33, width=34, height=66, rx=3, fill="none", stroke=_COLOURS[suit]), crown]
        middle += [_letters(RANKS[rank], 0, 10, 26), _pip(suit, 0, 22, 0.65)]
    else:
        middle = [_pip(suit, x, y, 0.62) for y in _SIDES.get(rank + 1, ()) for x in (-11, 11)]
        middle += [_pip(suit, 0, y, 0.62) for y in _MIDDLES.get(rank + 1, ())] if rank else [_pip(suit, 0, 0, 1.6)]
    return _card(corner, tag("g", corner, transform="rotate(180)"), middle, fill=fill, ink=_COLOURS[suit])


@cache
def joker(small: bool, fill: str) -> Markup:
    star, ink = 4, _COLOURS[4]
    return _card(_pip(star, 0, 0 if small else -8, 2.4), not small and _letters("Joker", 0, 36, 20), fill=fill, ink=ink)


BACK = _card(
    tag("rect", x=-28, y=-42, width=56, height=84, rx=4, fill="none", stroke="#dfe8f5", stroke_width=2),
    _pip(5, 0, 0, 1.4),
    fill="#3f66a3",
    ink="#dfe8f5",
)


def still(picture: Markup, label: str) -> Markup:
    """A card that is only looked at."""
    return tag("span", picture, class_="card", role="img", aria_label=label)
