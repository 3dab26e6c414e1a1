"""From a figure to a game that shows it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.analysis.charts import Chart
from core.analysis.examples import Example
from core.engine.contract.game import TEACHER
from core.engine.playing.match import Match
from core.engine.running.runner import Work
from core.errors import InputError
from core.formats.record import GameRecord
from core.markup import Markup
from core.play.games import present
from pages.ui.bench.bench import Bench
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import urgently


def watch_game(bench: Bench, example: Example, origin: str) -> None:
    """Open the game in Play, exactly as it was simulated, under a line that says where it came from."""

    def find(work: Work) -> GameRecord:
        if (index := example.find(work)) is None:
            raise InputError("None of these games shows that.")
        return GameRecord.of(Match(example.design, example.seed, index).finish())

    show = partial(present, viewer=TEACHER, origin=origin)
    if all(choice.bot.cheap for choice in example.design.choices):
        try:
            bench.playing.start(find(urgently()), viewer=TEACHER, origin=origin)
        except InputError as error:
            st.toast(str(error))
            return
    else:  # it must be played again first, which the table does where it can be cancelled
        bench.playing.look_for(bench.design, "Playing that game again", find, show)
    bench.update(tab="play", section="")


def show_watchable(bench: Bench, key: str, charts: Sequence[Chart], tiles: Markup | None = None) -> None:
    """Charts in which a click on a bar opens one of its games."""
    show_charts(key, charts, partial(watch_game, bench), tiles, leads_to="Watch such a game")
