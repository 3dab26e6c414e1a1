"""What a learner is told of a decision in Vesuvio. It finds out about house rules only by playing."""

from enum import IntEnum

from core.engine.chance import left
from core.engine.clauses.observing import observe_house
from core.engine.contract.learning import Prospect, Sight
from core.engine.contract.state import Moves, target_of, verb_of
from core.engine.machine.cardsets import count
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.state import BASE_CAMP, Status, Suit, Verb, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import TIER_COUNT, nth_stone, size, tier_of

VERBS = len(Verb)
BRINK = 5  # below the threshold, within which a turn's digging may set it off
FACTS, TRAITS = 18, 5


class Stage(IntEnum):
    CALM = 0
    ON_THE_BRINK = 1
    ERUPTING = 2


@inlined
def _apparent_points(rules: VesuvioRules, state: VesuvioState, seat: int) -> float:
    """A stone that is face down counts as its tier's average."""
    rival, stones = state.geologists[seat], 0.0
    for tier in range(TIER_COUNT):
        stones += count(rival.stones.by_tier[tier]) * rules.stacks[tier].average
    return (rival.stones_worth if rival.status == Status.ESCAPED else stones) + rival.bonus + rival.banked


@inlined
def _yield_of(rules: VesuvioRules, state: VesuvioState, square: int) -> float:
    """The points that a dig there gives on average, as the mine is marked."""
    tier = rules.board[square].tier
    if square == BASE_CAMP or not left(state.piles[tier]):
        return 0.0
    return rules.mines[state.tiles[square]].stones * rules.stacks[tier].average


@inlined
def _describe(rules: VesuvioRules, state: VesuvioState, stage: int, move: int, option: Prospect) -> None:
    me, verb, target, traits = state.geologists[state.actor], verb_of(move), target_of(move), option.traits
    option.kind = verb + VERBS * stage
    if verb == Verb.STEP or verb == Verb.SLIDE:
        traits[0] = 1.0 if rules.board[target].rank > rules.board[me.square].rank else -1.0
        traits[1] = 1.0 if rules.board[target].on_slope else 0.0
        traits[2] = _yield_of(rules, state, target) / max(1, rules.mines[state.tiles[target]].cost)
        traits[3] = 1.0 if target == BASE_CAMP else 0.0
    elif verb == Verb.MINE:
        traits[2] = _yield_of(rules, state, me.square) / max(1, rules.mines[state.tiles[me.square]].cost)
        traits[4] = _yield_of(rules, state, me.square)
        traits[3] = min(2.0, traits[4] / max(1, rules.eruption_threshold + 1 - state.total))
    elif verb == Verb.CHEER or verb == Verb.HINDER or verb == Verb.SIEVE:
        stones = state.geologists[target].stones
        traits[2] = _apparent_points(rules, state, target) / 4
        traits[4] = rules.stacks[tier_of(nth_stone(stones, 0))].average if size(stones) else 0.0
    elif verb == Verb.GIVE or verb == Verb.DISCARD:
        traits[4] = rules.worth[target]


@compiled
def observe(rules: VesuvioRules, state: VesuvioState, moves: Moves, sight: Sight) -> None:
    me, facts = state.geologists[state.actor], sight.facts
    here, room = rules.board[me.square], rules.eruption_threshold - state.total
    best_rival, lowest_rival, escaped, in_play = 0.0, 0, 0, 0
    for seat in range(rules.players):
        rival = state.geologists[seat]
        if seat != state.actor and rival.status != Status.DEAD:
            best_rival = max(best_rival, _apparent_points(rules, state, seat))
            escaped += rival.status == Status.ESCAPED
            if rival.status == Status.IN_PLAY:
                height = rules.board[rival.square].height
                lowest_rival, in_play = min(lowest_rival, height) if in_play else height, in_play + 1
    points = me.stones_worth + me.bonus + me.banked
    lava_gap = min(here.depth, here.first_lava_below, 60) - state.lava
    sight.stage = (Stage.ERUPTING if state.eruption_round else Stage.ON_THE_BRINK if room < BRINK else Stage.CALM).value
    facts[0] = points
    facts[1] = min(max(points - best_rival, -15.0), 15.0)
    facts[2] = 1.0 if points > best_rival else 0.0
    facts[3] = size(me.stones)
    facts[4] = here.height
    facts[5] = state.ap
    facts[6] = room
    facts[7] = 1.0 if 0 <= room < BRINK else 0.0
    facts[8] = 1.0 if room < _yield_of(rules, state, me.square) else 0.0
    facts[9] = state.round_number
    facts[10] = min(lava_gap / max(1, -room), 8.0) if state.eruption_round else 8.0  # in rounds
    facts[11] = 1.0 if escaped else 0.0
    facts[12] = in_play
    facts[13] = here.height - lowest_rival
    facts[14] = 1.0 if me.suit == Suit.WORKING else 0.0
    facts[15] = 1.0 if state.gifted else 0.0
    facts[16] = 1.0 if me.square == BASE_CAMP else 0.0
    facts[17] = state.place_in_order
    observe_house(rules.clauses, state.firings, state.actor, sight, FACTS)
    for place in range(moves.length):
        _describe(rules, state, sight.stage, moves.offered[place], sight.options[place])
