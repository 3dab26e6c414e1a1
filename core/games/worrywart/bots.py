"""Stand-ins for the people at the table. Both flip for as long as they may, so that pacing is never biased."""

from core.engine.chance import any_of, below, derive, happens
from core.engine.contract.state import Player, move_of, verb_of
from core.engine.machine.cardsets import rest, without
from core.engine.machine.compiled import compiled, inlined
from core.engine.playing.loops import new_moves
from core.games.worrywart.rules.state import HEARTS, Verb, WorrywartRules, WorrywartState, pair_of
from core.games.worrywart.rules.turn import legal


@inlined
def go_on(rules: WorrywartRules, state: WorrywartState) -> int:
    if state.turns < rules.turns and not state.last_card:
        return move_of(Verb.FLIP)
    return move_of(Verb.STOP if state.open else Verb.END_HAPPILY)


@compiled
def narrator(rules: WorrywartRules, state: WorrywartState, player: Player, luck: int) -> int:
    """The story model. Once no thread is open the story has its happy ending, and nothing reopens."""
    if state.agreed or not state.open:
        return go_on(rules, state)
    if state.suit != HEARTS:
        if happens(luck, rules.reopen_chance) and state.settled:
            return move_of(Verb.REOPEN, any_of(state.settled, derive(luck, 0)))
        return go_on(rules, state)
    thread = any_of(state.open, derive(luck, 0))
    if rest(state.open) and happens(luck, rules.merge_chance):
        other = any_of(without(state.open, thread), derive(luck, 1))
        return move_of(Verb.TIE, pair_of(min(thread, other), max(thread, other)))
    return move_of(Verb.SETTLE, thread) if happens(derive(luck, 2), rules.settle_chance) else go_on(rules, state)


@compiled
def at_random(rules: WorrywartRules, state: WorrywartState, player: Player, luck: int) -> int:
    moves = new_moves()
    moves.length = 0
    legal(rules, state, moves)
    move = moves.offered[below(luck, moves.length)]
    changes_threads = Verb.TIE <= verb_of(move) <= Verb.REOPEN
    return move if changes_threads and state.open and not state.agreed else go_on(rules, state)
