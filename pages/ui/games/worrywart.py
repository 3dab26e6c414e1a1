"""Worrywart on one phone: the Worries in view, whose turn it is, one big button, and the story so far."""

from pathlib import Path
from typing import Any

from core.engine.contract.state import joined, split
from core.engine.playing.match import Match
from core.formats.names import MAX_NAME
from core.formats.record import MAX_LINE
from core.games.worrywart import GAME
from core.games.worrywart.rules.state import HEARTS, NUMBERS_PER_SUIT, Verb
from core.games.worrywart.studies.position import card_face
from core.games.worrywart.studies.story import story, turns_of
from core.games.worrywart.text.narration import SUIT_NAMES, WORRY_LETTERS
from core.games.worrywart.text.rulebook import NARRATION_RULES
from core.games.worrywart.text.teaching import OPENING_IDEAS, PROTAGONIST_IDEAS, VILLAIN_IDEAS
from core.games.worrywart.view import WorrywartView
from core.markup import Markup, tag
from core.words import counted
from pages.ui.table.table import Drawn, Sight, TableView, buttons, meter, refusing, text_field

FLIP = joined(Verb.FLIP)
MOST_AGREEMENTS = 8  # that are listed unasked


def authors(match: Match) -> dict[str, int]:
    lines = {f"line:{turn.number}": turn.seat for turn in turns_of(match)[1:]}
    return lines | {f"opening:{worry}": seat for worry, seat in enumerate(match.view().seat_of[1:])}


def _said(sight: Sight, seat: int, label: str, field: str, text: str) -> Markup:
    """A box for whoever speaks it, and the words so far for everyone else."""
    if sight.device.may_write(seat):
        return text_field(label, field, text, MAX_LINE, "Type it, or just say it")
    return tag("div", tag("small", label), tag("span", text or "…", class_="typed"))


def _ideas(ideas: tuple[str, ...], start: int) -> Markup:
    chosen = [tag("li", ideas[(2 * start + n) % len(ideas)]) for n in range(3)]
    return tag("details", tag("summary", "Stuck? Some ideas"), tag("ul", chosen))


def _worries(sight: Sight, view: WorrywartView) -> Markup:
    def worry(number: int) -> Markup:
        spoken = f"Spoken by {sight.names[view.seat_of[number + 1]]}"
        return tag(
            "div",
            tag("b", f"{WORRY_LETTERS[number]}  "),
            tag("span", sight.record.openings.get(number, spoken), class_="typed"),
        )

    threads = [
        tag(
            "div",
            tag("div", [worry(number) for number in thread.worries]),
            tag(
                "span", "✓ settled" if thread.settled else "tied" if len(thread.worries) > 1 else "open", class_="chip"
            ),
            class_="thread settled" if thread.settled else "thread",
        )
        for thread in view.threads
    ]
    return tag("div", threads, class_="worries", role="group", aria_label="The opening Worries")


def _opening(sight: Sight, view: WorrywartView) -> Any:
    record, voices = sight.record, []
    for suit, seat in enumerate(view.seat_of):
        role = f"{SUIT_NAMES[suit]}: {'Villain' if suit else 'Protagonist'}"
        fields = [tag("div", tag("small", role), tag("b", tag("bdi", sight.names[seat])))]
        if sight.device.is_host and sight.device.may_write(seat):  # guests bring their names
            fields = [text_field(role, f"name:{seat}", record.name_given(seat), MAX_NAME, f"Player {seat + 1}")]
        if suit != HEARTS:
            worry = suit - 1
            opening = record.openings.get(worry, "")
            fields.append(_said(sight, seat, f"Worry {WORRY_LETTERS[worry]}", f"opening:{worry}", opening))
        voices.append(tag("div", fields, class_="voice"))
    return [
        tag("p", "The suits are dealt. Each Villain now opens with one Worry that keeps the worrywart awake."),
        voices,
        _ideas(OPENING_IDEAS, view.seat_of[HEARTS]),
    ]


def _turn(sight: Sight, view: WorrywartView) -> Any:
    card, prompt = card_face(view.card), ""
    if view.card is not None:
        prompt = sight.params.prompt_for(*divmod(view.card, NUMBERS_PER_SUIT))
    role = "the Protagonist: soothe a Worry" if view.suit == HEARTS else "a Villain: make it worse"
    who = [
        tag("h3", tag("bdi", sight.names[view.seat_of[view.suit]]), f", {role}"),
        prompt and tag("p", "Work this in: ", tag("b", tag("bdi", prompt))),
        view.last_card and tag("p", tag("b", "This is the last card."), " Tell the last line of the story."),
        tag("ol", [tag("li", rule) for rule in NARRATION_RULES]),
    ]
    line, before = (sight.record.lines.get(turn, "") for turn in (view.turns, view.turns - 1))
    return [
        before and tag("div", tag("small", "The line before"), tag("span", before, class_="typed")),
        tag("div", card, tag("div", who), class_="turn"),
        _said(sight, view.seat_of[view.suit], f"Turn {view.turns}: the line", f"line:{view.turns}", line),
        sight.device.may_write(view.seat_of[view.suit])
        and _ideas(PROTAGONIST_IDEAS if view.suit == HEARTS else VILLAIN_IDEAS, view.turns),
    ]


def _ratio(sight: Sight, view: WorrywartView) -> Markup:
    mine, theirs, params = view.protagonist_turns, view.turns - view.protagonist_turns, sight.params
    ratio = f" That is {theirs / mine:.1f} to 1." if mine else ""
    odds = params.villains * params.villain_cards / params.protagonist_cards
    deck = f"The deck has {counted(view.deck, 'card')} left. Its own ratio is {odds:.1f} to 1."
    return tag(
        "div",
        tag("b", f"Turns: Villains {theirs}, Protagonist {mine}."),
        ratio,
        meter(mine, view.turns, "The Protagonist's share of turns"),
        tag("small", deck),
    )


def _told(sight: Sight, title: str, seat: int, move: int, field: str, text: str) -> Markup:
    """One part of the story, which opens to be corrected or filled in."""
    said = [
        tag("small", f"{title} · ", tag("bdi", sight.record.names_at(move, -1)[seat])),
        tag("span", text, class_="typed") if text else tag("small", "(spoken)"),
    ]
    if sight.device.may_write(seat):
        box = text_field(f"Correct {title.lower()[:1]}{title[1:]}", field, text, MAX_LINE, "", "canon")
        return tag("li", tag("details", tag("summary", said, title="Correct this"), box), id=f"told-{field}")
    return tag("li", said, id=f"told-{field}")


def _canon(sight: Sight, view: WorrywartView) -> Markup:
    record = sight.record
    turns = [
        _told(
            sight,
            f"Turn {turn.number}",
            turn.seat,
            turn.told_by,
            f"line:{turn.number}",
            record.lines.get(turn.number, ""),
        )
        for turn in turns_of(sight.device.match)[1:]
    ]
    worries = [
        _told(sight, f"Worry {letter}", seat, 1, f"opening:{worry}", record.openings.get(worry, ""))
        for worry, (letter, seat) in enumerate(zip(WORRY_LETTERS, view.seat_of[1:], strict=False))
    ]
    return tag("div", tag("h3", "The canon"), tag("ol", (worries + turns)[::-1], class_="canon"), id="canon")


def _agreements(sight: Sight, view: WorrywartView) -> Any:
    """Folded away while there is nothing to agree on yet, or too much to list."""
    offered = [
        sight.button(move, class_=None if split(move)[0] == Verb.END_HAPPILY else "plain quiet")
        for move in sight.moves
        if move != FLIP
    ]
    if joined(Verb.END_HAPPILY) not in sight.moves:
        offered.append(tag("button", "End happily", **refusing("Every Worry must be settled first (W6).")))
    if FLIP in sight.moves and (not view.turns or len(offered) > MOST_AGREEMENTS):
        return tag("details", tag("summary", "If you all agree…"), buttons(offered), id="agreements")
    return [tag("small", "If you all agree:"), offered]


def draw(sight: Sight) -> Drawn:
    view: WorrywartView = sight.view
    if view.actor < 0:
        felt = [
            tag(
                "div",
                tag("h3", "Sweet dreams." if view.happy else "Still awake, but that is enough for tonight."),
                class_="turn",
            )
        ]
    else:
        felt = [_turn(sight, view) if view.turns else _opening(sight, view)]
    return Drawn(
        tag(
            "div",
            bool(view.turns) and _worries(sight, view),
            tag("div", felt, class_="felt", id="felt"),
            data_concern=True,
        ),
        doing="is narrating" if view.turns else "flips the first card, once the Worries are told",
        note=FLIP in sight.moves and sight.button(FLIP, class_="flip"),
        buttons=_agreements(sight, view),
        details=bool(view.turns) and [_ratio(sight, view), _canon(sight, view)],
    )


TABLE = TableView(
    GAME,
    draw,
    (Path(__file__).with_name("cards.css"), Path(__file__).with_suffix(".css")),
    authors=authors,
    story=story,
)
