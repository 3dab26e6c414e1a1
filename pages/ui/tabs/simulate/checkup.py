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
from pages.ui.parts.watching import show_watchable, watch_game
from pages.ui.widgets.background import Follower, follow, news, watch
from pages.ui.widgets.pieces import blind_spots, literal

REST, STRONG_REST = 0.25, 3.0  # seconds that a design must stand, so that a run of changes starts nothing
QUICK_POLL, SLOW_POLL = 0.4, 1.5
OPEN = "checkup.open"
_ALL_CLEAN = "**A clean bill.** No figure is clearly past its threshold."
_CLEAN = {
    "waiting": "**A clean bill so far.** Only strong play can show whether skill counts.",
    "too long": "**A clean bill among simple bots.** Whether skill counts is not checked here.",
}
_BADGES = {"all": "red", "some": "gray"}


def _request(bench: Bench) -> tuple[object, int]:
    return bench.design.params, bench.scene.seed


def _current(bench: Bench) -> Checkup | None:
    """As much of this design's check-up as there is. Work for any other design stops here, before the charts."""
    for follower in bench.followers.values():
        assert isinstance(follower.request, tuple)
        follower.cancelled |= follower.request[:2] != _request(bench)
    mine = [each for name in ("strong", "cheap") if (each := bench.followers.get(name)) and not each.cancelled]
    found = recall_checkup(bench.design, bench.scene.seed) or next((each.found for each in mine if each.found), None)
    bench.checkup = found or bench.checkup
    return found


def _strong_waits_for_a_click(bench: Bench, found: Checkup) -> bool:
    unasked = bench.strong_asked != _request(bench)
    return found.strong == "waiting" and unasked and seconds_of_strong_play(found) > limits.BACKGROUND_SECONDS.most


def _heading(bench: Bench, found: Checkup | None) -> None:
    if found is None:
        failed = next((each.error for each in bench.followers.values() if each.error and not each.cancelled), "")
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
            ask = partial(setattr, bench, "strong_asked", _request(bench))
            st.button("Add strong play", size="small", type="tertiary", icon=":material/play_arrow:", on_click=ask)


def _cards(bench: Bench, shown: Checkup | None, current: bool) -> None:
    """While a new design is examined the last one's problems stay, faded, so that nothing below them jumps."""
    opened = bench.scene.choices.get(OPEN)
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="problems"):
        findings = shown.findings if shown else ()
        roomy = len(findings) <= (1 if bench.browser.narrow else 2)
        for place, problem in enumerate(findings):
            where = f", among {table_name(problem.table)}" * (problem.holds_for == "some")
            figure = f" :gray[· {literal(problem.reading.sentence)}{where}]" * roomy
            st.button(
                f"**{literal(problem.headline)}** :{_BADGES[problem.holds_for]}[{problem.scope}]{figure}",
                key=f"problem-{place}{'-open' * (problem.key == opened)}",
                disabled=not current,
                on_click=bench.choose,
                args=(OPEN, "" if problem.key == opened else problem.key),
            )
        if shown and current and not shown.problems:
            st.markdown(f":green[:material/check_circle:] {_CLEAN.get(shown.strong, _ALL_CLEAN)}", width="content")


def _suggestions(bench: Bench, problem: Problem, search: Follower) -> None:
    suggestions: list[Suggestion] = search.found or []
    if search.running:
        st.caption("Playing some changes, to see which of them help…")
    elif not suggestions:
        st.caption(literal(search.error) or "None of the changes that Playbench tried measurably helps.")
    for place, each in enumerate(suggestions):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(
                "Try it", key=f"try-{place}", type="primary", size="small", on_click=bench.change, args=(each.changes,)
            )
            st.markdown(f"**{literal(each.words)}.** {literal(each.effect(problem.reading))}", width="stretch")


def _detail(bench: Bench, problem: Problem, search: Follower) -> None:
    reading = problem.reading
    with st.container(border=True, gap="xsmall", key="problem"):
        st.markdown(f"**{literal(problem.headline)}.** {literal(problem.evidence)}")
        _suggestions(bench, problem, search)
        with st.container(horizontal=True, gap="xsmall"):
            if reading.example:
                arguments = (bench, reading.example, f"This game shows a finding of the check-up: {problem.headline}.")
                st.button("Watch a game that shows it", size="small", on_click=watch_game, args=arguments)
            st.button("Close", size="small", on_click=bench.choose, args=(OPEN, ""))
        show_watchable(bench, "problem-charts", problem.charts)
        st.caption(literal(problem.method))
        blind_spots(*map(bench.design.seated, problem.by_table))


def _carry_on(bench: Bench, found: Checkup | None) -> Follower | None:
    """Start whichever stage comes next."""
    design, seed = bench.design, bench.scene.seed
    if found is None or not found.guesses_tried:
        return follow(
            bench.followers, "cheap", _request(bench), partial(examine, design, seed=seed, strong=False), REST
        )
    if found.strong != "waiting" or _strong_waits_for_a_click(bench, found):
        return None

    def strong_play(work: Work) -> Checkup:
        return examine(design, replace(work, show=lambda partial: None), seed)

    return follow(bench.followers, "strong", _request(bench), strong_play, STRONG_REST, heavy=True)


@contextmanager
def checkup_above(bench: Bench) -> Iterator[None]:
    """Draw what is known of the check-up, then whatever goes below it, and only then start on the rest."""
    heard = {id(each): news([each])[0] for each in bench.followers.values()}
    found, followers = _current(bench), []
    with st.container(gap="xxsmall", key="checkup"):
        _heading(bench, found)
        _cards(bench, bench.checkup, found is not None)
        problem = (
            next((each for each in found.findings if each.key == bench.scene.choices.get(OPEN)), None)
            if found
            else None
        )
        if found and problem:
            request, job = (*_request(bench), problem.key, problem.table), partial(suggest, found, problem)
            followers.append(follow(bench.followers, "remedies", request, job, heavy=is_slow(found, problem)))
            _detail(bench, problem, followers[0])
    yield
    followers += filter(None, [_carry_on(bench, found)])
    shown = [heard.get(id(each), (True, True)) for each in followers]
    in_sight = found is None or not found.guesses_tried or bool(problem and shown[0][0])
    watch(followers, shown, QUICK_POLL if in_sight else SLOW_POLL)
