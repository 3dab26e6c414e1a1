"""Bots against each other."""

from functools import partial

import streamlit as st

from core import limits
from core.analysis.tournament import MAX_ENTRANTS, Standings, rotations, tournament
from core.api import games_for
from core.engine.contract.metrics import SHARE
from core.engine.running.runner import Run, seconds_for
from pages.ui.bench import Bench
from pages.ui.owned import remembered
from pages.ui.plot import show_charts
from pages.ui.tasks import work_on
from pages.ui.widgets import figure_cell, literal, show_grid


def _draw(standings: Standings) -> None:
    st.markdown(f"**{literal(standings.verdict)}**")
    show_charts("tournament", standings.charts())
    wins, scores = standings.figures(), standings.figures("score_mean")
    ranked = sorted(wins, key=lambda bot: -(wins[bot].value or 0))
    show_grid(
        ("Bot", "Wins", "Average score"),
        [(bot, figure_cell(wins[bot], SHARE), figure_cell(scores[bot], "")) for bot in ranked],
    )
    st.caption(
        f"{standings.summary.games:,} deals, each played {len(standings.summary.run.designs)} times round the table."
    )


def tournament_section(bench: Bench) -> None:
    design, bots, seed = bench.design, bench.game.bots, bench.scene.seed
    st.markdown("Does one way of playing beat the rest? Every bot takes every seat, on the same deals.")
    quick = [bot.name for bot in bots if not (bot.searches or bot.preparation)]
    offered = list(dict.fromkeys([*(bot.name for bot in bots), *design.bots]))
    grid = st.grid(2, min_column_width=260)
    entrants = remembered(
        bench, "tournament.entrants", quick[:5], grid.multiselect, "Bots", offered, max_selections=MAX_ENTRANTS,
        accept_new_options=True, help="To set an option, type it after the name, as in search:budget=100.",
    )  # fmt: skip
    tables = rotations(design, entrants)
    usual = min(max(10, games_for(tables, None) // 4), limits.GAMES.most)
    deals = remembered(bench, "tournament.deals", usual, grid.number_input, "Deals", 1, limits.GAMES.most)
    run = Run(tables, deals, seed)
    job = partial(tournament, design, entrants, deals, seed)
    work_on(bench, "tournament", run, job, _draw, "Play the tournament", seconds_for([run]))
