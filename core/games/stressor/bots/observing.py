"""What a learner is told of a decision in Stressor. It finds out about house rules only by playing."""

from core.engine.clauses.observing import observe_house
from core.engine.contract.learning import Prospect, Sight
from core.engine.contract.state import Moves, target_of, verb_of
from core.engine.machine.cardsets import common, count, holds, without
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.bots.cheap import likely_worries
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb
from core.games.stressor.rules.values import highest, usual_plays, worry_of

FACTS, TRAITS = 15, 4


@inlined
def _describe(rules: StressorRules, state: StressorState, move: int, option: Prospect) -> None:
    verb, card, traits = verb_of(move), target_of(move), option.traits
    if verb == Verb.USE and state.phase == Phase.ATTEMPT:
        option.kind = verb + 1
    if verb == Verb.FOCUS or verb == Verb.PLAY or verb == Verb.TAKE or verb == Verb.KEEP or verb == Verb.CHOOSE:
        good, worry = holds(rules.good, card), worry_of(rules, state, card)
        traits[0] = 1.0 if good else 0.0
        traits[1] = rules.value[card] if good else 0.0
        traits[2] = worry
        traits[3] = 1.0 if verb == Verb.PLAY and state.worries + worry > state.limit else 0.0


@compiled
def observe(rules: StressorRules, state: StressorState, moves: Moves, sight: Sight) -> None:
    me, facts, best_rival = state.sleepers[state.actor], sight.facts, 0
    for seat in range(rules.players):
        if seat != state.actor:
            best_rival = max(best_rival, state.race.scores[seat])
    good, attempting = common(me.hand, rules.good), state.phase == Phase.ATTEMPT
    room, to_play, hand = state.limit - state.worries, state.to_play, me.hand
    if not attempting:
        room, to_play = rules.limit[highest(rules, good)] if good else 0, usual_plays(rules, me.hand)
        hand = without(hand, highest(rules, good)) if good else hand
    spare = room - likely_worries(rules, state, hand, to_play) if hand else room
    sight.stage = 1 if attempting else 0
    facts[0] = state.race.scores[state.actor]
    facts[1] = state.race.scores[state.actor] - best_rival
    facts[2] = state.night
    facts[3] = state.turn
    facts[4] = 1.0 if state.turn == rules.turns else 0.0
    facts[5] = count(me.hand)
    facts[6] = count(good)
    facts[7] = room
    facts[8] = to_play
    facts[9] = spare
    facts[10] = 1.0 if spare >= 0 else 0.0
    facts[11] = 1.0 if room < 0 else 0.0
    facts[12] = me.tokens
    facts[13] = me.setbacks
    facts[14] = count(state.awake)
    observe_house(rules.clauses, state.firings, state.actor, sight, FACTS)
    for place in range(moves.length):
        _describe(rules, state, moves.offered[place], sight.options[place])
