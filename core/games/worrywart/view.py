"""What the table sees of a game of Worrywart: everything but the order of the deck."""

from dataclasses import dataclass

from core.engine.machine.cardsets import members
from core.engine.machine.records import plain
from core.games.worrywart.rules.state import HEARTS, NO_CARD, WorrywartRules, WorrywartState


@dataclass(frozen=True)
class Thread:
    worries: list[int]  # the first names the thread
    settled: bool


@dataclass(frozen=True)
class WorrywartView:
    actor: int
    seat_of: list[int]  # by suit
    threads: list[Thread]
    card: int | None
    suit: int
    deck: int
    turns: int
    protagonist_turns: int
    drought: int
    happy: bool
    last_card: bool


def view(rules: WorrywartRules, record: WorrywartState, viewer: int) -> WorrywartView:
    state, worries = plain(record), range(rules.players - 1)
    return WorrywartView(
        actor=state.actor,
        seat_of=state.seat_of[: rules.players],
        threads=[
            Thread([worry for worry in worries if state.thread_of[worry] == thread], thread in members(state.settled))
            for thread in members(state.open | state.settled)
        ],
        card=None if state.card == NO_CARD else state.card,
        suit=state.suit,
        deck=state.deck.length - state.deck.taken,
        turns=state.turns,
        protagonist_turns=state.protagonist_turns,
        drought=state.turns - state.speakers[HEARTS].last_turn,
        happy=state.happy,
        last_card=state.last_card,
    )
