"""The Simulate tab: headline figures and charts for the current design."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.analysis.charts import Source
from core.analysis.estimates import in_words
from core.analysis.rows import per_game_csv
from core.analysis.studies import simulation_charts, studies_of
from core.analysis.summary import Summary, measures, recall, simulate
from core.engine.running.runner import Run, Work, fitting_games, seconds_for
from core.markup import join, tag
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.parts.baseline import baseline_button, baseline_caption
from pages.ui.parts.controls import key_sliders
from pages.ui.parts.sections import choose_section
from pages.ui.parts.watching import show_watchable, watch_game
from pages.ui.tabs.simulate.checkup import checkup_above
from pages.ui.tabs.simulate.headlines import headlines
from pages.ui.widgets.pieces import download, figure_cell, show_grid
from pages.ui.widgets.tasks import work_on

MOST_CSV_GAMES, CSV_SECONDS = 20_000, 5
GLIMPSE_GAMES = 2_000


def _every_figure(summary: Summary) -> None:
    arm, rows = len(summary.run.designs) - 1, []
    for name, metric in measures(summary.run.designs[arm]).items():
        estimate = summary.estimate(name, arm)
        row = [
            join([metric.label, tag("small", metric.help)]),
            figure_cell(estimate, metric.unit),
            f"{estimate.games:,}",
        ]
        if arm:
            difference = summary.difference(name)
            row += [figure_cell(difference, metric.unit, True), in_words(difference, metric)]
        rows.append(row)
    show_grid(["Figure", "Value and 95% interval", "Games", *["Against the baseline", "In words"] * arm], rows)


def _notable_games(bench: Bench, summary: Summary) -> None:
    source = Source(summary, len(summary.run.designs) - 1)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Watch a game: click a bar, or pick one.", width="content")
        for notable in bench.game.notables:
            game = source.game(summary.notable(notable, source.arm))
            arguments = (bench, game, f"{notable.label}, from the {counted(summary.games, 'game')} simulated.")
            none = None if game else "There was no such game."
            st.button(notable.label, size="small", disabled=not game, help=none, on_click=watch_game, args=arguments)


def _games_as_csv(run: Run) -> None:
    """A download has no Cancel, so it is offered only if it is quick."""
    last = run.designs[-1:]
    few = Run(last, fitting_games(last, CSV_SECONDS / 2, min(run.games, MOST_CSV_GAMES)), run.seed)
    if seconds_for([few]) <= CSV_SECONDS:
        name = f"{run.designs[-1].game.name}-games.csv"
        download(f"The first {few.games:,} games, as CSV", lambda: "".join(per_game_csv(few, Work())), name)
    else:
        st.caption("These bots are too slow for a download of each game. The command line can export them.")


def _draw(bench: Bench, summary: Summary) -> None:
    run = summary.run
    if bench.scene.section == "figures":
        _every_figure(summary)
        _games_as_csv(run)
    else:
        shape = bench.scene.section == "shape" and "shape" in _sections(bench)
        checkup = bench.checkup if bench.checkup and bench.checkup.design.params == run.designs[-1].params else None
        tiles = headlines(summary, bench.scene.baseline is not None, checkup)
        show_watchable(bench, "simulation", simulation_charts(summary, shape), tiles)
    _notable_games(bench, summary)
    who = f"Seed {run.seed}, with {run.designs[-1].table_in_words}."
    st.caption(f"{who} Bots are not people: change who plays in the sidebar.")


def _sections(bench: Bench) -> dict[str, str]:
    shape = {"shape": "Shape" if bench.browser.narrow else "Shape of a game"}
    return {"results": "Results", **(shape if studies_of(bench.game).shape_charts else {}), "figures": "Every figure"}


def _choices(bench: Bench) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap="xsmall"):
        choose_section(bench, _sections(bench), bench.scene.section)
        baseline_button(bench)
    baseline_caption(bench)


def simulate_tab(bench: Bench) -> None:
    run = bench.run
    run = replace(run, designs=tuple(dict.fromkeys(run.designs)))  # so that pinning a baseline plays nothing again
    with st.container(gap="xsmall"), checkup_above(bench):
        with st.container(gap="xxsmall"):
            _choices(bench)
            key_sliders(bench)
        seconds = 0.0 if recall(run) else seconds_for([run])
        with st.container():
            button = f"Play {run.games:,} games"
            glimpse = partial(simulate, replace(run, games=GLIMPSE_GAMES)) if run.games > 2 * GLIMPSE_GAMES else None
            work_on(bench, "simulate", run, partial(simulate, run), partial(_draw, bench), button, seconds, glimpse)
