"""Fit a learner to a design by playing it. A fit depends on the design and the seed alone, and never on the clock."""

import threading
import time
from functools import lru_cache
from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache

from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.learning import MAX_FACTS, MAX_TRAITS
from core.engine.contract.params import Params
from core.engine.contract.state import Rules
from core.engine.machine.compiled import Floats
from core.engine.machine.records import raw
from core.engine.playing import loops
from core.engine.playing.loops import Seats
from core.engine.playing.policy import ADVISED, FIRST_VOTE, SHARPNESS, Policy, Weights
from core.engine.playing.practice import Practice, practise
from core.engine.playing.roster import Roster, rules_for
from core.engine.sharing.pool import look_up, on_a_core, watching

FITS = 4  # that a run pools: game i is played by fit i % FITS
MEASURED_GAMES = 60  # from which facts are standardised, and the usual length of a game is found
PATIENCE = 2  # times that length
WORK = 36_000_000  # moves made and options weighed in a fit, were there no facts or traits to slow each of them
TRUST, VOTE = 3.0, 0.5  # the first weights for being the adviser's move, and a voter's
MOMENTUM, MEMORY = 0.8, 0.99  # Adam's two decay rates
VARIETY = 0.07  # an unpredictable learner's reward for each nat of entropy in a choice, beside 1 for a win
LOOK_SECONDS = 0.02


class Schedule(NamedTuple):
    batch: int  # games between changes to the weights
    repeats: int  # of each deal, for which advisers need plan their routes only once
    foresight: float  # lambda: how far a move is credited with what came later, rather than the critic's guess at it
    spread: float  # of the hidden layer's first weights
    pull: float  # back toward the first weights, which wears away what noise has put there
    hidden_rate: float
    rates: dict[str, float]  # for the other fields of Weights


# A learner with advisers only corrects them, so its many small weights move slowly. One without must learn it all.
ADVISED_SCHEDULE = Schedule(
    batch=64,
    repeats=8,
    foresight=0.9,
    spread=1.0,
    pull=0.03,
    hidden_rate=0.015,
    rates={"of_move": 0.08, "of_fact": 0.015, "of_input": 0.06, "of_hidden": 0.008, "of_adviser": 0.05},
)
UNADVISED_SCHEDULE = Schedule(
    batch=32,
    repeats=1,
    foresight=0.95,
    spread=2.0,
    pull=0.005,
    hidden_rate=0.03,
    rates={"of_move": 0.08, "of_fact": 0.05, "of_input": 0.06},
)


class Fit(NamedTuple):
    """Names one fit."""

    game: Game
    params: Params
    alone: bool  # practises as the one learner at the usual table, rather than among other learners too
    seed: int
    number: int


def fits_of(design: Design, seed: int, games: range = range(FITS)) -> list[Fit]:
    """Those that play these games."""
    if not design.learns:
        return []
    others = [name for name, choice in zip(design.bots, design.choices, strict=True) if not choice.bot.learns]
    advised = bool(design.game.learning and design.game.learning.advisers)
    alone = advised and bool(others) and others == [design.game.believable_bot] * (design.params.seats - 1)
    return [Fit(design.game, design.params, alone, seed, index % FITS) for index in games[:FITS]]


@lru_cache(maxsize=256)
def patience_of(game: Game, params: Params) -> int:
    """The rounds after which learners stop holding back, and play as their first adviser. 0 if they have none."""
    if not (game.learning and game.learning.advisers):
        return 0
    roster, seats, rules = Roster(game, params), Seats.new(), Rules.within(rules_for(game, params))
    roster.fill_with(seats, game.believable_bot)
    rows = np.empty((MEASURED_GAMES, rules.result_size // 4), np.int32)
    watching(roster.signal, loops.play_games, rules, seats, 0, 0, rows)
    lengths = rows.view(game.result.layout)["length"]
    return ceil(PATIENCE * lengths[lengths > 0].mean()) if lengths.any() else 0


def _vector(weights: Weights) -> Floats:
    """Shares the record's memory."""
    return raw(weights).view(np.float64)


def _fields(record: Any) -> Any:
    """A record as an array, whose fields can be written whole."""
    return raw(record).view(record.dtype)


def _untrained(fit: Fit, spread: float, luck: np.random.Generator) -> Policy:
    learning, policy = fit.game.learning, Policy.new()
    assert learning
    facts, traits = learning.sizes(fit.params)
    if facts > MAX_FACTS or traits > MAX_TRAITS:
        raise TypeError(f"{fit.game.title}: a learner takes at most {MAX_FACTS} facts and {MAX_TRAITS} traits")
    policy.facts, policy.inputs = facts, FIRST_VOTE + len(learning.voters) + traits
    policy.patience = patience_of(fit.game, fit.params)
    weights = _fields(policy.weights)
    for name, inputs in (("hidden_by_fact", facts), ("hidden_by_input", traits), ("hidden_by_kind", 2)):
        weights[name] = luck.normal(0, spread / sqrt(max(inputs, 1)), weights[name].shape)
    weights["of_input"][..., ADVISED] = TRUST
    weights["of_input"][..., FIRST_VOTE : FIRST_VOTE + len(learning.voters)] = VOTE
    return policy


def _standardise(policy: Policy, practice: Practice) -> None:
    """A fact gets a mean of 0 and a spread of 1. A trait is only scaled, so that 0 still means that it is absent."""
    sums, fields = _fields(practice.moments), _fields(policy)
    fields["fact_mean"] = mean = sums["facts"] / max(practice.moments.decisions, 1)
    variance = sums["facts_squared"] / max(practice.moments.decisions, 1) - mean**2
    fields["fact_scale"] = np.where(variance > 1e-9, variance, 1) ** -0.5
    size = sums["inputs_squared"] / np.maximum(sums["inputs_seen"], 1)
    fields["input_scale"] = np.where(size > 1e-9, size, 1) ** -0.5


def _rates(schedule: Schedule) -> Floats:
    rates = Weights.new()
    for name in Weights.layout.names or ():
        _fields(rates)[name] = schedule.rates.get(name, schedule.hidden_rate)
    return _vector(rates)


def _train(fit: Fit) -> Policy:
    """Adam, at a rate that falls to nothing as the practice runs out."""
    learning, luck, seats = fit.game.learning, np.random.default_rng([fit.seed, fit.number]), fit.params.seats
    assert learning
    schedule = ADVISED_SCHEDULE if learning.advisers else UNADVISED_SCHEDULE
    policy, practice, roster = _untrained(fit, schedule.spread, luck), Practice.new(), Roster(fit.game, fit.params)
    roster.fill_with(practice.usual, fit.game.believable_bot)
    practice.fewest_learners, practice.most_learners = 1 if learning.advisers else seats, 1 if fit.alone else seats
    practice.point_worth, practice.foresight = learning.point_worth, schedule.foresight
    practice.variety = VARIETY if learning.unpredictable else 0.0
    rules, mind, key = Rules.within(rules_for(fit.game, fit.params)), roster.mind(policy), int(luck.integers(2**63))

    practice.measuring, practice.repeats = True, 1
    watching(roster.signal, practise, rules, mind, practice, key, -MEASURED_GAMES, 0)
    _standardise(policy, practice)
    practice.measuring, practice.repeats = False, schedule.repeats

    weights, gradient, rates = _vector(policy.weights), _vector(practice.gradient), _rates(schedule)
    first, drift, noise, batches = weights.copy(), np.zeros_like(weights), np.zeros_like(weights), 0
    work = WORK * learning.practice / learning.slowness(fit.params) / (1 + (policy.facts + policy.inputs) / 20)
    if learning.advisers and not fit.alone:
        work *= 2 / 3  # several seats learn from each game
    while (done := practice.work_done / work) < 1:
        start, batches = batches * schedule.batch, batches + 1
        watching(roster.signal, practise, rules, mind, practice, key, start, start + schedule.batch)
        at = np.flatnonzero(gradient != 0)
        drift[at] += (1 - MOMENTUM) * (gradient[at] - drift[at])
        noise[at] += (1 - MEMORY) * (gradient[at] ** 2 - noise[at])
        step = drift[at] / (1 - MOMENTUM**batches) / (np.sqrt(noise[at] / (1 - MEMORY**batches)) + 1e-3)
        weights[at] += rates[at] * (1 - done) * (step - schedule.pull * (weights[at] - first[at]))
        gradient[at] = 0
    if learning.unpredictable:  # it plays with the very chances that it practised
        for name in ("of_move", "of_fact", "of_input", "of_hidden"):
            _fields(policy.weights)[name] /= SHARPNESS
    return policy


_kept: LRUCache[Fit, Policy] = LRUCache(32 * FITS)
_making: set[Fit] = set()
_lock = threading.Lock()


def is_fitted(fit: Fit) -> bool:
    with _lock:
        return fit in _kept


def fitted(fit: Fit) -> Policy:
    """Made once for all who ask. It is shared, so nothing may change it."""
    while True:
        with _lock:
            if (policy := _kept.get(fit)) is not None:
                return policy
            if fit not in _making:
                _making.add(fit)
                break
        look_up()
        time.sleep(LOOK_SECONDS)
    try:
        policy = on_a_core(_train, fit)
        with _lock:
            _kept[fit] = policy
        return policy
    finally:
        with _lock:
            _making.remove(fit)


def forget_fits() -> None:
    with _lock:
        _kept.clear()
