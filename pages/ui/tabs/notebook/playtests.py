"""Real games: entered at the table or uploaded, and set beside simulated ones."""

from collections import Counter
from functools import partial

import streamlit as st

from core.analysis.playtests.evidence import Evidence, playtest_runs, weigh_playtests
from core.analysis.playtests.noted import Playtest
from core.api import games_for
from core.direction import isolated
from core.engine.contract.metrics import SHARE
from core.engine.running.runner import Run, seconds_for
from core.formats.imports.playtests import PlaytestImporter, playtest_rows, playtest_template
from core.formats.notebook import SavedPlaytest, fingerprint
from core.formats.sheets import write_csv
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.parts.imports import import_sheet
from pages.ui.tabs.notebook.design_row import design_row
from pages.ui.tabs.notebook.playtest_form import playtest_form
from pages.ui.widgets.pieces import download, figure_cell, literal, show_grid
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import work_on

MOST_LISTED = 20


def _draw(found: Evidence) -> None:
    st.markdown(f"**{literal(found.headline)}** {literal(found.resemblance)}")
    checks = sorted(found.checks, key=lambda check: not check.differs)
    marks = {True: ":orange-badge[Differs]", False: ":gray-badge[Within chance]"}
    st.markdown("\n".join(f"- {marks[check.differs]} **{check.topic}.** {literal(check.figures)}" for check in checks))
    if found.feel:
        st.markdown(literal(found.feel))
    st.caption(literal(" ".join(found.remarks)))
    if found.charts:
        show_charts("playtest-charts", found.charts)
        with st.expander("Where each result falls"):
            rows = [
                (each.game, each.label, each.value, figure_cell(each.at_or_below, SHARE)) for each in found.placings
            ]
            show_grid(("Game", "Figure", "Result", "Simulated at or below it"), rows[:200])


def _content(game: Playtest) -> str:
    """All that a spreadsheet holds of it."""
    return fingerprint(game.model_dump(exclude={"bots"}))


def _take(bench: Bench, games: list[Playtest]) -> str:
    """A game is known by its content, so a log adds only what was neither uploaded nor typed before."""
    here = Counter(
        _content(each.playtest) for each in bench.notebook.playtests() if each.design.params == bench.design.params
    )
    seen: Counter[str] = Counter()
    named = {}
    for game in games:
        seen[content := _content(game)] += 1
        if seen[content] > here[content]:
            named[fingerprint([content, seen[content], bench.design.params.values])] = game
    new = bench.add_playtests(named, bench.design)
    return f"Added {counted(new, 'game')}." + (
        f" {len(games) - new} had been added before." if new < len(games) else ""
    )


def _files(bench: Bench, real: list[Playtest]) -> None:
    design, name = bench.design, bench.game.name
    import_sheet(bench, "Results: CSV, Excel or ODS", "playtests", PlaytestImporter(design), partial(_take, bench))
    with st.container(horizontal=True):
        download("Template", partial(playtest_template, design), f"{name}-playtests-template.csv")
        if real:
            download("These games", lambda: write_csv(playtest_rows(design, real)), f"{name}-playtests.csv")


def _games(bench: Bench, mine: list[SavedPlaytest]) -> None:
    def described(number: int) -> str:
        playtest = mine[number - 1].playtest
        return " · ".join(filter(None, (f"Game {number}", playtest.date, playtest.in_words(bench.game))))

    def remove(numbers: list[int]) -> None:
        bench.uploads.clear()  # which may say that these were added
        for number in numbers:
            bench.notebook.remove_playtest(mine[number - 1].entry.thing)

    newest_first = range(len(mine), 0, -1)
    for number in newest_first[:MOST_LISTED]:
        notes = " ".join(mine[number - 1].playtest.notes.split())
        st.markdown(literal(described(number)) + (f"  \n:gray[{literal(notes)}]" if notes else ""))
    if len(mine) > MOST_LISTED:
        st.caption(f"And {len(mine) - MOST_LISTED} earlier ones.")
    key = bench.key(f"playtests-remove-{fingerprint([each.entry.id for each in mine])}")
    chosen = st.multiselect(
        "Games to remove", newest_first, format_func=lambda n: isolated(described(n)), key=key, placeholder="None"
    )
    if chosen:
        st.button(f"Remove {counted(len(chosen), 'game')}", key=f"{key}:go", on_click=remove, args=(chosen,))


def _elsewhere(bench: Bench, others: list[SavedPlaytest]) -> None:
    """Most recent first, and played by the bots that are seated now."""
    for params, games in Counter(saved.design.params for saved in reversed(others)).items():
        key = f"played-under-{fingerprint(params.values)}"
        design_row(bench, bench.design.with_params(params), key, counted(games, "real game"))


def playtests_section(bench: Bench) -> None:
    design, every = bench.design, bench.notebook.playtests()
    mine = [saved for saved in every if saved.design.params == design.params]
    real = [saved.playtest for saved in mine]
    entering, weighing = st.columns([2, 3], gap="medium")
    with entering:
        playtest_form(bench)
    with weighing:
        with st.container():
            if real:
                run = Run((design,), games_for([design], None), bench.scene.seed)
                job, seconds = partial(weigh_playtests, run, real), seconds_for(playtest_runs(run))
                work_on(bench, "playtest checks", (run, real), job, _draw, "Compare with the bots", seconds)
            else:
                st.info("Add a game that you played under these settings, to see whether people play as the bots do.")
        with st.container():
            if mine:
                with st.expander("The games so far"):
                    _games(bench, mine)
        with st.container():
            if others := [saved for saved in every if saved.design.params != design.params]:
                with st.expander(f"Not counted here: {counted(len(others), 'game')} under other settings"):
                    _elsewhere(bench, others)
    with st.expander("From a spreadsheet"):  # at full width, for the grid
        _files(bench, real)
