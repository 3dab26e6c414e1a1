"""What the learner is told of a decision. `compiling.features` chooses the numbers, of what is in sight."""

from core.engine.contract.learning import MAX_KINDS, Sight
from core.engine.contract.state import Moves
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import compiled, inlined
from core.language.running.codes import Kind, Look
from core.language.running.pieces import bottom_of, face_of, sees, size_of
from core.language.running.records import Feature, PageRules, PageState
from core.language.running.verbs import question_of


@inlined
def _place(rules: PageRules, state: PageState, feature: Feature) -> int:
    return feature.place + (0 if feature.seat < 0 else (state.actor + feature.seat) % rules.players)


@inlined
def _attribute(rules: PageRules, state: PageState, piece: int, attribute: int) -> int:
    seen = sees(rules, state, state.actor, piece)
    return rules.faces[face_of(rules, state, piece)].attributes[attribute] if seen else 0


@inlined
def _counter(rules: PageRules, state: PageState, counter: int) -> int:
    rule, value = rules.counters[counter], state.cells[counter] + 0
    if not holds(rule.viewers, state.actor):
        return 0
    if rule.kind == Kind.PLAYER and value:
        return 1 + (value - 1 - state.actor) % rules.players
    return value


@compiled
def _of_pile(rules: PageRules, state: PageState, feature: Feature, own: int) -> int:
    """`own` is the option's attribute, for a look that compares."""
    pile, look, found = _place(rules, state, feature), feature.look, 0
    for address in range(bottom_of(rules, state, pile), bottom_of(rules, state, pile + 1)):
        value = _attribute(rules, state, state.cells[address], feature.attribute)
        if look == Look.SUM:
            found += value
        elif look == Look.ALIKE:
            found += 1 if value == own else 0
        elif look == Look.TOP or look == Look.DISTANCE:
            found = value
        else:
            found = max(found, value)
    if look == Look.ABOVE:
        return 1 if own > found else 0
    return abs(own - found) if look == Look.DISTANCE else found


@inlined
def _fact(rules: PageRules, state: PageState, feature: Feature) -> int:
    if feature.look == Look.COUNTER:
        return _counter(rules, state, _place(rules, state, feature))
    if feature.look == Look.SIZE:
        return size_of(rules, state, _place(rules, state, feature))
    if feature.look == Look.MENTIONED:
        return state.cells[rules.questions[question_of(rules, state)].mentioned]
    return _of_pile(rules, state, feature, 0)


@inlined
def _worth(rules: PageRules, state: PageState, kind: int, option: int, attribute: int) -> int:
    if kind == Kind.PIECE:
        return _attribute(rules, state, option, attribute)
    return _counter(rules, state, rules.scores + option - 1) if kind == Kind.PLAYER else option


@compiled
def observe(rules: PageRules, state: PageState, moves: Moves, sight: Sight) -> None:
    cells, asked = state.cells, rules.questions[question_of(rules, state)]
    for number in range(rules.fact_count):
        sight.facts[number] = _fact(rules, state, rules.facts[number])
    for place in range(moves.length):
        prospect = sight.options[place]
        if place == cells[asked.options]:
            prospect.kind = (asked.first_kind + asked.kinds) % MAX_KINDS
            continue
        option = cells[asked.options + 1 + place]
        prospect.kind = (asked.first_kind + option % asked.kinds) % MAX_KINDS
        for number in range(0 if asked.kind == Kind.WORD else rules.trait_count):
            trait = rules.traits[number]
            own, value = _worth(rules, state, asked.kind, option, trait.attribute), 0
            if trait.look == Look.ATTRIBUTE:
                value = own
            elif trait.look == Look.RANK:
                for other in range(1, cells[asked.options] + 1):
                    rival = _worth(rules, state, asked.kind, cells[asked.options + other], trait.attribute)
                    value += 1 if rival > own else 0
            elif trait.look == Look.MARKED:
                value = 1 if own == _counter(rules, state, _place(rules, state, trait)) else 0
            else:
                value = _of_pile(rules, state, trait, own)
            prospect.traits[number] = value
