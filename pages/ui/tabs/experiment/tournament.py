"""Bots against each other."""

from functools import partial

import streamlit as st

from core import limits
from core.analysis.tournament import MAX_ENTRANTS, PER_SEAT, Standings, rotations, tournament
from core.api import games_for
from core.engine.contract.metrics import SHARE
from core.engine.running.runner import Run, seconds_for
from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import remembered
from pages.ui.widgets.pieces import blind_spots, figure_cell, literal, show_grid
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import work_on

USUAL_ENTRANTS = 6


def _draw(standings: Standings) -> None:
    st.markdown(f"**{literal(standings.verdict)}**")
    chart, table = st.columns(2)
    with chart:
        show_charts("tournament", [standings.charts()[-1 if standings.by_score else 0]])
    wins = standings.figures()
    columns = {"Wins per seat held": (wins, SHARE)}
    if standings.has_scores:
        columns["Average score"] = standings.figures("score_mean"), ""
    rows = [(bot, *(figure_cell(figures[bot], unit) for figures, unit in columns.values())) for bot in wins]
    with table:
        show_grid(("Bot", *columns), rows)
    played = f"{standings.deals:,} deals. Every bot takes every seat, and the order round the table varies."
    st.caption(f"{played} {PER_SEAT}")
    blind_spots(*map(standings.design.seated, wins))


def tournament_section(bench: Bench) -> None:
    design, bots, seed = bench.design, bench.game.bots, bench.scene.seed
    sensible = [name.partition(":")[0] for bot in bots for name in bot.mix]
    quick = list(dict.fromkeys([*sensible, *(bot.name for bot in bots if bot.cheap and not bot.mix)]))
    if len(quick) < 2:  # as in a designer's game that has no bot of its own
        quick += [bot.name for bot in bots if bot.learns]
    offered = list(dict.fromkeys([*(bot.name for bot in bots), *design.bots]))
    wide, narrow = st.columns([4, 1])
    entrants = remembered(
        bench, "tournament.entrants", quick[:USUAL_ENTRANTS], wide.multiselect, "Bots", offered,
        max_selections=MAX_ENTRANTS, accept_new_options=True,
        help="To set an option, type it after the name, as in search:budget=100.",
    )  # fmt: skip
    tables = rotations(design, entrants)
    usual = min(max(10, games_for(tables, None) // 4), limits.GAMES.most)
    deals = remembered(bench, "tournament.deals", usual, narrow.number_input, "Deals", 1, limits.GAMES.most)
    job, seconds = partial(tournament, design, entrants, deals, seed), seconds_for([Run(tables, deals, seed)])
    work_on(
        bench, "tournament", (design.params, sorted(entrants), deals, seed), job, _draw, "Play the tournament", seconds
    )
