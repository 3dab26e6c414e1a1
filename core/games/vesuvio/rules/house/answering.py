"""Answering a moment: its rules, and then the rules for whatever they lead to, however it comes about."""

from core.engine.clauses.acting import LONGEST_CHAIN
from core.engine.clauses.firing import actions, shared_moments, triggers
from core.engine.machine.cardsets import EMPTY, holds, rest, union, with_
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import call
from core.games.vesuvio.rules.fates import catch, erupts, escape
from core.games.vesuvio.rules.house.effects import effect
from core.games.vesuvio.rules.house.facts import fact
from core.games.vesuvio.rules.house.subjects import FAREWELL, NOTHING, about_leaving
from core.games.vesuvio.rules.house.words import When
from core.games.vesuvio.rules.pieces import note_standings
from core.games.vesuvio.rules.state import Status, VesuvioRules, VesuvioState


@inlined
def _fire(rules: VesuvioRules, state: VesuvioState, when: int, seats: int, subject: int) -> None:
    if rules.clauses.listening[when]:
        call(rules.fire, (rules, state, rules.clauses.listening[when], seats, EMPTY, subject))


@compiled
def _answer_fates(rules: VesuvioRules, state: VesuvioState, seats: int) -> None:
    """Those who met one fate together share its moment."""
    escaped, dead, saved = EMPTY, EMPTY, EMPTY
    for seat in range(rules.players):
        if holds(seats, seat):
            status = state.geologists[seat].status
            escaped = with_(escaped, seat) if status == Status.ESCAPED else escaped
            dead = with_(dead, seat) if status == Status.DEAD else dead
            saved = with_(saved, seat) if status == Status.IN_PLAY else saved
    if escaped:
        _fire(rules, state, When.ESCAPES, escaped, about_leaving(escaped))
    if dead:
        _fire(rules, state, When.DIES, dead, about_leaving(dead))
    if saved:
        _fire(rules, state, When.SURVIVES_LAVA, saved, NOTHING)


@compiled
def answer(rules: VesuvioRules, state: VesuvioState, rows: int, seats: int, others: int, subject: int) -> None:
    """An eruption that the rules bring about is set off by the player whose moment it is, if it is one player's."""
    fated, erupted, links = seats if subject == FAREWELL else EMPTY, False, 0
    if not fated:
        call(rules.fire, (rules, state, rows, seats, others, subject))
    while True:
        erupted = erupts(rules, state) or erupted
        fated = union(union(fated, escape(rules, state)), catch(rules, state))
        if fated:
            _answer_fates(rules, state, fated)
            fated = EMPTY
        elif erupted:
            if seats and not rest(seats):
                _fire(rules, state, When.SETS_IT_OFF, seats, NOTHING)
            _fire(rules, state, When.ERUPTS, EMPTY, NOTHING)
            erupted = False
        elif state.carried_to_a_tier:
            climbers, state.carried_to_a_tier = state.carried_to_a_tier, EMPTY
            _fire(rules, state, When.REACHES_TIER, climbers, NOTHING)
        elif state.carried_to_the_top:
            climbers, state.carried_to_the_top = state.carried_to_the_top, EMPTY
            _fire(rules, state, When.REACHES_TOP, climbers, NOTHING)
        elif state.firings.counted and links < LONGEST_CHAIN:
            call(rules.reach, (rules, state, NOTHING))
            links += 1
        else:
            break
    if rows == rules.clauses.listening[When.ROUND_ENDS.value]:
        note_standings(rules, state)


happen, happen_to = triggers(fact, effect, answer), shared_moments(fact)
is_open, take = actions(fact)


@inlined
def follow_fates(rules: VesuvioRules, state: VesuvioState, seats: int) -> None:
    """These players have all just escaped, died or been saved from the lava."""
    listening = rules.clauses.listening
    rows = union(union(listening[When.ESCAPES.value], listening[When.DIES.value]), listening[When.SURVIVES_LAVA.value])
    happen_to(rules, state, rows, seats, EMPTY, FAREWELL)
