"""What is counted in a game of Stressor."""

from core.engine.contract.metrics import (
    SCORE_MEAN,
    SHAPE_HISTOGRAMS,
    SHARE,
    Histogram,
    Metric,
    seat_metrics,
    shape_metrics,
)
from core.engine.contract.state import NONE, declare
from core.engine.machine.cardsets import count
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import address_of
from core.engine.playing.loops import result_at
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import MAX_PLAYERS, StressorResult, StressorRules, StressorState
from core.games.stressor.rules.turn import winners


@compiled
def tally(rules: StressorRules, state: StressorState, result: StressorResult) -> None:
    declare(state.race, result_at(address_of(result)), rules.players, winners(rules, state))
    all_nights = (1 << rules.nights) - 1
    result.player_nights, result.night_pairs = rules.players * rules.nights, rules.players * (rules.nights - 1)
    for seat in range(MAX_PLAYERS):
        result.final_score[seat] = result.score[seat] if seat < rules.players else NONE
    for seat in range(rules.players):
        slept = 0
        for night in range(rules.nights):
            points = state.sleepers[seat].points[night]
            slept |= (points > 0) << night
            result.sleeps_on_turn[min(rules.turns - points, rules.turns - 1)] += points > 0
        after_slept, after_sleepless = (slept << 1) & all_nights, (~slept << 1) & all_nights
        result.nights_slept[seat] = slept
        result.score_squares += result.score[seat] * result.score[seat]
        result.sleeps += count(slept)
        result.after_slept += count(after_slept)
        result.sleeps_after_slept += count(after_slept & slept)
        result.after_sleepless += count(after_sleepless)
        result.sleeps_after_sleepless += count(after_sleepless & slept)
    for night in range(rules.nights):
        result.night_points[night] = state.sleepers[0].points[night]
    result.nights, result.sleepless = count(result.nights_slept[0]), result.player_nights - result.sleeps
    result.alternations = result.sleeps_after_sleepless + result.after_slept - result.sleeps_after_slept
    if rules.players > 1:
        neighbour, slept = result.nights_slept[0], result.nights_slept[1]
        result.neighbour_slept, result.neighbour_awake = count(neighbour), rules.nights - count(neighbour)
        result.sleeps_if_neighbour_slept = count(slept & neighbour)
        result.sleeps_if_neighbour_awake = count(slept & ~neighbour)


def hour(turn: int, turns: int) -> str:
    """When a turn begins. The turns share the eight hours from 10 pm to 6 am."""
    hours, minutes = divmod((22 * 60 + (turn - 1) * 480 // turns) % 1440, 60)
    if (hours, minutes) == (0, 0):
        return "midnight"
    return f"{hours % 12 or 12}{f':{minutes:02}' if minutes else ''} {'pm' if hours >= 12 else 'am'}"


def _sleep_given(name: str, label: str, given: str) -> Metric:
    return Metric(name, label, SHARE, f"sleeps_{given}", given.removeprefix("if_"))


def metrics(params: StressorParams) -> list[Metric]:
    return [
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
    ]


HISTOGRAMS = (Histogram("score", "final_score"), Histogram("nights", "nights"), *SHAPE_HISTOGRAMS)
