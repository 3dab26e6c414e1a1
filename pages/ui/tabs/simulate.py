"""The Simulate tab: headline figures and charts for the current design."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.analysis.estimates import in_words, interval, number
from core.analysis.rows import per_game
from core.analysis.studies import simulation_charts, studies_of
from core.analysis.summary import Summary, measures, recall, simulate
from core.engine.contract.game import TEACHER
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work, fitting_games, seconds_for
from core.formats.record import GameRecord
from core.markup import Markup, join, tag
from core.words import listed
from pages.ui.bench import Bench
from pages.ui.controls import key_sliders
from pages.ui.plot import show_charts
from pages.ui.tabs.sections import choose_section
from pages.ui.tasks import work_on
from pages.ui.widgets import download, figure_cell, literal, show_grid

MOST_CSV_GAMES = 100_000


def _headlines(summary: Summary) -> Markup:
    arm, tiles = len(summary.run.designs) - 1, []
    design = summary.run.designs[arm]
    for metric in map(design.metric, design.game.headlines):
        estimate, change = summary.estimate(metric.name, arm), None
        if arm:
            difference = summary.difference(metric.name)
            change = [
                tag("em", in_words(difference, metric).capitalize()),
                tag("small", interval(difference, metric.unit, True)),
            ]
        sample = f" · {estimate.games:,}\N{NO-BREAK SPACE}games" if estimate.games else ""
        tiles.append(
            tag(
                "div",
                metric.label,
                tag("b", number(estimate.value, metric.unit)),
                tag("small", interval(estimate, metric.unit), sample),
                change,
                title=metric.help or None,
            )
        )
    return join(tiles)


def open_game(bench: Bench, run: Run, index: int) -> None:
    """Open one game of a run in Play, exactly as it was simulated."""
    if index < run.games:
        bench.start(GameRecord.of(Match(run.designs[-1], run.seed, index).finish()), viewer=TEACHER)
        bench.update(tab="play", section="")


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


def _draw(bench: Bench, summary: Summary) -> None:
    run, arm = summary.run, len(summary.run.designs) - 1
    section = bench.scene.section if bench.scene.section in _sections(bench) else "results"
    if section == "figures":
        _every_figure(summary)
        few = replace(run, games=fitting_games(run.designs[-1:], 5, min(run.games, MOST_CSV_GAMES)))
        name = f"{bench.game.name}-games.csv"
        download(f"The first {few.games:,} games, as CSV", lambda: per_game(few, Work()).to_csv(index=False), name)
    else:
        show_charts(
            "simulation",
            simulation_charts(summary, section == "shape"),
            _headlines(summary),
            partial(open_game, bench, run),
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Watch a game: click a bar, or pick one.", width="content")
        for notable in bench.game.notables:
            index = summary.notable(notable, arm)
            none = "There was no such game." if index is None else None
            st.button(
                notable.label,
                size="small",
                disabled=index is None,
                help=none,
                on_click=open_game,
                args=(bench, run, index),
            )
    st.caption(
        f"Seed {run.seed}, with {run.designs[-1].table_in_words}. Bots are not people: change who plays in the sidebar."
    )


def _sections(bench: Bench) -> dict[str, str]:
    shape = {"shape": "Shape of a game"} if studies_of(bench.game).shape_charts else {}
    return {"results": "Results", **shape, "figures": "Every figure"}


def baseline_button(bench: Bench) -> None:
    baseline, explained = bench.scene.baseline, "Then every change is played against these settings, on the same deals."
    if baseline:
        st.button(
            "Unpin the baseline", icon=":material/keep_off:", size="small", on_click=lambda: bench.update(baseline=None)
        )
    else:
        st.button(
            "Pin as baseline",
            icon=":material/keep:",
            size="small",
            help=explained,
            on_click=lambda: bench.update(baseline=bench.design),
        )


def baseline_caption(bench: Bench) -> None:
    if baseline := bench.scene.baseline:
        changes = bench.design.changes_in_words(baseline.params)
        if set(baseline.bots) != set(bench.design.bots):
            changes.append(f"{bench.design.table_in_words} (not {baseline.table_in_words})")
        st.caption(literal(f"Against the baseline: {listed(changes)}." if changes else "Pinned. Now move a slider."))


def simulate_tab(bench: Bench) -> None:
    with st.container(gap="xsmall"):
        with st.container(
            horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap="xsmall"
        ):
            choose_section(bench, _sections(bench))
            baseline_button(bench)
        baseline_caption(bench)
        key_sliders(bench)
    run = bench.run
    seconds = 0.0 if recall(run) else seconds_for([run])
    work_on(bench, "simulate", run, partial(simulate, run), partial(_draw, bench), f"Play {run.games:,} games", seconds)
