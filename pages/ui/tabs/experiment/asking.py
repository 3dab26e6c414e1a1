"""What What matters, Sweep and Seek share: their controls, and the question that each opens on."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core import limits
from core.analysis.extras import every_measure
from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE, Metric
from core.engine.contract.params import Setting
from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import remembered


def variable(design: Design) -> dict[str, Setting]:
    return {name: setting for name, setting in design.params.adjustable.items() if setting.options}


def worth_moving(design: Design) -> list[str]:
    """The key settings; or in a game that marks none, every number but that of the players."""
    numbers = {name: setting for name, setting in variable(design).items() if setting.numeric}
    keys = [name for name, setting in numbers.items() if setting.key]
    return keys or [name for name in numbers if name != "players"] or list(numbers)


def metric_control(bench: Bench, metrics: Mapping[str, Metric]) -> str:
    names = list(dict.fromkeys([*bench.game.headlines, *metrics]))
    return remembered(
        bench, "metric", names[0], st.selectbox, "Figure to watch", names, format_func=lambda name: metrics[name].label
    )


def games_control(bench: Bench, label: str, name: str) -> int:
    usual = min(max(10, bench.scene.games // 5), limits.GAMES.most)
    return remembered(bench, f"{name}.games", usual, st.number_input, label, 1, limits.GAMES.most, step=500)


def open_on_a_question(bench: Bench, section: str) -> None:
    """Set a section's controls, if none of them has been touched. They are then choices, so a link keeps them."""
    if any(name.startswith(f"{section}.") for name in bench.scene.choices):
        return
    question, metrics = studies_of(bench.game).first_question, every_measure(bench.design)
    choices: dict[str, Any] = {}
    if section == "sweep":
        choices = {"sweep.vary": [question.vary] if question else worth_moving(bench.design)[:1]}
        choices |= {"metric": question.watch} if question else {}
    elif question:
        choices = {
            "seek.targets": list(question.targets),
            "seek.movable": [*question.movable] or worth_moving(bench.design),
        }
        for name, ends in question.targets.items():
            choices[f"seek.target.{name}"] = [round(100 * end) if metrics[name].unit == SHARE else end for end in ends]
    for name in choices.keys() - bench.scene.choices.keys():
        bench.choose(name, choices[name])
