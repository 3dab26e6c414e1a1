"""What one viewer may see of a game of Stressor (S13). A hidden card is None."""

from dataclasses import dataclass

from core.engine.contract.game import TEACHER
from core.engine.contract.state import OVER
from core.engine.machine.cardsets import EMPTY, members
from core.engine.machine.records import plain
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.dealing import in_deck
from core.games.stressor.rules.state import Phase, StressorRules, StressorState
from core.games.stressor.rules.values import cards_to_play, focuses, limit_with, usual_plays, worry_of
from core.games.stressor.rules.vocabulary import Do


@dataclass(frozen=True)
class SleeperView:
    hand: list[int | None]
    kept: list[int | None]
    asleep: bool
    tired: bool
    points: list[int]
    tokens: int
    limit_shift: int
    misses_a_turn: bool


@dataclass(frozen=True)
class Attempt:
    focus: int
    played: list[int]
    worries: int
    limit: int
    to_play: int


@dataclass(frozen=True)
class Errand:
    effect: Do
    to: int
    cards: int


@dataclass(frozen=True)
class StressorView:
    actor: int
    phase: Phase
    night: int
    last_night: int
    turn: int
    dawn: bool
    deck: int
    discards: list[int]
    market: list[int]
    offered: list[int | None]
    attempt: Attempt | None
    errand: Errand | None
    sleepers: list[SleeperView]
    # For the player to move, if the viewer sees their cards:
    worries: dict[int, int]  # what each of their cards and each face-up card would add
    limits: dict[int, int]  # with each of those that can be the focus
    to_play: int  # after a focus, in an attempt begun now


def view(rules: StressorRules, record: StressorState, viewer: int) -> StressorView:
    state = plain(record)

    def faces(cards: int, owner: int) -> list[int | None]:
        ordered = sorted(members(cards), key=lambda card: (rules.worry[card], rules.value[card]))
        return [card if viewer in (TEACHER, owner) else None for card in ordered]

    hand = state.sleepers[state.actor].hand if state.actor != OVER else EMPTY
    sees_hand = state.actor != OVER and viewer in (TEACHER, state.actor)
    face_up = state.market | (state.discards if state.phase in (Phase.PICK, Phase.ERRAND) else EMPTY)
    in_reach = hand | state.offered | face_up if sees_hand else EMPTY
    attempt = Attempt(state.focus, members(state.played), state.worries, state.limit, state.to_play)
    errand, on_errand = state.errands[0], state.phase == Phase.ERRAND
    return StressorView(
        actor=state.actor,
        phase=Phase(state.phase),
        night=state.night,
        last_night=state.last_night,
        turn=max(1, state.turn),
        dawn=state.phase == Phase.CARRY or (on_errand and state.interrupted_phase == Phase.DAWN),
        deck=in_deck(record).bit_count(),
        discards=members(state.discards),
        market=members(state.market),
        offered=faces(state.offered, state.actor),
        attempt=attempt if state.focus != NO_CARD else None,
        errand=Errand(Do(errand.effect), errand.to, errand.cards) if on_errand else None,
        sleepers=[
            SleeperView(
                hand=faces(one.hand, seat),
                kept=faces(one.kept, seat),
                asleep=seat not in members(state.awake),
                tired=seat in members(state.tired),
                points=one.points[: rules.nights],
                tokens=one.tokens,
                limit_shift=one.limit_shift,
                misses_a_turn=seat in members(state.missing_a_turn),
            )
            for seat, one in enumerate(state.sleepers[: rules.players])
        ],
        worries={card: worry_of(rules, record, card) for card in members(in_reach)},
        limits={
            card: limit_with(rules, record, card) for card in members(in_reach and focuses(rules, record, in_reach))
        },
        to_play=cards_to_play(rules, record, hand) if sees_hand else usual_plays(rules, hand),
    )
