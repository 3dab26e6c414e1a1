"""How a learner chooses: it gives each legal move a score, and makes the high scorers far more often than the rest.

A move's score is the sum of a weight for that very move, weights by its kind for the facts and for its traits, and the
output of one small hidden layer. Being an adviser's or a voter's choice is one more trait.
"""

from math import exp
from typing import Annotated

from core.engine.chance import derive
from core.engine.contract.learning import MAX_ADVISERS, MAX_FACTS, MAX_KINDS, MAX_STAGES, MAX_TRAITS, MAX_VOTERS, Sight
from core.engine.contract.state import MAX_MOVES, Moves, Player, Rules, State, target_of, verb_of
from core.engine.machine.compiled import compiled, inlined, vectorised
from core.engine.machine.pointers import call, reader, scratch
from core.engine.machine.records import Address, Record
from core.engine.playing.loops import list_moves, new_moves

HIDDEN, TARGETS = 16, 256
ALWAYS, ADVISED, FIRST_VOTE = range(3)  # an option's first inputs. The game's traits follow the votes
MAX_INPUTS = FIRST_VOTE + MAX_VOTERS + MAX_TRAITS
FARTHEST = 4.0  # standard deviations that a fact or trait may lie from its mean
SHARPNESS = 3.0  # multiplies the scores in play. In practice it is 1, so that other moves get tried

Facts = Annotated[list[float], MAX_FACTS]
Inputs = Annotated[list[float], MAX_INPUTS]
Hidden = Annotated[list[float], HIDDEN]


class Weights(Record):
    """Nothing but floats, so that numpy can treat them as one vector."""

    of_move: Annotated[list[Annotated[list[float], TARGETS]], MAX_KINDS]
    of_fact: Annotated[list[Facts], MAX_KINDS]
    of_input: Annotated[list[Inputs], MAX_KINDS]
    of_hidden: Annotated[list[Hidden], MAX_KINDS]
    hidden_by_kind: Annotated[list[Hidden], MAX_KINDS]
    hidden_by_fact: Annotated[list[Hidden], MAX_FACTS]
    hidden_by_input: Annotated[list[Hidden], MAX_INPUTS]
    of_adviser: Annotated[list[Annotated[list[float], MAX_ADVISERS]], MAX_STAGES]


class Policy(Record):
    """All that a fit found."""

    facts: int
    inputs: int
    patience: int  # rounds after which the first adviser takes over, so that a game ends; or 0
    fact_mean: Facts
    fact_scale: Facts
    input_mean: Inputs
    input_scale: Inputs
    weights: Weights


class Mind(Record):
    """A policy, with the game's functions and the bots that it listens to."""

    policy: Address
    observe: Address
    adviser_count: int
    voter_count: int
    advisers: Annotated[list[Player], MAX_ADVISERS]
    voters: Annotated[list[Player], MAX_VOTERS]


class Option(Record):
    kind: int
    target: int
    chance: float
    inputs: Inputs
    hidden: Hidden


class Options(Record):
    each: Annotated[list[Option], MAX_MOVES]


class Decision(Record):
    seat: int
    stage: int
    adviser: int
    count: int  # of its options
    chosen: int
    facts: Facts
    hidden: Hidden  # the facts' part of each hidden unit's input


policy_at, mind_at = reader(Policy), reader(Mind)
new_sight, new_options, new_decision = scratch(Sight), scratch(Options), scratch(Decision)


@inlined
def _fraction(bits: int) -> float:
    return (bits & 0xFFFFFFFF) / 2.0**32


@inlined
def _standard(value: float, mean: float, scale: float) -> float:
    return min(max((value - mean) * scale, -FARTHEST), FARTHEST) if scale else value


@compiled
def adviser_odds(policy: Policy, stage: int, adviser: int, advisers: int, sharpness: float) -> float:
    """The chance that a seat follows this adviser."""
    weights, total = policy.weights.of_adviser[stage], 0.0
    for other in range(advisers):
        total += exp(min(sharpness * (weights[other] - weights[adviser]), 50.0))
    return 1 / total


@compiled
def _adviser(policy: Policy, stage: int, advisers: int, temperament: int, sharpness: float) -> int:
    """Drawn by the seat's luck for the whole game, so that it stays the same throughout the stage."""
    weights, best, total = policy.weights.of_adviser[stage], -1e300, 0.0
    for adviser in range(advisers):
        best = max(best, weights[adviser])
    for adviser in range(advisers):
        total += exp(sharpness * (weights[adviser] - best))
    ticket = total * _fraction(derive(temperament, stage))
    for adviser in range(advisers - 1):
        ticket -= exp(sharpness * (weights[adviser] - best))
        if ticket < 0:
            return adviser
    return advisers - 1


@inlined
def _choice_of(rules: Rules, state: State, player: Player, luck: int) -> int:
    return call(player.decide, (rules, state, player, luck))


@compiled
def _look(rules: Rules, state: State, mind: Mind, moves: Moves, decision: Decision, options: Options) -> None:
    """Fill in the facts and the traits, standardised."""
    policy, sight, first_trait = policy_at(mind.policy), new_sight(), FIRST_VOTE + mind.voter_count
    sight.stage = 0
    for fact in range(policy.facts):
        sight.facts[fact] = 0.0
    for place in range(moves.length):
        sight.options[place].kind = verb_of(moves.offered[place]) % MAX_KINDS
        for trait in range(policy.inputs - first_trait):
            sight.options[place].traits[trait] = 0.0
    call(mind.observe, (rules, state, moves, sight))
    decision.seat, decision.stage, decision.count = state.actor, sight.stage, moves.length
    for fact in range(policy.facts):
        decision.facts[fact] = _standard(sight.facts[fact], policy.fact_mean[fact], policy.fact_scale[fact])
    for place in range(moves.length):
        option, seen = options.each[place], sight.options[place]
        option.kind, option.target = seen.kind, target_of(moves.offered[place])
        option.inputs[ALWAYS], option.inputs[ADVISED] = 1.0, 0.0
        for at in range(first_trait, policy.inputs):
            option.inputs[at] = _standard(seen.traits[at - first_trait], policy.input_mean[at], policy.input_scale[at])


@inlined
def _mark(moves: Moves, options: Options, at: int, move: int) -> None:
    for place in range(moves.length):
        options.each[place].inputs[at] = 1.0 if moves.offered[place] == move else 0.0


@vectorised
@compiled
def _score(policy: Policy, decision: Decision, options: Options) -> None:
    """Leave each option's score in its `chance`."""
    weights, kind, of_facts = policy.weights, -1, 0.0
    for unit in range(HIDDEN):
        decision.hidden[unit] = 0.0
    for fact in range(policy.facts):
        value = decision.facts[fact]
        for unit in range(HIDDEN):
            decision.hidden[unit] += value * weights.hidden_by_fact[fact][unit]
    for place in range(decision.count):
        option = options.each[place]
        if option.kind != kind:
            kind, of_facts = option.kind, 0.0
            for fact in range(policy.facts):
                of_facts += decision.facts[fact] * weights.of_fact[kind][fact]
        score = of_facts + weights.of_move[kind][option.target]
        for unit in range(HIDDEN):
            option.hidden[unit] = decision.hidden[unit] + weights.hidden_by_kind[kind][unit]
        for at in range(policy.inputs):
            value = option.inputs[at]
            if value:
                score += value * weights.of_input[kind][at]
                for unit in range(HIDDEN):
                    option.hidden[unit] += value * weights.hidden_by_input[at][unit]
        for unit in range(HIDDEN):
            option.hidden[unit] = max(option.hidden[unit], 0.0)
            score += option.hidden[unit] * weights.of_hidden[kind][unit]
        option.chance = score


@inlined
def _draw(options: Options, count: int, luck: int, sharpness: float) -> int:
    """Turn the scores into chances, by softmax, and draw one option."""
    best, total = options.each[0].chance, 0.0
    for place in range(count):
        best = max(best, options.each[place].chance)
    for place in range(count):
        options.each[place].chance = exp(sharpness * (options.each[place].chance - best))
        total += options.each[place].chance
    ticket, chosen = _fraction(luck), 0
    for place in range(count):
        options.each[place].chance /= total
        chosen = place if ticket >= 0 else chosen
        ticket -= options.each[place].chance
    return chosen


@compiled
def decide(
    rules: Rules,
    state: State,
    mind: Mind,
    temperament: int,
    luck: int,
    sharpness: float,
    decision: Decision,
    options: Options,
) -> int:
    """The move. `decision.count` is 0 if the learner did not choose it: it was forced, or patience had run out."""
    policy, moves = policy_at(mind.policy), new_moves()
    decision.count = 0
    if policy.patience and state.race.checkpoints >= policy.patience:
        return _choice_of(rules, state, mind.advisers[0], luck)
    list_moves(rules, state, moves)
    if moves.length == 1:
        return moves.offered[0]
    _look(rules, state, mind, moves, decision, options)
    if mind.adviser_count:
        decision.adviser = _adviser(policy, decision.stage, mind.adviser_count, temperament, sharpness)
        _mark(moves, options, ADVISED, _choice_of(rules, state, mind.advisers[decision.adviser], luck))
    for voter in range(mind.voter_count):
        _mark(moves, options, FIRST_VOTE + voter, _choice_of(rules, state, mind.voters[voter], luck))
    _score(policy, decision, options)
    decision.chosen = _draw(options, moves.length, derive(luck, 0), sharpness)
    return moves.offered[decision.chosen]


@compiled
def learner(rules: Rules, state: State, player: Player, luck: int) -> int:
    """`player.variant` is the seat's luck for the whole game."""
    return decide(
        rules, state, mind_at(player.prepared), player.variant, luck, SHARPNESS, new_decision(), new_options()
    )
