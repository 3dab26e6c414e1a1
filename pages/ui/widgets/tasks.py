"""Quick work runs at once. Long work waits for a click, runs on a thread of its own, and can be cancelled."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import streamlit as st

from core.engine.running.runner import Work
from core.engine.running.tasks import EXPERIMENTS, Job, Task
from core.engine.sharing.memory import keep_tidy
from core.engine.sharing.pool import drawing_a_page
from core.engine.sharing.turnstile import Turnstile
from core.formats.link import Scene
from pages.ui.bench.bench import Bench
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.presence import presence

T = TypeVar("T")
INSTANT_SECONDS = 1.5
WATCH_SECONDS = 0.6  # between redraws of a running task, or a multiple of it if the server has many
_EARLIER = "These results are for earlier settings."
_turnstile = Turnstile()


@dataclass(eq=False)
class Drawn(Task):
    """A result for earlier settings is drawn as it was then."""

    draw: Callable[[Any], None] = lambda found: None
    scene: Scene | None = None  # in which it was asked for, until the notebook has its result
    glimpse: bool = False  # it has only the start of its result, because the server was busy


def stop_running() -> None:
    """A visitor has one long task at a time."""
    if task := st.session_state.get("running task"):
        task.cancel()


def stop_if_superseded(bench: Bench) -> None:
    design = st.session_state.get("running for")
    if design and design.game is bench.game and design != bench.design:
        stop_running()


def _start(bench: Bench, name: str, task: Drawn, job: Job) -> None:
    stop_running()
    bench.tasks[name] = st.session_state["running task"] = task.start(job, EXPERIMENTS)
    st.session_state["running for"] = bench.design


def look_for_a_newer_run() -> None:
    """Touching the session lets Streamlit stop a run that has been superseded, or whose visitor has left."""
    st.session_state.get("running task")


def in_the_page() -> AbstractContextManager[None]:
    """Work within the block goes before all tasks, and stops with the page's run."""
    keep_tidy()
    return drawing_a_page(look_for_a_newer_run)


def urgently() -> Work:
    """For work in the page's own thread."""
    return Work(lambda done: look_for_a_newer_run())


def _watch(task: Drawn) -> None:
    if not task.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(task.done, f"Working: {task.done:.0%}" if task.done else "Getting ready…")
        st.button("Cancel", on_click=stop_running, disabled=task.cancelled)
    if task.found:
        task.draw(task.found)


def _about(seconds: float) -> str:
    return f"{max(2, round(seconds))} seconds" if seconds < 90 else f"{seconds / 60:,.0f} minutes"


def _offer(bench: Bench, name: str, task: Drawn, job: Job, button: str, note: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        icon, arguments = ":material/play_arrow:", (bench, name, task, job)
        st.button(button, type="primary", icon=icon, on_click=_start, args=arguments, key=f"run:{name}")
        st.caption(note)


def work_on(
    bench: Bench,
    name: str,
    request: object,
    job: Callable[[Work], T],
    draw: Callable[[T], None],
    button: str,
    seconds: float | None = None,
    glimpse: Callable[[Work], T] | None = None,
) -> None:
    """Show the result of a job. With `seconds` short it is done now; otherwise there is a button.

    `glimpse` is a small first part of the job, which stands in for it while many visitors are waiting.
    """
    task, fresh = bench.tasks.get(name), Drawn(request, presence(), draw=draw, scene=bench.scene)
    if task and task.request != request:
        task.cancel()
    whole = task is not None and task.request == request and not (task.cancelled or task.error)
    with ExitStack() as turn:
        if not whole and seconds is not None and seconds <= INSTANT_SECONDS:
            crowded = seconds > 0 and turn.enter_context(_turnstile.turn(look_for_a_newer_run))
            part = glimpse if crowded else None
            found, whole = (part or job)(urgently()), part is None
            task = bench.tasks[name] = replace(fresh, found=found, cancelled=not whole, glimpse=not whole)
        current = task is not None and task.request == request
        if task and task.running and current:
            return st.fragment(_watch, run_every=WATCH_SECONDS * (1 + len(EXPERIMENTS.running) // 3))(task)
        with st.container():
            if task and task.glimpse and current:
                _offer(bench, name, fresh, job, button, "The server is busy, so this is a first, smaller sample.")
            elif not whole:
                wait = f"About {_about(seconds)}." if seconds else "This takes a while."
                _offer(bench, name, fresh, job, button, f"{wait} You can cancel.")
                if task and task.error and current:
                    st.error(literal(bench.labelled(task.error)))
                elif task and task.found:
                    stale = "Stopped early: these results are partial." if current else _EARLIER
                    st.warning(stale, icon=":material/history:")
        if task and task.found:
            with st.container(key=f"{'current' if current else 'outdated'}-{name}"):
                task.draw(task.found)
    return None
