"""A position of Stressor, drawn: the parts that the table and the printed picture share, and that picture."""

from collections.abc import Sequence
from math import cos, pi, sin
from pathlib import Path

from core.analysis.looks import Looks
from core.formats.cards import BACK, face, joker, still
from core.formats.seats import badge
from core.games.stressor.rules.cards import JOKER, SUIT_NAMES, rank_of, suit_of
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.text.names import hour
from core.games.stressor.view import Attempt, StressorView
from core.markup import Markup, tag
from core.words import RANKS, counted


def card_face(params: StressorParams, card: int, small: bool = False) -> Markup:
    """A good thought is drawn in gold."""
    shows, fill = params.faces[card], "#fff3cf" if params.is_good(card) else "#fffdf8"
    return joker(small, fill) if shows == JOKER else face(rank_of(shows), suit_of(shows), small, fill)


def spoken_name(params: StressorParams, card: int) -> str:
    shows = params.faces[card]
    return "Joker" if shows == JOKER else f"{RANKS[rank_of(shows)]} of {SUIT_NAMES[suit_of(shows)]}"


def clock(view: StressorView, params: StressorParams) -> Markup:
    def at(part: float, reach: float = 1) -> dict[str, float]:
        return {"x": 150 - 108 * reach * cos(pi * part), "y": 92 - 58 * reach * sin(pi * part)}

    dawn = view.dawn
    now, words = 1 if dawn else (view.turn - 1) / params.turns, {"text_anchor": "middle", "fill": "#f4f1ea"}
    marks = []
    for turn in range(params.turns + 1):
        dot, label = at(turn / params.turns), at(turn / params.turns, 1.26)
        marks += [
            tag("circle", cx=dot["x"], cy=dot["y"], r=3, fill="#9db4d9"),
            tag("text", hour(turn + 1, params.turns), font_size=11, **label, **words),
        ]
    time = "6 am" if dawn else hour(view.turn, params.turns)
    return tag(
        "svg",
        tag("path", d="M42 92A108 58 0 0 1 258 92", fill="none", stroke="#9db4d9", stroke_dasharray="2 5"),
        marks,
        tag("circle", cx=at(now)["x"], cy=at(now)["y"], r=9, fill="#f6b63c" if dawn else "#f6dc8c"),
        tag("text", time, x=150, y=76, font_size=23, font_weight=700, **words),
        tag("text", f"Night {view.night + 1} of {view.last_night + 1}", x=150, y=95, font_size=13, **words),
        viewBox="-4 4 308 100",
        class_="clock",
        role="img",
        aria_label=f"Night {view.night + 1} of {view.last_night + 1}, {time}",
    )


def attempt_in_words(attempt: Attempt) -> str:
    over = ": over the limit" if attempt.worries > attempt.limit else ""
    return f"Worries {attempt.worries} of {attempt.limit}{over} · {counted(attempt.to_play, 'card')} to play"


def _picture(params: StressorParams, view: StressorView, names: Sequence[str]) -> list[Markup]:
    def cards(some: Sequence[int | None], small: bool = False) -> list[Markup]:
        return [
            still(BACK, "A hidden card")
            if card is None
            else still(card_face(params, card, small), spoken_name(params, card))
            for card in some
        ]

    middle = []
    if attempt := view.attempt:
        laid = [cards([attempt.focus, *attempt.played]), [tag("span", class_="card slot")] * attempt.to_play]
        said = tag("div", tag("b", f"{names[view.actor]} tries to sleep. "), attempt_in_words(attempt))
        middle.append(tag("div", tag("div", laid, class_="cards"), said, class_="attempt tray"))
    if view.market:
        middle.append(tag("div", tag("b", "Market"), cards(view.market), class_="cards", style="--card:2.8em"))
    sleepers = [
        tag(
            "div",
            tag("header", badge(seat, names[seat]), tag("small", counted(sum(each.points)))),
            tag("i", "Asleep: z z z") if each.asleep else tag("div", cards(each.hand, True), class_="cards"),
            class_="tray",
        )
        for seat, each in enumerate(view.sleepers)
    ]
    return [clock(view, params), *middle, tag("div", sleepers, class_="sleepers")]


def _appeal(view: StressorView) -> float:
    """An attempt that hangs on its last card, with some points already scored."""
    if not (attempt := view.attempt) or attempt.worries > attempt.limit:
        return 0
    close = 3 * attempt.worries / max(attempt.limit, 1)
    awake = sum(not each.asleep for each in view.sleepers) / len(view.sleepers)
    return 3 + close + (attempt.to_play == 1) + (2 <= len(attempt.played) <= 3) + (view.night > 1) + 2 * awake


LOOKS = Looks(_picture, _appeal, Path(__file__).with_suffix(".css"), "#1c2f52")
