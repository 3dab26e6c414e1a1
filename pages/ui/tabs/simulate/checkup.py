"""The check-up at the head of Simulate: a row of problems, any one of which opens."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from core import limits
from core.analysis.checkup.examination import examine, recall_checkup, seconds_for_learners
from core.analysis.checkup.remedies import suggest
from core.analysis.checkup.results import NO_HELP, Checkup, Problem, Suggestion
from core.engine.clauses.english import capital
from core.engine.contract.box import counts_in_words
from core.words import counted, listed
from pages.ui.bench.bench import Bench
from pages.ui.parts.results import has_checkup
from pages.ui.parts.watching import show_watchable, watch_game
from pages.ui.widgets.owned import control
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.tasks import PageTask, follow

REST, LEARNERS_REST = 0.25, 1.5  # seconds that a design must stand, so that a run of changes starts nothing
OPEN, DETAILS, COUNTS = "checkup.open", "checkup.details", "checkup.counts"


def _request(bench: Bench) -> tuple[object, int]:
    return bench.design.by_default(), bench.scene.seed


def _tasks(bench: Bench) -> list[PageTask]:
    """Those that are examining this design, the later stage first."""
    stages = filter(None, map(bench.tasks.get, ("learners", "quick")))
    return [task for task in stages if task.request == _request(bench) and not task.cancelled]


def last_checkup(bench: Bench) -> Checkup | None:
    """The last that was shown, which may be an earlier design's."""
    return st.session_state.get(bench.key("checkup"))


def _current(bench: Bench) -> Checkup | None:
    """As much of this design's check-up as there is."""
    kept, so_far = recall_checkup(bench.design, bench.scene.seed), [t.found for t in _tasks(bench) if t.found]
    found = kept if kept and (kept.learners != "waiting" or not so_far) else next(iter(so_far), None)
    st.session_state[bench.key("checkup")] = found or last_checkup(bench)
    return found


def _learners_wait_for_a_click(bench: Bench, found: Checkup) -> bool:
    unasked = st.session_state.get(bench.key("learners asked")) != _request(bench)
    slow = seconds_for_learners(found.design) > limits.BACKGROUND_SECONDS.most
    return found.learners == "waiting" and unasked and slow


def _status(bench: Bench, found: Checkup | None) -> tuple[str, str | None]:
    """A few words, and more on demand."""
    if failed := next((each.error for each in _tasks(bench) if each.error), ""):
        return bench.labelled(failed), None
    if found is None:
        return "Looking…", None
    lesser = [f"- {literal(each.text)}" for each in found.problems[len(found.findings) :]]
    explained = [
        *(["**Lesser problems**", *lesser, ""] if lesser else []),
        "**What counts as a problem**",
        *(f"- {literal(threshold)}" for threshold in found.thresholds),
        f"\nA figure must be past its threshold by more than noise, in {found.games:,} games at each table.",
    ]
    said = counted(len(found.problems), "problem") if found.problems else "No problem"
    if found.learners == "waiting":
        practising = not (bench.browser.narrow or _learners_wait_for_a_click(bench, found))
        said += " so far. Learners are looking for a way to break it…" if practising else " so far"
    return said, "\n".join(explained)


def _heading(bench: Bench, found: Checkup | None) -> None:
    said, explained = _status(bench, found)
    choosing, playable = bool(bench.scene.choices.get(COUNTS)), bench.design.playable_counts
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**Check-up** :gray[{literal(said)}]", help=explained, width="content")
        if found and _learners_wait_for_a_click(bench, found):
            ask = partial(st.session_state.update, {bench.key("learners asked"): _request(bench)})
            st.button("Try to break it", size="small", type="tertiary", icon=":material/play_arrow:", on_click=ask)
        if bench.design.box.players or any(count != bench.design.params.seats for count in playable()):
            label, icon = f"For {counts_in_words(bench.design.counts)}", ":material/group:"
            toggle = partial(bench.choose, COUNTS, not choosing)
            st.button(label, size="small", type="tertiary", icon=icon, on_click=toggle, key="checkup-counts")
    if choosing:
        control(
            bench.key("counts"),
            list(bench.design.counts),
            lambda counts: bench.adopt(bench.design.meant_for(counts)),
            st.pills,
            "How many players is it meant for? Each count is checked.",
            sorted({*playable(), *bench.design.counts}),
            selection_mode="multi",
        )


def _since_trying(bench: Bench, found: Checkup | None) -> None:
    """What the last suggestion did, for as long as the design is the one that it made."""
    earlier, made = st.session_state.get(bench.key("tried"), (None, None))
    if earlier is None or made != _request(bench):
        return
    if found is None or (found.learners == "waiting" and earlier.learners == "played"):
        st.caption("Checking what that cured, and what is new…")
        return
    cured, new = (literal(listed(f"“{each.headline}”" for each in some)) for some in found.since(earlier))
    said = f":green[**Cured:**] {cured}." if cured else "Nothing is cured yet."
    st.markdown(f"{said} :orange[**New:**] {new}." if new else f"{said} Nothing is new.")


def _cards(bench: Bench, shown: Checkup | None, current: bool) -> None:
    """While a new design is examined the last one's problems stay, faded, so that nothing below them jumps."""
    opened = bench.scene.choices.get(OPEN)
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="problems"):
        findings = shown.findings if shown else ()
        roomy = len(findings) <= (1 if bench.browser.narrow else 3)
        for place, problem in enumerate(findings):
            beneath = capital(problem.text.removeprefix(f"{problem.headline}: ")) if roomy else problem.scope
            st.button(
                f"**{literal(problem.headline)}**" + (f" :gray[{literal(beneath)}]" if beneath else ""),
                key=f"problem-{place}{'-open' if problem.id == opened else ''}",
                disabled=not current,
                on_click=bench.choose,
                args=(OPEN, "" if problem.id == opened else problem.id),
            )
        if shown and current and not shown.problems:
            bill = "**A clean bill so far**, for first games." if shown.learners == "waiting" else "**A clean bill.**"
            st.markdown(f":green[:material/check_circle:] {bill}", width="content")


def _try(bench: Bench, found: Checkup, suggestion: Suggestion) -> None:
    bench.use(found.design.params.changed(suggestion.changes))
    bench.choose(OPEN, "")
    st.session_state[bench.key("tried")] = found, _request(bench)
    if found.learners == "played":
        st.session_state[bench.key("learners asked")] = _request(bench)


def _suggestions(bench: Bench, found: Checkup, problem: Problem) -> None:
    """The best one, and with the details, the other too. None is offered until it can be checked in full."""
    if found.learners == "waiting" and not _learners_wait_for_a_click(bench, found):
        st.caption("What to try comes once the learners have finished…")
        return
    request, job = (*_request(bench), problem.key, found.learners), partial(suggest, found, problem)
    search = follow(bench, "remedies", request, job, heavy=found.learners == "played")
    suggestions: list[Suggestion] = search.found or []
    if search.running:
        st.caption("Playing some changes, to see which of them cures it…")
    elif not suggestions:
        st.caption(literal(search.error or NO_HELP))
    for place, each in enumerate(suggestions if bench.scene.choices.get(DETAILS) else suggestions[:1]):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(
                "Try it", key=f"try-{place}", type="primary", size="small", on_click=_try, args=(bench, found, each)
            )
            st.markdown(f"**{literal(each.words)}.** {literal(each.effect(problem.reading))}", width="stretch")


def _detail(bench: Bench, found: Checkup | None, problem: Problem) -> None:
    """Without `found`, the problem is the last design's. It stays, faded, so that nothing below it jumps."""
    reading, details = problem.reading, bool(bench.scene.choices.get(DETAILS))
    with st.container(border=True, gap="xsmall", key="problem"):
        st.markdown(f"**{literal(problem.headline)}**{literal(problem.text.removeprefix(problem.headline))}")
        with st.container(gap="xsmall", key="remedies" if found else "outdated-remedies"):
            if found:
                _suggestions(bench, found, problem)
            else:
                st.caption("This was before your change. Looking again…")
        with st.container(horizontal=True, gap="xsmall"):
            if reading.example:
                arguments = (bench, reading.example, f"From the check-up. {problem.text} {reading.in_example}".strip())
                st.button(
                    "Watch a game", size="small", icon=":material/visibility:", on_click=watch_game, args=arguments
                )
            icon = f":material/expand_{'less' if details else 'more'}:"
            st.button("Details", size="small", icon=icon, on_click=bench.choose, args=(DETAILS, not details))
            st.button("Close", size="small", on_click=bench.choose, args=(OPEN, ""))
        if details:
            st.caption("\n".join(f"- {literal(line)}" for line in problem.evidence))
            show_watchable(bench, "problem-charts", problem.charts)


def _carry_on(bench: Bench, found: Checkup | None) -> None:
    """Start whichever stage comes next. The learners wait for the figures below to settle."""
    job, figures = partial(examine, bench.design, seed=bench.scene.seed), bench.tasks.get("simulate")
    settled = not figures or figures.asked or not figures.shown[0]
    if found is None or not found.guesses_tried:
        follow(bench, "quick", _request(bench), partial(job, learners=False), REST)
    elif found.learners == "waiting" and not _learners_wait_for_a_click(bench, found) and settled:
        follow(bench, "learners", _request(bench), job, LEARNERS_REST, heavy=True)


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
        _since_trying(bench, found)
        opened = [each for each in (shown.findings if shown else ()) if each.id == bench.scene.choices.get(OPEN)]
        if opened:
            _detail(bench, found, opened[0])
    yield
    _carry_on(bench, found)
