"""A learner's practice: play a batch of games, and add up how each weight should move (REINFORCE, with a critic)."""

from math import log
from typing import Annotated

from core.engine.chance import below, derive
from core.engine.contract.learning import MAX_STAGES
from core.engine.contract.state import MAX_MOVES, MAX_SEATS, OVER, WHOLE_WIN, Result, Rules, State
from core.engine.machine.compiled import called_from_python, compiled, inlined, vectorised
from core.engine.machine.pointers import address_of, reader, scratch
from core.engine.machine.records import Long, Record
from core.engine.machine.signals import must_stop
from core.engine.playing.loops import (
    BOTS,
    CAST,
    DEAL,
    Seats,
    ask,
    cast,
    deal,
    new_seats,
    new_space,
    one_move,
    result_at,
    state_at,
    write_result,
)
from core.engine.playing.policy import (
    HIDDEN,
    Decision,
    Facts,
    Hidden,
    Inputs,
    Mind,
    Option,
    Options,
    Policy,
    Weights,
    adviser_odds,
    decide,
    policy_at,
)

MAX_DECISIONS, MAX_OPTIONS = 1024, 6144  # of one game. What comes after these is played, but not learnt from
LEAST_WORK = 32  # that a game counts for, so that practice ends even if nobody ever has a move
CRITIC_RATE = 0.01
NEGLIGIBLE = 0.005  # an option whose chance is this near to what happened adds too little to be worth adding
SEATING, TEMPERAMENT = 3, 4  # a practice game's further streams


class Critic(Record):
    """Guesses the reward from a position, so that a move is credited only with the difference that it made."""

    usual: float
    of_fact: Facts
    of_hidden: Hidden


class Moments(Record):
    """Sums for standardising the facts and the traits."""

    decisions: float
    options: float
    facts: Facts
    facts_squared: Facts
    inputs_squared: Inputs
    inputs_seen: Inputs


class Practice(Record):
    fewest_learners: int  # at one table. The usual bots take the other seats
    most_learners: int
    point_worth: float
    foresight: float
    variety: float  # the reward for a choice's entropy
    repeats: int
    measuring: bool  # fill in the moments, and learn nothing
    work_done: Long  # moves made and options weighed
    usual: Seats
    moments: Moments
    critics: Annotated[list[Critic], MAX_STAGES]
    gradient: Weights
    # The game being played:
    decision_count: int
    option_count: int
    decisions: Annotated[list[Decision], MAX_DECISIONS + 1]
    options: Annotated[list[Option], MAX_OPTIONS + MAX_MOVES]


class Hindsight(Record):
    """For each seat, while a game is gone through from its end."""

    reward: Annotated[list[float], MAX_SEATS]
    outlook: Annotated[list[float], MAX_SEATS]  # the critic's later guesses, blended with the reward
    at_start: Annotated[list[Annotated[list[int], MAX_STAGES]], MAX_SEATS]  # each stage's first decision, or -1


class Units(Record):
    each: Hidden


options_at, new_hindsight, new_units = reader(Options), scratch(Hindsight), scratch(Units)


@compiled
def _play(rules: Rules, state: State, mind: Mind, practice: Practice, key: int, deal_key: int) -> None:
    seated, luck, seating = new_seats(), derive(key, BOTS), derive(key, SEATING)
    cast(rules, practice.usual, derive(key, CAST), 0, seated)
    deal(rules, state, deal_key)
    first, learners = below(seating, rules.players), practice.fewest_learners
    learners += below(derive(seating, 0), practice.most_learners - practice.fewest_learners + 1)
    practice.decision_count = practice.option_count = 0
    while state.actor != OVER:
        if (state.actor + first) % rules.players >= learners:
            one_move(rules, state, ask(rules, state, seated.players[state.actor], luck))
            continue
        decision = practice.decisions[practice.decision_count]
        options = options_at(address_of(practice.options[practice.option_count]))
        temperament = derive(derive(key, TEMPERAMENT), state.actor)
        move = decide(rules, state, mind, temperament, derive(luck, state.moves_made), 1.0, decision, options)
        practice.work_done += decision.count
        has_room = practice.decision_count < MAX_DECISIONS and practice.option_count + decision.count <= MAX_OPTIONS
        if decision.count and has_room:
            practice.decision_count += 1
            practice.option_count += decision.count
        one_move(rules, state, move)
    practice.work_done += max(state.moves_made, rules.players * state.race.checkpoints, LEAST_WORK)


@inlined
def _reward(result: Result, seat: int, players: int, point_worth: float) -> float:
    """Points count only beside the rivals', or learners would help each other to score."""
    rivals = 0.0
    for other in range(players):
        rivals += result.score[other] / (players - 1) if other != seat else 0.0
    return result.win[seat] / WHOLE_WIN + point_worth * (result.score[seat] - rivals)


@compiled
def _measure(policy: Policy, practice: Practice) -> None:
    moments = practice.moments
    moments.decisions += practice.decision_count
    for step in range(practice.decision_count):
        for fact in range(policy.facts):
            moments.facts[fact] += practice.decisions[step].facts[fact]
            moments.facts_squared[fact] += practice.decisions[step].facts[fact] ** 2
    for place in range(practice.option_count):
        for at in range(policy.inputs):
            moments.inputs_squared[at] += practice.options[place].inputs[at] ** 2
            moments.inputs_seen[at] += practice.options[place].inputs[at] != 0


@inlined
def _guess(critic: Critic, decision: Decision, facts: int) -> float:
    guess = critic.usual
    for fact in range(facts):
        guess += critic.of_fact[fact] * decision.facts[fact]
    for unit in range(HIDDEN):
        guess += critic.of_hidden[unit] * max(decision.hidden[unit], 0.0)
    return guess


@inlined
def _correct(critic: Critic, decision: Decision, facts: int, error: float) -> None:
    """By normalised least mean squares, since plain gradient steps diverge."""
    size = 1.0
    for fact in range(facts):
        size += decision.facts[fact] ** 2
    for unit in range(HIDDEN):
        size += max(decision.hidden[unit], 0.0) ** 2
    step = error / size
    critic.usual += 4 * step  # it has the furthest to go
    for fact in range(facts):
        critic.of_fact[fact] += step * decision.facts[fact]
    for unit in range(HIDDEN):
        critic.of_hidden[unit] += step * max(decision.hidden[unit], 0.0)


@inlined
def _entropy_term(chance: float) -> float:
    return -chance * log(chance) if chance > 0 else 0.0


@vectorised
@compiled
def _credit(policy: Policy, practice: Practice, decision: Decision, options: Options, advantage: float) -> None:
    """Add the gradient of the chosen move's log chance, times its advantage, and that of the reward for variety."""
    weights, gradient, back, back_to_facts = policy.weights, practice.gradient, new_units(), new_units()
    entropy = 0.0
    for place in range(decision.count if practice.variety else 0):
        entropy += _entropy_term(options.each[place].chance)
    for unit in range(HIDDEN):
        back_to_facts.each[unit] = 0.0
    for place in range(decision.count):
        option = options.each[place]
        surprise = (place == decision.chosen) - option.chance
        if abs(surprise) < NEGLIGIBLE:
            continue
        kind, push = option.kind, advantage * surprise
        if practice.variety:
            push += practice.variety * (_entropy_term(option.chance) - option.chance * entropy)
        gradient.of_move[kind][option.target] += push
        for fact in range(policy.facts):
            gradient.of_fact[kind][fact] += push * decision.facts[fact]
        for unit in range(HIDDEN):
            gradient.of_hidden[kind][unit] += push * option.hidden[unit]
            back.each[unit] = push * weights.of_hidden[kind][unit] if option.hidden[unit] > 0 else 0.0
            gradient.hidden_by_kind[kind][unit] += back.each[unit]
            back_to_facts.each[unit] += back.each[unit]
        for at in range(policy.inputs):
            value = option.inputs[at]
            if value:
                gradient.of_input[kind][at] += push * value
                for unit in range(HIDDEN):
                    gradient.hidden_by_input[at][unit] += back.each[unit] * value
    for fact in range(policy.facts if options.each[decision.chosen].chance < 1 - NEGLIGIBLE else 0):
        value = decision.facts[fact]
        for unit in range(HIDDEN):
            gradient.hidden_by_fact[fact][unit] += back_to_facts.each[unit] * value


@compiled
def _credit_adviser(policy: Policy, practice: Practice, advisers: int, decision: Decision, reward: float) -> None:
    advantage = reward - _guess(practice.critics[decision.stage], decision, policy.facts)
    for adviser in range(advisers):
        surprise = (adviser == decision.adviser) - adviser_odds(policy, decision.stage, adviser, advisers, 1.0)
        practice.gradient.of_adviser[decision.stage][adviser] += advantage * surprise


@compiled
def _learn(rules: Rules, mind: Mind, practice: Practice, result: Result) -> None:
    policy, hindsight, first_option = policy_at(mind.policy), new_hindsight(), practice.option_count
    for seat in range(rules.players):
        hindsight.reward[seat] = hindsight.outlook[seat] = _reward(result, seat, rules.players, practice.point_worth)
        for stage in range(MAX_STAGES):
            hindsight.at_start[seat][stage] = -1
    for step in range(practice.decision_count - 1, -1, -1):
        hindsight.at_start[practice.decisions[step].seat][practice.decisions[step].stage] = step
    for seat in range(rules.players if mind.adviser_count else 0):
        for stage in range(MAX_STAGES):
            if hindsight.at_start[seat][stage] >= 0:
                first = practice.decisions[hindsight.at_start[seat][stage]]
                _credit_adviser(policy, practice, mind.adviser_count, first, hindsight.reward[seat])
    for step in range(practice.decision_count - 1, -1, -1):
        decision = practice.decisions[step]
        first_option -= decision.count
        guess = _guess(practice.critics[decision.stage], decision, policy.facts)
        advantage = hindsight.outlook[decision.seat] - guess
        _credit(policy, practice, decision, options_at(address_of(practice.options[first_option])), advantage)
        _correct(practice.critics[decision.stage], decision, policy.facts, CRITIC_RATE * advantage)
        hindsight.outlook[decision.seat] = guess + practice.foresight * advantage


@called_from_python
def practise(rules: Rules, mind: Mind, practice: Practice, key: int, start: int, stop: int) -> None:
    """Play the practice games from `start` up to `stop`, and add to the gradient."""
    state, result = state_at(address_of(new_space())), result_at(address_of(new_space()))
    for game in range(start, stop):
        if must_stop(practice.usual.signal):
            return
        _play(rules, state, mind, practice, derive(key, game), derive(derive(key, game // practice.repeats), DEAL))
        write_result(rules, state, address_of(result))
        if practice.measuring:
            _measure(policy_at(mind.policy), practice)
        else:
            _learn(rules, mind, practice, result)
