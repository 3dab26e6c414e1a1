"""The Simulate tab: headline figures and charts for the current design."""

from dataclasses import replace
from functools import lru_cache, partial

import streamlit as st

from core.analysis.charts import Source
from core.analysis.rows import per_game_csv
from core.analysis.studies import simulation_charts, studies_of
from core.analysis.summary import Summary, first_games, recall, simulate
from core.engine.running.runner import Run, Work, fitting_games, seconds_for
from core.formats.pairing import changes_from, same_rules
from core.formats.paper import FEW_CHANGES
from core.words import counted, sentences
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import IN_USE
from pages.ui.parts.figures import every_figure
from pages.ui.parts.sections import choose_section
from pages.ui.parts.versions import against_the_baseline, in_a_sentence, pin
from pages.ui.parts.watching import show_watchable, watch_game
from pages.ui.tabs.simulate.checkup import checkup_above, last_checkup
from pages.ui.tabs.simulate.headlines import headlines, who_plays
from pages.ui.widgets.compiling import is_ready
from pages.ui.widgets.pieces import download, literal
from pages.ui.widgets.tasks import INSTANT_SECONDS, work_on

MOST_CSV_GAMES, CSV_SECONDS = 20_000, 5
FIRST_LOOK_GAMES = 2_000
FIRST_GAMES_SECONDS = 1.5  # in plain Python, while the game is being compiled
SETTLING_SECONDS = 30  # work that would take longer waits for a click


def _notable_games(bench: Bench, summary: Summary) -> None:
    source = Source(summary, len(summary.run.designs) - 1)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Watch a game: click a bar, or pick one.", width="content")
        for notable in bench.game.notables:
            game = source.game(summary.notable(notable, source.arm))
            arguments = (bench, game, f"{notable.label}, from the {counted(summary.games, 'game')} simulated.")
            none = None if game else "There was no such game."
            st.button(
                literal(notable.label), size="small", disabled=not game, help=none, on_click=watch_game, args=arguments
            )


def _games_as_csv(run: Run) -> None:
    """A download has no Cancel, so it is offered only if it is quick."""
    last = run.designs[-1:]
    few = Run(last, fitting_games(last, CSV_SECONDS / 2, min(run.games, MOST_CSV_GAMES)), run.seed)
    if seconds_for([few]) <= CSV_SECONDS:
        name = f"{run.designs[-1].game.name}-games.csv"
        download(f"The first {few.games:,} games, as CSV", lambda: "".join(per_game_csv(few, Work())), name)
    else:
        st.caption("These bots are too slow for a download of each game. The command line can export them.")


def _draw(bench: Bench, asked: Run, summary: Summary) -> None:
    run, provisional = summary.run, summary.run.designs != asked.designs
    if bench.scene.section == "figures":
        st.caption(literal(who_plays(summary, provisional)))
        every_figure(["The baseline", IN_USE][-len(run.designs) :], summary)
        _games_as_csv(run)
    else:
        shape = bench.scene.section == "shape" and "shape" in _sections(bench)
        last = last_checkup(bench)
        checkup = last if last and same_rules(last.design, run.designs[-1]) and not provisional else None
        tiles = headlines(summary, bench.scene.baseline is not None, checkup, provisional)
        show_watchable(bench, "simulation", simulation_charts(summary, shape), tiles)
    if bench.game.notables:
        _notable_games(bench, summary)


def _sections(bench: Bench) -> dict[str, str]:
    shape = {"shape": "Shape" if bench.browser.narrow else "Shape of a game"}
    return {"results": "Results", **(shape if studies_of(bench.game).shape_charts else {}), "figures": "Every figure"}


def _baseline_button(bench: Bench) -> None:
    on, off = ("Pin", "Unpin") if bench.browser.narrow else ("Pin as baseline", "Unpin the baseline")
    if bench.scene.baseline:
        st.button(off, icon=":material/keep_off:", size="small", on_click=bench.compare_with, args=(None,))
    else:
        explained = "Keep this design as a version, and play every change against it, on the same deals."
        st.button(on, icon=":material/keep:", size="small", help=explained, on_click=pin, args=(bench,))


def _against(name: str, changes: list[str]) -> None:
    if len(changes) > FEW_CHANGES:
        in_full = "\n".join(f"- {literal(each)}" for each in changes)
        st.caption(literal(f"Against {name}: {len(changes)} changes."), help=in_full, width="content")
    else:
        st.caption(
            literal(f"Against {name}: {sentences(changes)}." if changes else f"Pinned {name}. Now move a slider.")
        )


@lru_cache(maxsize=8)
def _first_games(run: Run) -> Summary:
    return first_games(run, FIRST_GAMES_SECONDS)


def _while_compiling(bench: Bench, run: Run) -> None:
    usual = replace(run, designs=tuple(design.without_learners() for design in run.designs))
    if not all(choice.bot.cheap for design in usual.designs for choice in design.choices):
        return
    summary = _first_games(usual)
    st.caption(f"Meanwhile, here is a first look from only {counted(summary.games, 'game')}. Read it as a rough guess.")
    tiles = headlines(summary, bench.scene.baseline is not None, None, usual.designs != run.designs, rough=True)
    show_watchable(bench, "simulation", simulation_charts(summary, False), tiles)


def _figures(bench: Bench, run: Run) -> None:
    """Learners take seconds to fit, so the usual bots give a first look, and the figures then settle unasked."""
    seconds, few = 0.0 if recall(run) else seconds_for([run]), min(run.games, FIRST_LOOK_GAMES)
    quick = Run(tuple(design.without_learners() for design in run.designs), few, run.seed)
    job, draw = partial(simulate, run), partial(_draw, bench, run)
    if quick.designs != run.designs and seconds <= SETTLING_SECONDS and seconds_for([quick]) <= INSTANT_SECONDS:
        work_on(bench, "simulate", run, job, draw, None, seconds, partial(simulate, quick), first_look_is="")
    else:
        first_look = partial(simulate, replace(run, games=few)) if run.games > 2 * few else None
        work_on(bench, "simulate", run, job, draw, f"Play {run.games:,} games", seconds, first_look)


def simulate_tab(bench: Bench) -> None:
    scene = bench.scene
    designs = against_the_baseline(bench) if scene.baseline else (bench.design,)
    run = Run(tuple(dict.fromkeys(designs)), scene.games, scene.seed)  # so that pinning a baseline plays nothing again
    if not is_ready(*(design.without_learners() for design in run.designs)):
        return _while_compiling(bench, run)
    with st.container(gap="xsmall"), checkup_above(bench):
        with st.container(gap="xxsmall"):
            with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
                choose_section(bench, _sections(bench), scene.section)
                _baseline_button(bench)
            if scene.baseline:
                _against(in_a_sentence(bench.designs.baseline), changes_from(*designs))
        with st.container():
            return _figures(bench, run)
