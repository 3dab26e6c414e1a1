"""The check-up at the head of Simulate: a row of problems, any one of which opens."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import streamlit as st

from core import limits
from core.analysis.checkup.examination import examine, is_slow, recall_checkup, seconds_of_strong_play, suggest
from core.analysis.checkup.results import Checkup, Problem, Suggestion, table_name
from core.engine.running.runner import Work
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.parts.results import has_checkup
from pages.ui.parts.watching import show_watchable, watch_game
from pages.ui.widgets.pieces import blind_spots, literal
from pages.ui.widgets.tasks import PageTask, follow

REST, STRONG_REST = 0.25, 3.0  # seconds that a design must stand, so that a run of changes starts nothing
OPEN = "checkup.open"
_ALL_CLEAN = "**A clean bill.** No figure is clearly past its threshold."
_CLEAN = {
    "waiting": "**A clean bill so far.** Only strong play can show whether skill counts.",
    "too long": "**A clean bill among simple bots.** Whether skill counts is not checked here.",
}
_BADGES = {"all": "red", "some": "gray"}


def _request(bench: Bench) -> tuple[object, int]:
    return bench.design.params, bench.scene.seed


def _tasks(bench: Bench) -> list[PageTask]:
    """Those that are examining this design, the later stage first."""
    stages = filter(None, map(bench.tasks.get, ("strong", "cheap")))
    return [task for task in stages if task.request == _request(bench) and not task.cancelled]


def last_checkup(bench: Bench) -> Checkup | None:
    """The last that was shown, which may be an earlier design's."""
    return st.session_state.get(bench.key("checkup"))


def _current(bench: Bench) -> Checkup | None:
    """As much of this design's check-up as there is."""
    found = recall_checkup(bench.design, bench.scene.seed) or next((t.found for t in _tasks(bench) if t.found), None)
    st.session_state[bench.key("checkup")] = found or last_checkup(bench)
    return found


def _strong_waits_for_a_click(bench: Bench, found: Checkup) -> bool:
    unasked = st.session_state.get(bench.key("strong asked")) != _request(bench)
    return found.strong == "waiting" and unasked and seconds_of_strong_play(found) > limits.BACKGROUND_SECONDS.most


def _heading(bench: Bench, found: Checkup | None) -> None:
    if found is None:
        failed = next((each.error for each in _tasks(bench) if each.error), "")
        st.markdown(f"**Check-up** :gray[{literal(failed) or 'Trying this design at several tables…'}]")
        return
    lesser = [f"- {literal(each.headline)} ({each.scope.lower()})" for each in found.problems[len(found.findings) :]]
    explained = [
        *(["**Lesser problems**", *lesser, ""] if lesser else []),
        "**What counts as a problem**",
        *(f"- {literal(threshold)}" for threshold in found.thresholds),
        f"\nA figure must be past its threshold by more than noise. Each cheap table plays {found.games:,} games.",
    ]
    on_click = _strong_waits_for_a_click(bench, found)
    waiting = found.strong == "waiting" and not on_click
    among = "" if bench.browser.narrow else f" among {found.tables_in_words}"
    count = counted(len(found.problems), "problem") if found.problems else "No problem"
    said = f"{count}{among}{', so far. Strong play is next…' if waiting else '.'}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**Check-up** :gray[{said}]", help="\n".join(explained), width="content")
        if on_click:
            ask = partial(st.session_state.update, {bench.key("strong asked"): _request(bench)})
            st.button("Add strong play", size="small", type="tertiary", icon=":material/play_arrow:", on_click=ask)


def _cards(bench: Bench, shown: Checkup | None, current: bool) -> None:
    """While a new design is examined the last one's problems stay, faded, so that nothing below them jumps."""
    opened = bench.scene.choices.get(OPEN)
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="problems"):
        findings = shown.findings if shown else ()
        roomy = len(findings) <= (1 if bench.browser.narrow else 2)
        for place, problem in enumerate(findings):
            where = f", among {table_name(problem.table)}" if problem.holds_for == "some" else ""
            figure = f" :gray[· {literal(problem.reading.sentence)}{where}]" if roomy else ""
            st.button(
                f"**{literal(problem.headline)}** :{_BADGES[problem.holds_for]}[{problem.scope}]{figure}",
                key=f"problem-{place}{'-open' if problem.key == opened else ''}",
                disabled=not current,
                on_click=bench.choose,
                args=(OPEN, "" if problem.key == opened else problem.key),
            )
        if shown and current and not shown.problems:
            st.markdown(f":green[:material/check_circle:] {_CLEAN.get(shown.strong, _ALL_CLEAN)}", width="content")


def _suggestions(bench: Bench, found: Checkup, problem: Problem) -> None:
    request, job = (*_request(bench), problem.key, problem.table), partial(suggest, found, problem)
    search = follow(bench, "remedies", request, job, heavy=is_slow(found, problem))
    suggestions: list[Suggestion] = search.found or []
    if search.running:
        st.caption("Playing some changes, to see which of them help…")
    elif not suggestions:
        st.caption(literal(search.error) or "None of the changes that Playbench tried measurably helps.")
    for place, each in enumerate(suggestions):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            measured = partial(bench.use, found.design.params.changed(each.changes))
            st.button("Try it", key=f"try-{place}", type="primary", size="small", on_click=measured)
            st.markdown(f"**{literal(each.words)}.** {literal(each.effect(problem.reading))}", width="stretch")


def _detail(bench: Bench, found: Checkup | None, problem: Problem) -> None:
    """Without `found`, the problem is the last design's. It stays, faded, so that nothing below it jumps."""
    reading = problem.reading
    with st.container(border=True, gap="xsmall", key="problem"):
        st.markdown(f"**{literal(problem.headline)}.** {literal(problem.evidence)}")
        with st.container(gap="xsmall", key="remedies" if found else "outdated-remedies"):
            if found:
                _suggestions(bench, found, problem)
            else:
                st.caption("This was before your change. Looking again…")
        with st.container(horizontal=True, gap="xsmall"):
            if reading.example:
                arguments = (bench, reading.example, f"This game shows a finding of the check-up: {problem.headline}.")
                st.button("Watch a game that shows it", size="small", on_click=watch_game, args=arguments)
            st.button("Close", size="small", on_click=bench.choose, args=(OPEN, ""))
        show_watchable(bench, "problem-charts", problem.charts)
        st.caption(literal(problem.method))
        blind_spots(*map(bench.design.seated, problem.by_table), said=bench.design)


def _carry_on(bench: Bench, found: Checkup | None) -> None:
    """Start whichever stage comes next."""
    design, seed = bench.design, bench.scene.seed

    def strong_play(work: Work) -> Checkup:
        return examine(design, replace(work, show=lambda partial: None), seed)

    if found is None or not found.guesses_tried:
        follow(bench, "cheap", _request(bench), partial(examine, design, seed=seed, strong=False), REST)
    elif found.strong == "waiting" and not _strong_waits_for_a_click(bench, found):
        follow(bench, "strong", _request(bench), strong_play, STRONG_REST, heavy=True)


@contextmanager
def checkup_above(bench: Bench) -> Iterator[None]:
    """Draw what is known of the check-up, then whatever goes below it, and only then start on the rest."""
    if not has_checkup(bench.design):
        yield
        return
    found, shown = _current(bench), last_checkup(bench)
    with st.container(gap="xxsmall", key="checkup"):
        _heading(bench, found)
        _cards(bench, shown, found is not None)
        for problem in shown.findings if shown else ():
            if problem.key == bench.scene.choices.get(OPEN):
                _detail(bench, found, problem)
    yield
    _carry_on(bench, found)
