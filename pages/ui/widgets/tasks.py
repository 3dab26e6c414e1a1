"""How a page waits. Quick work is done at once, and all other work is a `Task`, whose news the page polls for."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Protocol, TypeVar

import streamlit as st

from core.engine.running.runner import Work
from core.engine.running.tasks import EXPERIMENTS, PAGES, SETTLING, UNASKED, UNASKED_HEAVY, Kind, Task, is_crowded
from core.engine.sharing.memory import keep_tidy
from core.engine.sharing.pool import drawing_a_page
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.presence import presence

T = TypeVar("T")
INSTANT_SECONDS = 1.5
POLL_SECONDS, HEAVY_POLL_SECONDS, SLOWEST_POLL_SECONDS = 0.5, 1.5, 5.0
SETTLING_REST = 0.2  # so that a run of changes fits no learners
FORGOTTEN_SECONDS = 12  # after which unasked work that no page polls for stops


@dataclass(eq=False)
class PageTask(Task):
    """A task, and what its page needs to show it."""

    draw: Callable[[Any], None] = lambda found: None  # a result for earlier settings is drawn as it was then
    scene: Any = None  # in which it was asked for
    asked: bool = False  # by a click
    heavy: bool = False
    wanted: float = field(default_factory=time.monotonic)  # when a page last asked for its news
    shown: tuple[bool, Any] = (False, None)  # `running` and `found`, as this run of the page began


class Visitor(Protocol):
    tasks: dict[str, PageTask]
    scene: Any

    def labelled(self, message: object) -> str: ...


def look_for_a_newer_run() -> None:
    """Touching the session lets Streamlit stop a run that has been superseded, or whose visitor has left."""
    st.session_state.get("running task")


def urgently() -> Work:
    """For work in the page's own thread."""
    return Work(lambda done: look_for_a_newer_run())


def _poll(tasks: list[PageTask]) -> None:
    for task in tasks:
        task.wanted = time.monotonic()
    if any(not task.running or task.found is not task.shown[1] for task in tasks):
        st.rerun()


@contextmanager
def in_the_page(visitor: Visitor) -> Iterator[None]:
    """Work within the block goes before all tasks, and stops with the page's run. The page is drawn again whenever a
    task that it follows has news. The longer the server's queue, the less often it asks."""
    keep_tidy()
    began = time.monotonic()
    for task in visitor.tasks.values():
        task.shown = task.running, task.found
    with drawing_a_page(look_for_a_newer_run):
        yield
    if followed := [task for task in visitor.tasks.values() if task.wanted >= began and task.shown[0]]:
        every = HEAVY_POLL_SECONDS if all(task.heavy for task in followed) else POLL_SECONDS
        queue = sum(len(kind.queue) for kind in (PAGES, SETTLING, UNASKED, UNASKED_HEAVY))
        st.fragment(_poll, run_every=min(SLOWEST_POLL_SECONDS, every * (1 + queue // 2)))(followed)


def follow(
    visitor: Visitor,
    name: str,
    request: object,
    job: Callable[[Work], Any],
    rest: float = 0,
    heavy: bool = False,
    found: Any = None,
    kind: Kind | None = None,
) -> PageTask:
    """Work that needs no click, and gives way to all other work. It begins once its request has stood for `rest`
    seconds, and goes on while each run of the page asks for it. `found` stands in until it has a result."""
    task = visitor.tasks.get(name)
    if task is None or task.request != request or task.cancelled:
        if task:
            task.cancel()
        new, here = PageTask(request, found=found, scene=visitor.scene, heavy=heavy, shown=(True, found)), presence()
        new.present = lambda: here() and time.monotonic() - new.wanted < FORGOTTEN_SECONDS
        task = visitor.tasks[name] = new.start(job, kind or (UNASKED_HEAVY if heavy else UNASKED), rest)
    task.wanted = time.monotonic()
    return task


def _stop_running() -> None:
    if task := st.session_state.get("running task"):
        task.cancel()


def _start(visitor: Visitor, name: str, task: PageTask, job: Callable[[Work], Any]) -> None:
    """A visitor has one long task at a time."""
    _stop_running()
    task.asked = True
    visitor.tasks[name] = st.session_state["running task"] = task.start(job, EXPERIMENTS)


def _progress(task: PageTask) -> None:
    if not task.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(task.done, f"Working: {task.done:.0%}" if task.done else "Getting ready…")
        st.button("Cancel", on_click=_stop_running, disabled=task.cancelled)
    if task.found:
        task.draw(task.found)


def _how_long(seconds: float | None) -> str:
    if not seconds:
        return "This takes a while."
    return f"About {max(2, round(seconds))} seconds." if seconds < 90 else f"About {seconds / 60:,.0f} minutes."


def _only_whole(job: Callable[[Work], Any], work: Work) -> Any:
    """Results so far would replace a first look by less."""
    return job(replace(work, show=lambda so_far: None))


def settling(
    visitor: Visitor, name: str, request: object, job: Callable[[Work], Any], first_look: Any = None
) -> PageTask:
    """Work that a visitor is waiting for behind a first look. It has every core, but gives way to sliders."""
    whole = partial(_only_whole, job)
    return follow(visitor, name, request, whole, SETTLING_REST, found=first_look, kind=SETTLING)


def work_on(
    visitor: Visitor,
    name: str,
    request: object,
    job: Callable[[Work], T],
    draw: Callable[[T], None],
    button: str | None,
    seconds: float | None = None,
    first_look: Callable[[Work], T] | None = None,
    first_look_is: str = "A first look, from a smaller sample. It settles by itself.",
) -> None:
    """Show the result of a job. With `seconds` short it is done now. Otherwise it waits for a click on the button, or
    if there is none, begins by itself.

    `first_look` is quick, and is shown until the job has ended in the background: where there is no button, and while
    many visitors are waiting.
    """
    task, fresh = visitor.tasks.get(name), PageTask(request, presence(), draw=draw, scene=visitor.scene)
    if task and task.request != request:
        task.cancel()
    # Whether this request is done, or is being done.
    in_hand = task is not None and task.request == request and not (task.cancelled or (task.error and button))
    quick = seconds is not None and seconds <= INSTANT_SECONDS
    with ExitStack() as turn:
        if not in_hand and (quick or not button):
            if seconds != 0:
                turn.enter_context(PAGES.turn(look_for_a_newer_run))
            if quick and not (first_look and seconds and is_crowded()):
                fresh.found = job(urgently())
                task = visitor.tasks[name] = fresh
            elif first_look and not quick:
                task = settling(visitor, name, request, job, first_look(urgently()))
            else:
                seen = first_look(urgently()) if first_look else None
                task = follow(visitor, name, request, partial(_only_whole, job), heavy=not quick, found=seen)
            in_hand = True
        if task and in_hand and not task.asked:
            task.draw, task.wanted = draw, time.monotonic()
        if task and task.asked and task.running and task.request == request:
            return st.fragment(_progress, run_every=POLL_SECONDS * (1 + len(EXPERIMENTS.running) // 3))(task)
        current = task is not None and task.request == request
        with st.container():
            if not in_hand:
                with st.container(horizontal=True, vertical_alignment="center"):
                    icon, start = ":material/play_arrow:", (visitor, name, fresh, job)
                    st.button(str(button), type="primary", icon=icon, on_click=_start, args=start, key=f"run:{name}")
                    st.caption(f"{_how_long(seconds)} You can cancel.")
            if task and task.error and current:
                st.error(literal(visitor.labelled(task.error)))
            elif task and task.running and in_hand and (first_look_is or not task.found):
                st.caption(first_look_is if task.found else "Working…")
            elif task and task.found and not in_hand:
                stale = "Stopped early: these results are partial." if current else "These are for earlier settings."
                st.warning(stale, icon=":material/history:")
        if task and task.found:
            with st.container(key=f"{'current' if current else 'outdated'}-{name}"):
                task.draw(task.found)
    return None
