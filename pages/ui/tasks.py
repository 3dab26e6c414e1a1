"""Quick work runs at once. Long work waits for a click, runs on a thread of its own, and can be cancelled."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import limits
from core.engine.running.runner import Cancelled, Work
from core.engine.sharing.pool import Lane, Priority
from core.errors import InputError
from core.formats.link import Scene
from pages.ui.bench import Bench
from pages.ui.widgets import literal

T = TypeVar("T")
INSTANT_SECONDS = 1.5
ABANDONED_SECONDS = 15  # long enough for a phone to reconnect
THREAD_NAME = "playbench-task"


@dataclass
class Task:
    request: object  # all that the result depends on
    draw: Callable[[Any], None]
    scene: Scene | None = None  # in which it was asked for, until the notebook has its result
    session: str = ""
    found: Any = None  # the result, or as much as there is of it
    done: float = 0.0
    running: bool = False
    cancelled: bool = False
    error: str = ""
    last_seen: float = field(default_factory=time.monotonic)

    def listen(self, done: float) -> None:
        self.done = max(self.done, min(done, 1.0))
        if not runtime.exists() or runtime.get_instance().is_active_session(self.session):
            self.last_seen = time.monotonic()
        if self.cancelled or time.monotonic() - self.last_seen > ABANDONED_SECONDS:
            raise Cancelled

    def work(self, job: Callable[[Work], Any]) -> None:
        try:
            self.found = job(Work(self.listen, lambda partial: setattr(self, "found", partial)))
        except Cancelled:
            self.cancelled = True
        except InputError as error:
            self.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A task failed")
            self.error = "Something went wrong in this experiment. The server's log has the details."
        finally:
            self.running = False


def stop_running() -> None:
    """A visitor has one long task at a time."""
    if task := st.session_state.get("running task"):
        task.cancelled = task.cancelled or task.running


def stop_if_superseded(bench: Bench) -> None:
    design = st.session_state.get("running for")
    if design and design.game is bench.game and design != bench.design:
        stop_running()


def start(bench: Bench, name: str, task: Task, job: Callable[[Work], Any]) -> None:
    stop_running()
    context, mine = get_script_run_ctx(), st.session_state.get("running task")
    others = sum(thread.name == THREAD_NAME for thread in threading.enumerate()) - bool(mine and mine.running)
    if others >= limits.TASKS.most:
        task.error = f"The server is busy with {others} long experiments, which is its limit. Try again in a minute."
    else:
        task.session, task.running = context.session_id if context else "", True
        threading.Thread(target=task.work, args=(job,), name=THREAD_NAME, daemon=True).start()
    bench.tasks[name] = st.session_state["running task"] = task
    st.session_state["running for"] = bench.design


def urgently() -> Work:
    """For work in the page's own thread. Touching the session lets Streamlit stop a run that has been superseded."""
    return Work(lambda done: st.session_state.get("running task") and None, executor=Lane(Priority.SLIDER))


@st.fragment(run_every=0.6)
def _watch(task: Task) -> None:
    if not task.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(task.done, f"Working: {task.done:.0%}" if task.done else "Getting ready…")
        st.button("Cancel", on_click=stop_running, disabled=task.cancelled)
    if task.found:
        task.draw(task.found)


def _about(seconds: float) -> str:
    return f"{max(2, round(seconds))} seconds" if seconds < 90 else f"{seconds / 60:,.0f} minutes"


def work_on(
    bench: Bench,
    name: str,
    request: object,
    job: Callable[[Work], T],
    draw: Callable[[T], None],
    button: str,
    seconds: float | None = None,
) -> None:
    """Show the result of a job. With `seconds` short it is done now; otherwise there is a button."""
    task = bench.tasks.get(name)
    current = task is not None and task.request == request
    if task and not current:
        task.cancelled = task.cancelled or task.running
    whole = current and task is not None and not (task.cancelled or task.error)
    if not whole and seconds is not None and seconds <= INSTANT_SECONDS:
        task = bench.tasks[name] = Task(request, draw, bench.scene, found=job(urgently()))
        current = whole = True
    if task and task.running and current:
        return _watch(task)
    with st.container():
        if not whole:
            with st.container(horizontal=True, vertical_alignment="center"):
                arguments = (bench, name, Task(request, draw, bench.scene), job)
                st.button(
                    button,
                    type="primary",
                    icon=":material/play_arrow:",
                    on_click=start,
                    args=arguments,
                    key=f"run:{name}",
                )
                st.caption(
                    f"About {_about(seconds)}. You can cancel." if seconds else "This takes a while. You can cancel."
                )
        if task and task.error and current:
            st.error(literal(bench.labelled(task.error)))
        elif task and task.found and not whole:
            stale = (
                "Stopped early: these results are partial." if current else "These results are for earlier settings."
            )
            st.warning(stale, icon=":material/history:")
    if task and task.found:
        with st.container(key=f"{'current' if current else 'outdated'}-{name}"):
            task.draw(task.found)
    return None
