"""A page's position, laid out on a cloth. The table and the printed pages both show this one drawing."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from core.formats.seats import badge
from core.language.reading.page import labelled
from core.language.settings import PageParams, program_of
from core.language.showing.pieces import described, die, hidden_die, inks_for, kind_of, picture, track
from core.language.showing.view import Area, CounterView, PageView, PileView, said
from core.language.showing.words import SYMBOLS, PieceView, faces_of
from core.markup import Markup, tag

STYLES = Path(__file__).with_suffix(".css")
MOST_SPREAD = 16  # cards side by side, unless the player has them in hand or is choosing among them
MOST_APART = 5  # of a pile; beyond this, cards that are alike are drawn once, with their number
_HEAPS = ("discard", "played", "fallen", "used", "past", "spent", "waste", "trash")  # words in a pile's name


@lru_cache(maxsize=32)
def _inks(params: PageParams) -> dict[str, str]:
    return inks_for(faces_of(program_of(params)))


@lru_cache(maxsize=32)
def _played_on(params: PageParams) -> set[str]:
    """The titles of the piles whose top card the rules look at."""
    return {labelled(name) for name in re.findall(r"\.(\w+)\.top\b", params.model_page.text)}


def _in_hand_order(shown: PieceView | None) -> tuple[Any, ...]:
    values = {} if shown is None else shown.attributes
    words = [value for name, value in values.items() if isinstance(value, str) and name != "rank"]
    return words, [value for value in values.values() if isinstance(value, int)]


@dataclass(frozen=True)
class Drawing:
    params: PageParams
    view: PageView
    names: Sequence[str]
    own_seat: int | None = None  # whose private cards are drawn large, at the foot
    clicking: Callable[[int], dict[str, Any]] | None = None  # the attributes that make a move, if the viewer may

    def _offered(self, pile: PileView) -> dict[int | None, int]:
        """The move for each place in it, or under None, for the whole pile."""
        options = self.view.question.options if self.view.question and self.clicking else ()
        return {place: each.move for each in options if each.pile == pile.number for place in each.places or [None]}

    def _piece(self, shown: PieceView | None, small: bool, move: int | None = None, **looks: Any) -> Markup:
        """`looks` are `count`, for several that are alike; `picked`; and `is_die`, for one that may be hidden."""
        if shown is None and looks.get("is_die"):
            drawn, label, kind = hidden_die(), "A hidden die", "die"
        else:
            drawn, label, kind = picture(shown, small, _inks(self.params)), described(shown), kind_of(shown)
        count = looks.get("count", 1)
        content = [drawn, count > 1 and tag("i", f"×{count}" if shown else count, class_="count")]
        kind += " small" if small else " large"
        if looks.get("picked"):
            kind += " picked"
        if move is not None and self.clicking:
            return tag("button", content, class_=kind, aria_label=label, **self.clicking(move))
        unread = small and shown and label != shown.label
        more = {"title": label, "data_why": label} if unread else {}
        return tag("span", content, class_=kind, role="img", aria_label=label, **more)

    def _spread(self, pile: PileView, small: bool) -> list[Markup]:
        offered, places = self._offered(pile), list(range(len(pile.pieces)))
        picked = (
            {place for number, place in self.view.question.picked if number == pile.number}
            if self.view.question
            else ()
        )
        if pile.seen_by in ("owner", "team") and not pile.of_dice:
            places.sort(key=lambda place: _in_hand_order(pile.pieces[place]))
        if pile.of_dice or offered or picked or not small:
            small = small and not (offered or picked)
            return [
                self._piece(pile.pieces[n], small, offered.get(n), picked=n in picked, is_die=pile.of_dice)
                for n in places
            ]
        pieces = [pile.pieces[place] for place in places]
        hidden, shown = pieces.count(None), [each for each in pieces if each]
        backs = [self._piece(None, small, count=hidden)] if hidden else []
        if len(pieces) <= MOST_APART:
            return [*backs, *(self._piece(each, small) for each in shown)]
        alike = {each.label: each for each in shown}.values()
        return [*backs, *(self._piece(each, small, count=shown.count(each)) for each in alike)]

    def _cards(self, pile: PileView, small: bool) -> tuple[Any, Any]:
        """What lies on the cloth, and what can be unfolded."""
        pieces, choosing = pile.pieces, self._offered(pile).keys() - {None}
        if not pieces:
            return tag("span", class_=f"{'die' if pile.of_dice else 'card'} {'small' if small else 'large'} slot"), None
        if pile.of_dice and not (choosing or any(pieces)):
            return self._piece(None, small, count=len(pieces), is_die=True), None
        is_heap = any(word in pile.title.lower() for word in _HEAPS) or pile.seen_by == "nobody"
        too_many = len(pieces) > MOST_SPREAD and pile.seen_by == "everybody"
        if len(pieces) > 1 and not (choosing or pile.of_dice) and (is_heap or too_many or not any(pieces)):
            top = None if pile.seen_by == "nobody" else pieces[-1]
            stack = tag("span", self._piece(top, small), tag("i", len(pieces), class_="count"), class_="stack")
            return stack, any(pieces) and self._spread(pile, True)
        if (
            pile.title in _played_on(self.params)
            and pile.seen_by == "everybody"
            and not (choosing or small or pile.of_dice)
        ):
            return [[self._piece(each, True) for each in pieces[:-1]], self._piece(pieces[-1], False)], None
        return self._spread(pile, small), None

    def pile(self, pile: PileView, small: bool) -> Markup:
        offered = self._offered(pile)
        cards, folded = self._cards(pile, small)
        title: Any = tag("small", pile.title)
        if None in offered and self.clicking:
            title = tag("button", pile.title, class_="whole", **self.clicking(offered[None]))
        elif folded:
            title = tag("details", tag("summary", pile.title), tag("div", folded, class_="cards"))
        kind = "pile choosing" if offered.keys() - {None} else "pile"
        return tag("div", tag("div", cards, class_="cards"), title, class_=kind, data_concern=bool(offered))

    def counter(self, shown: CounterView, small: bool) -> Markup:
        words = said(shown.words, self.names)
        if shown.kind == "truth" and not shown.hidden:
            looks = {"class_": "flag on" if shown.value else "flag", "aria_label": f"{shown.title}: {words}"}
            return tag("span", shown.title, role="img", **looks)
        value: Any = tag("b", words, class_="token" if shown.kind == "number" else "word")
        if shown.piece:
            value = self._piece(shown.piece, small)
        elif shown.kind == "player" and shown.value is not None:
            value = tag("b", badge(shown.value, words), class_="word")
        elif symbol := SYMBOLS.get(words.lower()):
            value = tag("b", f"{symbol}\ufe0e {words}", class_=f"word {words.lower()}")  # as text, not as an emoji
        title = f"{shown.title}, of {shown.high}" if shown.high is not None else shown.title
        return tag("div", value, tag("small", title), class_="counter")

    def _area(self, area: Area, small: bool, in_hand: bool = False) -> list[Markup]:
        """With `in_hand`, private piles are drawn large."""
        piles = [self.pile(each, small and not (in_hand and each.seen_by in ("owner", "team"))) for each in area.piles]
        counters = [self.counter(each, small) for each in area.counters if each.kind != "nothing"]
        return [*piles, tag("div", counters, class_="counters")] if counters else piles

    def _tray(self, seat: int) -> Markup:
        shown, question = self.view.seats[seat], self.view.question
        in_hand = seat == self.own_seat and any(each.seen_by in ("owner", "team") for each in shown.piles)
        won = seat in self.view.winners
        notes = [shown.team and f"Team {shown.team}", shown.out and "Out", won and "★ Wins"]
        header = tag(
            "header",
            badge(seat, self.names[seat]),
            [tag("small", each) for each in notes if each],
            shown.score is not None and tag("b", shown.score, class_="score", title="Score"),
        )
        kinds = ["tray", in_hand and "own", won and "won", shown.out and "out"]
        return tag(
            "div",
            header,
            tag("div", self._area(shown, small=True, in_hand=in_hand), class_="area"),
            class_=" ".join(each for each in kinds if each),
            aria_current=question and question.seat == seat and "true",
        )

    def _rolled(self) -> Markup | None:
        dice = [
            tag("span", die(sides, str(value)), class_="die large", role="img", aria_label=value)
            for sides, value in self.view.rolled
        ]
        return tag("div", tag("div", dice, class_="cards"), tag("small", "Last roll"), class_="pile") if dice else None

    def cloth(self, **attributes: Any) -> Markup:
        view = self.view
        middle = [each for each in (self._rolled(), *self._area(view.table, small=False)) if each]
        return tag(
            "div",
            bool(view.round) and tag("small", f"Round {view.round}", class_="round"),
            [track(each) for each in view.tracks],
            bool(middle) and tag("div", middle, class_="area middle"),
            tag("div", map(self._tray, range(len(view.seats))), class_="trays"),
            class_="cloth",
            **attributes,
        )
