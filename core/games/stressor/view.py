"""What one viewer may see of a game of Stressor (S13). A hidden card is None."""

from dataclasses import dataclass

from core.engine.contract.game import TEACHER
from core.engine.contract.state import OVER
from core.engine.machine.cardsets import EMPTY, members
from core.engine.machine.records import plain
from core.games.stressor.rules.attempt import limit_with
from core.games.stressor.rules.dealing import in_deck
from core.games.stressor.rules.state import Phase, StressorRules, StressorState


@dataclass(frozen=True)
class SleeperView:
    hand: list[int | None]
    kept: list[int | None]
    asleep: bool
    tired: bool
    points: list[int]


@dataclass(frozen=True)
class Attempt:
    focus: int
    played: list[int]
    worries: int
    limit: int
    to_play: int


@dataclass(frozen=True)
class StressorView:
    actor: int
    phase: Phase
    night: int
    turn: int
    deck: int
    discards: list[int]
    offered: list[int | None]
    attempt: Attempt | None
    sleepers: list[SleeperView]
    # For the player to move, if the viewer sees their cards:
    worries: dict[int, int]  # what each card that they hold or may take would add
    limits: dict[int, int]  # with each good thought among those as the focus
    to_play: int  # after a focus, in an attempt begun now


def view(rules: StressorRules, record: StressorState, viewer: int) -> StressorView:
    state = plain(record)

    def faces(cards: int, owner: int) -> list[int | None]:
        ordered = sorted(members(cards), key=lambda card: (rules.worry[card], rules.value[card]))
        return [card if viewer in (TEACHER, owner) else None for card in ordered]

    hand = state.sleepers[state.actor].hand if state.actor != OVER else EMPTY
    in_reach = members(hand | state.offered) if viewer in (TEACHER, state.actor) else []
    attempting = state.phase == Phase.ATTEMPT and state.actor != OVER
    attempt = Attempt(state.focus, members(state.played), state.worries, state.limit, state.to_play)
    return StressorView(
        actor=state.actor,
        phase=Phase(state.phase),
        night=state.night,
        turn=state.turn,
        deck=in_deck(record).bit_count(),
        discards=members(state.discards),
        offered=faces(state.offered, state.actor),
        worries={card: int(rules.worry[card]) for card in in_reach},
        limits={card: limit_with(rules, record, card) for card in in_reach if card in members(rules.good)},
        to_play=max(0, hand.bit_count() + bool(state.offered) - int(rules.focus_counts)),
        attempt=attempt if attempting else None,
        sleepers=[
            SleeperView(
                hand=faces(one.hand, seat),
                kept=faces(one.kept, seat),
                asleep=seat not in members(state.awake),
                tired=seat in members(state.tired),
                points=one.points[: rules.nights],
            )
            for seat, one in enumerate(state.sleepers[: rules.players])
        ],
    )
