"""Stressor's charts."""

from typing import cast

from core.analysis.charts import BLUE, GREEN, ORANGE, Chart, Source
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.text.names import hour


def headline_charts(source: Source) -> list[Chart]:
    turns = cast(StressorParams, source.summary.run.designs[source.arm].params).turns
    hours = {hour(turn, turns): f"sleep_turn_{turn}" for turn in range(1, turns + 1)} | {"never": "sleepless_rate"}
    after = {"After a night's sleep": "sleep_after_slept", "After a sleepless night": "sleep_after_sleepless"}
    return [
        Chart("What do players score?", "Final score", "Share of players", [source.histogram("score", "Players")]),
        Chart(
            "When do players fall asleep?",
            "",
            "Share of nights",
            [source.metrics("Nights", hours, [BLUE] * turns + [ORANGE])],
        ),
        Chart(
            "Does a sleepless night make the next one easier?",
            "",
            "Share of nights slept",
            [source.metrics("Nights slept", after, GREEN)],
            note="This depends on who plays. The eager bot spends its Hearts and so gains nothing; try the solver.",
            if_empty="With one night there is no next night.",
        ),
        source.wins_by_seat(),
    ]


def shape_charts(source: Source) -> list[Chart]:
    return source.shape("night")
