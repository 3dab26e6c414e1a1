"""How Vesuvio played house rules under version 1 of its rules. Only a game that was recorded then is played so."""

from core.engine.clauses.version_1 import replaying
from core.engine.clauses.vocabulary import ABSENT
from core.engine.contract.correction import Correction
from core.engine.machine.cardsets import EMPTY, first, only, rest
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import call
from core.games.vesuvio.rules.fates import settle
from core.games.vesuvio.rules.house.effects import deliver, is_within_reach
from core.games.vesuvio.rules.house.effects import effect as todays_effect
from core.games.vesuvio.rules.house.facts import fact as todays_fact
from core.games.vesuvio.rules.house.facts import of_the_square
from core.games.vesuvio.rules.house.subjects import FAREWELL, square_in
from core.games.vesuvio.rules.house.words import Ask, Do, When
from core.games.vesuvio.rules.state import Phase, Status, VesuvioRules, VesuvioState

KNOWN = 2 * FAREWELL - 1  # the parts of a subject that there were


@compiled
def fact(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, subject: int) -> int:
    """The lava began at the crater, the square in question was everybody's, and a giver had the cheerer's AP."""
    me = state.geologists[seat]
    if which == Ask.LAVA_GAP:
        return max(0, rules.board[me.square].depth - state.lava)
    if which == Ask.AP and state.phase == Phase.GIVE:
        return state.ap if seat == state.actor else 0
    if which <= Ask.STONE_TIER:
        return of_the_square(rules, state, which, square_in(subject, me.square), subject)
    value = todays_fact(rules, state, which, seat, subject & KNOWN)
    return 0 if value == ABSENT and which == Ask.STANDING else value


@compiled
def effect(
    rules: VesuvioRules, state: VesuvioState, which: int, seat: int, target: int, amount: int, subject: int
) -> int:
    """Points too passed over those who had escaped, and whatever changed hands arrived at once."""
    if which <= Do.LOSE_POINTS and not is_within_reach(state, target, seat, subject):
        return 0
    amount = todays_effect(rules, state, which, seat, target, amount, subject & KNOWN)
    deliver(rules, state)
    return amount


@compiled
def _obey(rules: VesuvioRules, state: VesuvioState, rows: int, seats: int, others: int, subject: int) -> None:
    call(rules.fire, (rules, state, rows, seats, others, subject))
    settle(rules, state)
    state.carried_to_a_tier = state.carried_to_the_top = EMPTY


@compiled
def answer(rules: VesuvioRules, state: VesuvioState, rows: int, seats: int, others: int, subject: int) -> None:
    """Players met their fates one by one, a landing counted once for each rival, and no effect set off a rule."""
    listening = rules.clauses.listening
    if subject == FAREWELL:
        while seats:
            seat, seats = first(seats), rest(seats)
            status = state.geologists[seat].status
            escaped, dead = status == Status.ESCAPED, status == Status.DEAD
            when = When.ESCAPES if escaped else When.DIES if dead else When.SURVIVES_LAVA
            _obey(rules, state, listening[when.value], only(seat), EMPTY, subject)
    elif rows == listening[When.MEETS.value]:
        me = state.geologists[first(seats)]
        square = me.square
        for other in range(rules.players):
            rival = state.geologists[other]
            if only(other) != seats and rival.status == Status.IN_PLAY and rival.square == me.square == square:
                _obey(rules, state, rows, seats, only(other), subject)
    else:
        _obey(rules, state, rows, seats, others, subject)


UPGRADE = Correction(
    dict,
    replay=replaying(fact, effect=effect, answer=answer),
    metrics={"win_share_with_pole": "win_share_with_10_foot_pole"},
)
