"""Stressor on the table: the night, the attempt, the hands and the score sheet."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.engine.contract.state import joined, split
from core.formats.cards import BACK, still
from core.games.stressor import GAME
from core.games.stressor.rules.cards import SUIT_NAMES
from core.games.stressor.rules.state import Phase, Verb
from core.games.stressor.rules.vocabulary import Do
from core.games.stressor.studies.position import attempt_in_words, card_face, clock, spoken_name
from core.games.stressor.text.names import card_name
from core.games.stressor.text.narration import ERRAND_VERBS
from core.games.stressor.view import StressorView
from core.markup import Markup, join, tag
from core.words import counted, listed
from pages.ui.games.stressor_staging import set_up_a_hand
from pages.ui.table.table import Drawn, Sight, TableView, meter, refusing

_PROMPTS = {
    Phase.DECIDE: "may tap a good thought to try to sleep, or wait.",
    Phase.ATTEMPT: "taps a card to play it, or aborts.",
    Phase.TAKE: "taps one of the new cards to take it.",
    Phase.CARRY: "may tap a card to keep for tomorrow.",
    Phase.PICK: "taps a face-up card to take it, or draws from the deck.",
}
_VERBS = {
    Phase.DECIDE: Verb.FOCUS,
    Phase.ATTEMPT: Verb.PLAY,
    Phase.TAKE: Verb.TAKE,
    Phase.CARRY: Verb.KEEP,
    Phase.PICK: Verb.TAKE,
    Phase.ERRAND: Verb.CHOOSE,
}


def _face(sight: Sight, card: int, small: bool = False) -> Markup:
    """A card, with a label where a house rule changes what the card adds."""
    params = sight.params
    picture, usual = card_face(params, card, small), 0 if params.is_good(card) else params.value_of(card)
    adds = sight.view.worries.get(card, usual)
    return join([picture, adds != usual and not small and tag("small", f"adds {adds}", class_="adds")])


def _shown(sight: Sight, card: int | None, small: bool = False) -> Markup:
    if card is None:
        return still(BACK, "A hidden card")
    return still(_face(sight, card, small), spoken_name(sight.params, card))


def _attempt(sight: Sight, view: StressorView) -> Markup:
    params = sight.params
    if not (attempt := view.attempt):
        task = f"It takes a focus, then {counted(view.to_play, 'card')}."
        stakes = f"Sleep now scores {counted(params.points_by_turn[view.turn - 1])}."
        stakes += f" {task}" if view.phase == Phase.DECIDE else ""
        limit = (
            f"The worries played may add up to {params.multiplier:g} × the focus. "
            f"{listed(SUIT_NAMES[: params.good_suits])} are good thoughts, and are drawn in gold."
        )
        said = [tag("b", stakes), tag("small", limit)]
        if sight.eyes >= 0 and (me := view.sleepers[sight.eyes]).asleep:
            said = [tag("h3", f"Asleep, with {counted(me.points[view.night])} for tonight.")]
        return tag("div", "The night is over." if view.dawn else said, class_="attempt")
    cards = [
        [_shown(sight, card) for card in (attempt.focus, *attempt.played)],
        [tag("span", class_="card slot")] * attempt.to_play,
    ]
    figures = attempt_in_words(attempt)
    gauge = meter(attempt.worries, attempt.limit, "Worries against the limit")
    return tag("div", tag("div", cards, class_="cards"), tag("div", tag("b", figures), gauge), class_="attempt")


def _why_not(sight: Sight, view: StressorView, card: int) -> str:
    if view.errand:
        return f"A house rule comes first: {sight.names[view.actor]} {_prompt(sight, view)}"
    if view.phase == Phase.TAKE:
        return "First take one of the new cards (S3)."
    if view.phase == Phase.PICK:
        return "First take a face-up card, or draw from the deck."
    if card in view.market:
        return "A card from the market is taken at the start of a turn (S14)."
    good = listed(SUIT_NAMES[: sight.params.good_suits], "or")
    return f"{card_name(sight.params, card)} is a worry. The focus must be a good thought: {good} (S4)."


def _row(sight: Sight, view: StressorView, title: Any, cards: Sequence[int | None], kind: str | None = None) -> Markup:
    def one(card: int | None) -> Markup:
        if card is None or not sight.moves:
            return _shown(sight, card)
        if (move := joined(_VERBS[view.phase], card)) in sight.moves:
            return sight.button(move, _face(sight, card), class_="card", aria_label=sight.moves[move])
        name, why = card_name(sight.params, card), _why_not(sight, view, card)
        return tag("button", _face(sight, card), class_="card", aria_label=name, **refusing(why))

    return tag("div", tag("h3", title), tag("div", [one(card) for card in cards], class_="cards"), class_=kind)


def _hand(sight: Sight, view: StressorView) -> Any:
    """The hand, after any cards that could be taken into it."""
    seat = view.actor if sight.eyes < 0 else sight.eyes
    if seat < 0:
        return None
    sleeper, discards = (
        view.sleepers[seat],
        [card for card in view.discards if joined(_VERBS[view.phase], card) in sight.moves],
    )
    rows = [
        _row(sight, view, title, cards, "face-up")
        for title, cards in (("The market", view.market), ("From the discards", discards))
        if cards
    ]
    if view.offered:
        rows.append(_row(sight, view, "Just dealt", view.offered))
    rows.append(_row(sight, view, [sight.badge(seat), " is asleep" if sleeper.asleep else " holds"], sleeper.hand))
    return [tag("div", rows, class_="in-reach"), _powers(sight, [*sleeper.hand, *view.offered, *view.market])]


def _powers(sight: Sight, cards: Sequence[int | None]) -> Markup | None:
    """What house rules say of the cards that are in view."""
    params, holders = sight.params, defaultdict(list)
    for card in (card for card in cards if card is not None):
        for clause in params.powers_of(card):
            holders[params.describe(clause)].append(card_name(params, card))
    items = [tag("li", tag("b", f"{listed(names)}: "), power) for power, names in holders.items()]
    return tag("ul", items, class_="powers") if items else None


def _prompt(sight: Sight, view: StressorView) -> str:
    if not (errand := view.errand):
        return _PROMPTS[view.phase]
    kind = {Do.PASS_WORRIES: "a worry", Do.TAKE_DISCARDS: "a discard"}.get(errand.effect, "a card")
    to = f" to {sight.names[errand.to]}" if errand.to != view.actor else ""
    return f"taps {kind} to {ERRAND_VERBS[errand.effect]}{to}{f' ({errand.cards} to go)' if errand.cards > 1 else ''}."


def _seats(sight: Sight, view: StressorView) -> Markup:
    seats = []
    for seat, sleeper in enumerate(view.sleepers):
        state = "asleep z z z" if sleeper.asleep else "awake, tired" if sleeper.tired else "awake"
        notes = {
            state: True,
            f"keeps {len(sleeper.kept)}": sleeper.kept,
            counted(sleeper.tokens, "token"): sleeper.tokens,
            f"limit {sleeper.limit_shift:+}": sleeper.limit_shift,
            "misses a turn": sleeper.misses_a_turn,
        }
        chips = [tag("span", note, class_="chip") for note, applies in notes.items() if applies]
        cards = tag("div", [_shown(sight, card, True) for card in (*sleeper.kept, *sleeper.hand)], class_="cards small")
        seats.append(
            tag(
                "div",
                tag("header", sight.badge(seat), chips),
                cards,
                class_="seat",
                aria_current="true" if seat == view.actor else None,
            )
        )
    return tag("div", seats, class_="seats")


def _score_sheet(sight: Sight, view: StressorView) -> Markup:
    played = view.night + view.dawn
    head = tag(
        "tr",
        tag("th", "Night"),
        [tag("th", night + 1, scope="col") for night in range(sight.params.nights)],
        tag("th", "Total"),
    )
    rows = [
        tag(
            "tr",
            tag("th", sight.badge(seat), scope="row"),
            [tag("td", points if points or night < played else "") for night, points in enumerate(sleeper.points)],
            tag("th", sum(sleeper.points)),
        )
        for seat, sleeper in enumerate(view.sleepers)
    ]
    return tag("div", tag("table", head, rows, aria_label="Score sheet"), class_="sheet")


def draw(sight: Sight) -> Drawn:
    view: StressorView = sight.view
    piles = [
        tag("div", still(BACK, "The deck"), tag("small", f"Deck {view.deck}")),
        tag(
            "div",
            tag("span", class_="card slot"),
            tag("small", f"Out {len(view.discards)}"),
            title=" ".join(card_name(sight.params, card) for card in view.discards),
        ),
    ]
    night = tag("div", clock(view, sight.params), tag("div", piles, class_="piles"), class_="night")
    others = [move for move in sight.moves if split(move)[0] != _VERBS[view.phase]]  # not made by tapping a card
    stuck = view.phase == Phase.DECIDE and others == list(sight.moves)
    no_focus = "has no good thought to focus on." if others[1:] else "has no good thought, and must wait."
    discards = tag(
        "details",
        tag("summary", "The discards"),
        tag("div", [_shown(sight, card, True) for card in view.discards], class_="cards small"),
    )
    return Drawn(
        tag("div", night, tag("div", _attempt(sight, view), _hand(sight, view), data_concern=True), class_="felt"),
        prompt=no_focus if stuck else _prompt(sight, view),
        buttons=[sight.button(move, class_="plain" if others != list(sight.moves) else None) for move in others],
        unavailable={"Try to sleep": "An attempt needs a good thought as its focus, and this hand has none (S4)."}
        if stuck
        else {},
        scores=[sum(sleeper.points) for sleeper in view.sleepers],
        details=[_seats(sight, view), _score_sheet(sight, view), discards],
    )


TABLE = TableView(
    GAME,
    draw,
    (Path(__file__).with_name("cards.css"), Path(__file__).with_suffix(".css")),
    extra_controls=set_up_a_hand,
)
