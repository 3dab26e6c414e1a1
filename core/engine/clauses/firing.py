"""What a game's compiled rules call to obey its clauses. The game supplies two compiled functions:

    fact(rules, state, which, seat, subject) -> the fact's value, or ABSENT
    effect(rules, state, which, seat, target, amount, subject) -> how much of the amount could be done

    peek, use = modifiers(fact)
    happen = triggers(fact, effect)
    happen_to = shared_moments(fact)            # if a moment can be several players' at once
    is_open, take = actions(fact)               # if players can choose to set a clause off
    situation = situations(fact)                # if bots remember what they worked out

`subject` is whatever the game passed along with the number or trigger, such as the card played.

Each of these only tests whether any clause is waiting. The work is done in `judging.py`, `acting.py` and the game's
two functions, which are called by address, so that a design compiles only what its own clauses can reach.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

from core.engine.clauses import acting, judging
from core.engine.clauses.house import HouseParams
from core.engine.clauses.judging import in_force as in_force
from core.engine.clauses.records import MAX_ENTRIES, MAX_ROWS, Counts, Firings, HouseRules, HouseState, PackedClauses
from core.engine.contract.params import Params
from core.engine.contract.state import MAX_SEATS, NOBODY, OVER
from core.engine.machine.cardsets import EMPTY, common, holds, minus, only, union, with_
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import call

R = TypeVar("R", bound=HouseRules)
S = TypeVar("S", bound=HouseState)
F = TypeVar("F", bound=Callable[..., Any])
Facts = Callable[[R, S, int, int, int], int]
Effects = Callable[[R, S, int, int, int, int, int], int]
Modifier = Callable[[R, S, int, int, int, int], int]
Moment = Callable[[R, S, int, int, int, int], None]
Functions = dict[str, Callable[..., Any]]  # by the fields of a game's Rules that hold their addresses


@dataclass
class _Declared:
    """A game's functions, by the clauses that need them."""

    for_any: Functions = field(default_factory=dict)
    for_triggers: Functions = field(default_factory=dict)
    for_choices: Functions = field(default_factory=dict)
    for_stored_games: Functions = field(default_factory=dict)
    few_facts: Callable[..., int] | None = None
    few: Collection[int] = ()  # the facts that it answers


_declared: dict[type, _Declared] = defaultdict(_Declared)


def _declared_with(function: Callable[..., Any]) -> _Declared:
    return _declared[function.__annotations__["state"]]


def clause_functions(state: type, params: Params | None = None) -> Functions:
    """The functions that a design's clauses can call. With no design, all of the game's, to be compiled ahead."""
    game = _declared.get(state, _Declared())
    if not isinstance(params, HouseParams):
        stored = {f"stored {name}": function for name, function in game.for_stored_games.items()}
        return game.for_any | game.for_triggers | game.for_choices | stored
    words, clauses = params.vocabulary(), params.in_play
    moments = [words.trigger[clause.when] for clause in clauses if clause.when]
    if not clauses:
        return {}
    if game.few_facts and not moments and all(words.fact[key].id in game.few for each in clauses for key in each.asks):
        return {"modify": judging.modify, "fact": game.few_facts}
    needed = game.for_any | (game.for_triggers if moments else {})
    return needed | (game.for_choices if any(moment.chosen for moment in moments) else {})


def for_triggers(**functions: Callable[..., Any]) -> None:
    """Declare more functions that only effects can lead to. Each is named for an `Address` in the game's Rules."""
    for name, function in functions.items():
        _declared_with(function).for_triggers[name] = function


def for_stored_games(fact: Callable[..., int], **functions: Callable[..., Any]) -> Functions:
    _declared_with(fact).for_stored_games = {"fact": fact, **functions}
    return _declared_with(fact).for_stored_games


@inlined
def hold(packed: PackedClauses, firings: Firings, seat: int, card: int) -> None:
    """From now on, the card's clauses work for this seat."""
    firings.held[seat] = union(firings.held[seat], packed.of_card[card])


@compiled
def _renew(packed: PackedClauses, firings: Firings, seats: int, span: int) -> None:
    for seat in range(MAX_SEATS + 1):
        if holds(seats, seat) or seat == MAX_SEATS:
            firings.spent[seat] = minus(firings.spent[seat], packed.once_each[span])
            firings.taken[seat] = minus(firings.taken[seat], packed.renewing[span])
    for place in range(MAX_ROWS if packed.raced_each[span] else 0):
        if holds(packed.raced_each[span], place):
            firings.placed[place] = EMPTY


@inlined
def renew(packed: PackedClauses, firings: Firings, seat: int, span: int) -> None:
    """This seat's turn or night starts, so what works once in each may work again, for everybody."""
    if packed.renewing[span]:
        _renew(packed, firings, with_(packed.renewed_together, seat), span)


@inlined
def is_endless(packed: PackedClauses, actor: int, moves_made: int) -> bool:
    """Whether the move that is being made is the last that a game may have. The game then ends as a stall."""
    return moves_made + 1 >= packed.longest_game and actor != OVER


@inlined
def count_firings(firings: Firings, counts: Counts) -> None:
    for entry in range(MAX_ENTRIES if firings.any_yet else 0):
        counts.ever[entry], counts.times[entry] = firings.times[entry] > 0, firings.times[entry]


def _in_game_of(fact: Callable[..., int]) -> Callable[[F], F]:
    """Make a function that game's own, with its records in the signature."""

    def adopt(function: F) -> F:
        function.__annotations__ |= {name: fact.__annotations__[name] for name in ("rules", "state")}
        return function

    return adopt


def modifiers(
    fact: Facts[R, S], few_facts: Facts[R, S] | None = None, few: Collection[int] = ()
) -> tuple[Modifier[R, S], Modifier[R, S]]:
    """`peek` and `use`, each (rules, state, number, seat, usual, subject) -> the number as the clauses leave it.

    `few_facts` answers only `few` of the facts. A design that asks no others compiles it in place of `fact`.
    """
    own, game = _in_game_of(fact), _declared_with(fact)
    game.for_any |= {"fact": fact, "modify": judging.modify}
    game.few_facts, game.few = few_facts, few

    @inlined
    @own
    def peek(rules: R, state: S, which: int, seat: int, usual: int, subject: int) -> int:
        """Changes nothing and foresees no luck: a die shows its middle, and a chance of half or more comes off."""
        rows = rules.clauses.modifying[which]
        rows = common(rows, in_force(rules.clauses, state.firings, seat)) if rows else EMPTY
        return call(rules.modify, (rules, state, rows, which, seat, usual, subject, 0)) if rows else usual

    @inlined
    @own
    def use(rules: R, state: S, which: int, seat: int, usual: int, subject: int) -> int:
        """For where the number takes effect: rolls the dice, and logs and counts each clause that changes it."""
        rows = rules.clauses.modifying[which]
        rows = common(rows, in_force(rules.clauses, state.firings, seat)) if rows else EMPTY
        return call(rules.modify, (rules, state, rows, which, seat, usual, subject, 1)) if rows else usual

    return peek, use


def triggers(fact: Facts[R, S], effect: Effects[R, S], answer: Moment[R, S] | None = None) -> Moment[R, S]:
    """`happen(rules, state, trigger, seat, other, subject)`. The seat is NOBODY at a trigger of the whole table.

    Where an effect can bring about another moment, such as a death, the game has its own form of `acting.answer`.
    """
    game = _declared_with(fact)
    game.for_any["fact"] = fact
    game.for_triggers |= {"effect": effect, "fire": acting.fire, "reach": acting.reach}
    game.for_triggers["answer"] = answer or acting.answer

    @inlined
    @_in_game_of(fact)
    def happen(rules: R, state: S, which: int, seat: int, other: int, subject: int) -> None:
        if rules.clauses.listening[which]:
            seats, others = EMPTY if seat == NOBODY else only(seat), EMPTY if other == NOBODY else only(other)
            call(rules.answer, (rules, state, rules.clauses.listening[which], seats, others, subject))

    return happen


def shared_moments(fact: Facts[R, S]) -> Moment[R, S]:
    """`happen_to(rules, state, rows, seats, others, subject)`, which takes sets. No seats is no moment."""

    @inlined
    @_in_game_of(fact)
    def happen_to(rules: R, state: S, rows: int, seats: int, others: int, subject: int) -> None:
        if rows and seats:
            call(rules.answer, (rules, state, rows, seats, others, subject))

    return happen_to


def actions(fact: Facts[R, S]) -> tuple[Callable[[R, S, int, int], bool], Callable[[R, S, int, int, int], None]]:
    """For rows that a player sets off together by making a move, once in a turn, which is the game's first span.

    `is_open(rules, state, rows, seat)` and `take(rules, state, rows, seat, subject)`.
    """
    own = _in_game_of(fact)
    _declared_with(fact).for_choices["may_take"] = judging.may_take

    @inlined
    @own
    def is_open(rules: R, state: S, rows: int, seat: int) -> bool:
        if not rows or common(rows, state.firings.taken[seat]):
            return False
        return call(rules.may_take, (rules, state, rows, seat)) != 0

    @inlined
    @own
    def take(rules: R, state: S, rows: int, seat: int, subject: int) -> None:
        state.firings.taken[seat] = union(state.firings.taken[seat], rows)
        call(rules.answer, (rules, state, rows, only(seat), EMPTY, subject))

    return is_open, take


def situations(fact: Facts[R, S]) -> Callable[[R, S, int, int, int], int]:
    """`situation(rules, state, rows, seat, ignored)`: a key for how the rows stand, but for a set of ignored facts."""
    _declared_with(fact).for_any["situation"] = judging.situation

    @inlined
    @_in_game_of(fact)
    def situation(rules: R, state: S, rows: int, seat: int, ignored: int) -> int:
        return call(rules.situation, (rules, state, rows, seat, ignored))

    return situation
