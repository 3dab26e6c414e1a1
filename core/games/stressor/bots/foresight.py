"""Could any play have brought sleep on a solo first night, for a player who knew the order of the deck?"""

from typing import Annotated

from core.engine.contract.state import OVER, Moves, target_of, verb_of
from core.engine.machine.compiled import called_from_python, compiled, loaded
from core.engine.machine.pointers import call
from core.engine.machine.records import Record
from core.engine.playing.loops import one_move
from core.engine.playing.match import Match
from core.engine.playing.roster import with_machine_code
from core.games.stressor.bots.picking import cheapest, least_useful
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb

MOST_POSITIONS = 200_000
SAVED, LOST, UNDECIDED = range(3)


class Frame(Record):
    state: StressorState
    moves: Moves  # those still to try


class Trail(Record):
    frames: Annotated[list[Frame], 96]  # a night is at most 6 turns of 13 moves


@compiled
def worth_trying(rules: StressorRules, state: StressorState, move: int) -> bool:
    """Cards are ordered by usefulness, so it is enough to play the cheapest (to sleep) or the worst (to flush).

    That fails when passing the limit ends the attempt, since a middling card may then dig deeper into the deck.
    """
    if verb_of(move) != Verb.PLAY or rules.bust_ends_attempt:
        return True
    hand = state.sleepers[0].hand
    return target_of(move) in (cheapest(rules, state, hand), least_useful(rules, state, hand))


@called_from_python
def explore(rules: StressorRules, trail: Trail) -> int:
    depth, positions = 0, 0
    call(rules.legal, (rules, trail.frames[0].state, trail.frames[0].moves))
    while depth >= 0 and positions < MOST_POSITIONS:
        here = trail.frames[depth]
        if not here.moves.length:
            depth -= 1
            continue
        here.moves.length -= 1
        move = here.moves.offered[here.moves.length]
        if worth_trying(rules, here.state, move):
            after, positions = trail.frames[depth + 1], positions + 1
            after.state = here.state
            one_move(rules, after.state, move)
            if after.state.sleepers[0].nights_slept:
                return SAVED
            if after.state.actor != OVER and after.state.phase != Phase.CARRY and after.state.night == 0:
                depth, after.moves.length = depth + 1, 0
                call(rules.legal, (rules, after.state, after.moves))
    return LOST if depth < 0 else UNDECIDED


def fate_of_night(match: Match) -> int:
    """SAVED, LOST or UNDECIDED, for a solo game at its first decision."""
    trail = Trail.new()
    trail.frames[0].state = match.state
    return loaded(explore)(with_machine_code(match.game, match.design.params, match.rules), trail)
