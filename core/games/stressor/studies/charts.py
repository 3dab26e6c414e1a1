"""Stressor's charts."""

from typing import cast

from core.analysis.charts import BLUE, GREEN, ORANGE, Chart, Source
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.text.names import hour

_MOST_TURNS = int(StressorParams.settings()["turns"].options[-1])
_NIGHT = sorted(
    ((turn - 1) / turns, hour(turn, turns)) for turns in range(1, _MOST_TURNS + 1) for turn in range(1, turns + 1)
)
_EVERY_HOUR = (*dict.fromkeys(name for _, name in _NIGHT), "never")


def hours(source: Source) -> Chart:
    turns = cast(StressorParams, source.design.params).turns
    names = {hour(turn, turns): f"sleep_turn_{turn}" for turn in range(1, turns + 1)} | {"never": "sleepless_rate"}
    nights = source.metrics("Nights", names, [BLUE] * turns + [ORANGE])
    return Chart("When do players fall asleep?", "", "Share of nights", [nights], order=_EVERY_HOUR)


def headline_charts(source: Source) -> list[Chart]:
    after = {"After a night's sleep": "sleep_after_slept", "After a sleepless night": "sleep_after_sleepless"}
    return [
        Chart("What do players score?", "Final score", "Share of players", [source.histogram("score", "Players")]),
        hours(source),
        Chart(
            "Does a sleepless night make the next one easier?",
            "",
            "Share of nights slept",
            [source.metrics("Nights slept", after, GREEN)],
            note="This depends on who plays: it helps only those who save a good card for tomorrow.",
            if_empty="With one night there is no next night.",
        ),
        source.wins_by_seat(),
    ]


def shape_charts(source: Source) -> list[Chart]:
    return source.shape("night")
