"""From a figure to a game that shows it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.analysis.charts import Chart
from core.analysis.examples import Example
from core.engine.contract.game import TEACHER
from core.engine.playing.match import Match
from core.engine.running.runner import Work
from core.formats.record import GameRecord
from core.markup import Markup
from core.play.jobs import Job
from pages.ui.bench.bench import Bench
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import urgently


def watch_game(bench: Bench, example: Example, origin: str) -> None:
    """Open the game in Play, exactly as it was simulated, under a line that says where it came from."""

    def find(work: Work) -> GameRecord | None:
        index = example.find(work)
        return None if index is None else GameRecord.of(Match(example.design, example.seed, index).finish())

    def show(record: GameRecord | None) -> None:
        if record is None:
            st.toast("None of these games shows that.")
        else:
            bench.playing.start(record, viewer=TEACHER).origin = origin
            bench.update(tab="play", section="")

    if all(choice.bot.cheap for choice in example.design.choices):
        show(find(urgently()))
    else:  # it must be played again first, which the table does where it can be cancelled
        waiting = bench.playing.start(GameRecord(example.design, frozenset(), example.seed), viewer=TEACHER)
        waiting.job = Job("Playing that game again", find, show)
        bench.update(tab="play", section="")


def show_watchable(bench: Bench, key: str, charts: Sequence[Chart], tiles: Markup | None = None) -> None:
    """Charts in which a click on a bar opens one of its games."""
    show_charts(key, charts, partial(watch_game, bench), tiles)
