"""What is counted in a game of Stressor."""

from typing import Annotated

from core.engine.clauses.firing import count_firings
from core.engine.clauses.records import HouseResult
from core.engine.contract.metrics import (
    SCORE_MEAN,
    SHAPE_HISTOGRAMS,
    SHARE,
    STALL_RATE,
    Histogram,
    Metric,
    seat_metrics,
    shape_metrics,
)
from core.engine.contract.pace import Doing, minutes_metric
from core.engine.contract.state import NONE, declare, leaders
from core.engine.machine.cardsets import common, count, first_n, minus
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import address_of
from core.engine.playing.loops import result_at
from core.games.stressor.rules.params import MAX_NIGHTS, MAX_PLAYERS, MAX_TURNS, StressorParams
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.text.names import hour


class StressorResult(HouseResult):
    stalled: int
    score_squares: int
    final_score: Annotated[list[int], MAX_PLAYERS]  # NONE for an empty seat
    nights_slept: Annotated[list[int], MAX_PLAYERS]  # a set for each seat
    nights_slept_on_turn: Annotated[list[Annotated[list[int], MAX_TURNS]], MAX_PLAYERS]
    night_points: Annotated[list[int], MAX_NIGHTS]  # seat 1's
    nights: int  # that seat 1 slept
    player_nights: int
    sleepless: int
    sleeps: int
    sleeps_on_turn: Annotated[list[int], MAX_TURNS]
    after_sleepless: int
    sleeps_after_sleepless: int
    after_slept: int
    sleeps_after_slept: int
    night_pairs: int
    alternations: int
    neighbour_slept: int  # nights on which seat 1 slept
    sleeps_if_neighbour_slept: int  # and seat 2 did
    neighbour_awake: int
    sleeps_if_neighbour_awake: int
    turns: int
    forced_turns: int
    turns_with_focus: int  # the player held a good thought
    chosen_waits: int
    attempts: int
    successes: int
    aborts: int
    flushes: int
    chances_to_keep: int
    keeps: int


@compiled
def tally_nights(rules: StressorRules, state: StressorState, result: StressorResult) -> None:
    nights = state.night + 1
    result.player_nights, result.night_pairs = rules.players * nights, rules.players * (nights - 1)
    for seat in range(rules.players):
        slept = state.sleepers[seat].nights_slept
        after_slept = common(slept << 1, first_n(nights))
        result.nights_slept[seat] = slept
        result.sleeps += count(slept)
        result.after_slept += count(after_slept)
        result.sleeps_after_slept += count(common(after_slept, slept))
        result.sleeps_after_sleepless += count(minus(slept >> 1, slept))
        for turn in range(rules.turns):
            result.nights_slept_on_turn[seat][turn] = state.sleepers[seat].nights_slept_on_turn[turn]
            result.sleeps_on_turn[turn] += count(result.nights_slept_on_turn[seat][turn])
    for night in range(nights):
        result.night_points[night] = state.sleepers[0].points[night]
    result.nights, result.sleepless = count(result.nights_slept[0]), result.player_nights - result.sleeps
    result.after_sleepless = result.night_pairs - result.after_slept
    result.alternations = result.sleeps_after_sleepless + result.after_slept - result.sleeps_after_slept
    if rules.players > 1:
        neighbour, slept = result.nights_slept[0], result.nights_slept[1]
        result.neighbour_slept, result.neighbour_awake = count(neighbour), nights - count(neighbour)
        result.sleeps_if_neighbour_slept = count(common(slept, neighbour))
        result.sleeps_if_neighbour_awake = count(minus(slept, neighbour))


@compiled
def tally(rules: StressorRules, state: StressorState, result: StressorResult) -> None:
    count_firings(state.firings, result.fired)
    if state.stalled:
        result.stalled = 1
        return
    declare(state.race, result_at(address_of(result)), rules.players, leaders(state.race, rules.players))
    for seat in range(MAX_PLAYERS):
        result.final_score[seat] = result.score[seat] if seat < rules.players else NONE
        result.score_squares += result.score[seat] * result.score[seat]
    tally_nights(rules, state, result)
    counts = state.counts
    result.turns, result.forced_turns, result.turns_with_focus = (
        counts.turns,
        counts.forced_turns,
        counts.turns_with_focus,
    )
    result.attempts, result.successes, result.chosen_waits = counts.attempts, counts.successes, counts.chosen_waits
    result.aborts, result.flushes = counts.aborts, counts.flushes
    result.chances_to_keep, result.keeps = counts.chances_to_keep, counts.keeps


# fmt: off
CHOICES = (
    Metric("forced_share", "Turns with no choice", SHARE, "forced_turns", "turns",
           help="The player had no choice of card to take and no good thought, so could only wait."),
    Metric("can_try_rate", "Turns with a good thought in hand", SHARE, "turns_with_focus", "turns"),
    Metric("use_rate_wait", "Waits by choice", SHARE, "chosen_waits", "turns_with_focus",
           help="Of the turns on which the player could have tried to sleep."),
    Metric("attempts_per_night", "Attempts a night", "attempts", "attempts", "player_nights", words=("more", "fewer")),
    Metric("attempt_success_rate", "Attempts that bring sleep", SHARE, "successes", "attempts"),
    Metric("use_rate_abort", "Attempts aborted", SHARE, "aborts", "attempts"),
    Metric("use_rate_flush", "Attempts played on past the limit", SHARE, "flushes", "attempts",
           help="The attempt was already lost, and the player went on to be rid of more worries."),
    Metric("use_rate_keep", "Sleepless players who keep a card", SHARE, "keeps", "chances_to_keep"),
)
# fmt: on


STALLS = Metric(
    STALL_RATE, "Stalled games", SHARE, "stalled", "played", help="Games that house rules drag out for ever."
)


def _sleep_given(name: str, label: str, given: str) -> Metric:
    return Metric(name, label, SHARE, f"sleeps_{given}", given.removeprefix("if_"))


TIMING = (
    Doing("setting up", "played", 60),
    Doing("each night's shuffle", "length", 40),
    Doing("each move", "decisions", 3),
    Doing("a turn with a choice", "turns", 5, less="forced_turns"),
    Doing("adding up an attempt", "attempts", 4),
)


def metrics(params: StressorParams) -> list[Metric]:
    can_stall = any(clause.when for clause in params.in_play)
    return [
        *([STALLS] if can_stall else []),
        SCORE_MEAN,
        Metric("score_sd", "Spread of scores", "points", "score", "players", "score_squares"),
        Metric("sleep_rate", "Nights slept", SHARE, "sleeps", "player_nights"),
        Metric("sleepless_rate", "Sleepless nights", SHARE, "sleepless", "player_nights"),
        *(
            Metric(
                f"sleep_turn_{turn}",
                f"Asleep at {hour(turn, params.turns)}",
                SHARE,
                f"sleeps_on_turn.{turn - 1}",
                "player_nights",
            )
            for turn in range(1, params.turns + 1)
        ),
        _sleep_given("sleep_after_sleepless", "Sleep after a sleepless night", "after_sleepless"),
        _sleep_given("sleep_after_slept", "Sleep after a night's sleep", "after_slept"),
        Metric("alternation_rate", "Nights unlike the night before", SHARE, "alternations", "night_pairs"),
        _sleep_given("sleep_if_seat_1_slept", "Seat 2 sleeps when seat 1 does", "if_neighbour_slept"),
        _sleep_given("sleep_if_seat_1_awake", "Seat 2 sleeps when seat 1 does not", "if_neighbour_awake"),
        Metric("tie_rate", "Tied games", SHARE, "tied", "counted"),
        *seat_metrics(params.players),
        *shape_metrics("nights"),
        minutes_metric(TIMING),
        *CHOICES,
    ]


HISTOGRAMS = (Histogram("score", "final_score"), Histogram("nights", "nights"), *SHAPE_HISTOGRAMS)
