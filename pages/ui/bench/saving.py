"""Save the project as a file, open a file, and say when there is work that only this browser has."""

import time
from functools import partial
from typing import Any

import streamlit as st

from core.errors import InputError
from core.formats.design_file import read_design
from core.formats.kinds import Kind, kind_of
from core.formats.project import Project, read_project, write_project
from core.formats.record import read_record
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import BASELINE_NAME
from pages.ui.bench.visit import ARRIVING
from pages.ui.widgets.downloads import Parcel, parcel_button
from pages.ui.widgets.pieces import literal, local_time

DAY = 24 * 3600
ASK_AGAIN_AFTER = 5  # more things made


def _project(bench: Bench) -> Parcel:
    """What counts as saved is what the files hold, and only once the browser has them."""
    bench.playing.save_play()
    designs, now, entries = bench.designs, time.time(), list(bench.history)
    baseline = (designs.baseline, bench.scene.baseline) if bench.scene.baseline else None
    parts = write_project(Project(bench.design, bench.notebook, baseline))
    name = f"{bench.game.name}-project-{local_time(now):%Y-%m-%d}"
    names = [f"{name}-part-{n}-of-{len(parts)}" for n in range(1, len(parts) + 1)] if parts[1:] else [name]

    def received() -> None:
        bench.notebook.note_filed(entries, now)
        st.session_state.pop(bench.key("prompt at"), None)
        st.toast(f"Saved as {len(parts)} files. Keep them all, and open each." if parts[1:] else "Saved.")

    return Parcel({f"{each}.json": part for each, part in zip(names, parts, strict=True)}, received)


def save_button(bench: Bench, place: str, **looks: Any) -> None:
    parcel_button("Save", f"save-from-{place}", partial(_project, bench), **looks)


def _merge(bench: Bench, data: bytes) -> str:
    project = read_project(data, bench.game)
    notebook, theirs = bench.notebook, project.notebook
    news = notebook.history.merge(theirs.history)
    notebook.note_filed(theirs.history)
    said = f"Added {added}." if (added := notebook.in_words(news)) else "The Notebook already had all that is in it."
    if unreadable := theirs.unreadable():
        said += f" {counted(len(unreadable), 'more item')} cannot be read by this Playbench, and will be kept as it is."
    if (bench.worked or bench.playing.worked) and project.design != bench.design:
        for design in (project.baseline[1], project.design) if project.baseline else (project.design,):
            notebook.note_design(design)
        return f"{said} Your settings are as they were: the file's are under Notebook, History."
    bench.adopt(project.design)
    if project.baseline and not bench.scene.baseline:
        bench.choose(BASELINE_NAME, project.baseline[0])
        bench.update(baseline=project.baseline[1])
    return said


def open_file(bench: Bench, data: bytes) -> str:
    """A project, a design or a game record, told apart by content. One that cannot be read changes nothing."""
    kind = kind_of(data)
    if kind is Kind.PROJECT:
        return _merge(bench, data)
    if kind is Kind.RECORD or data.lstrip().startswith(b"{"):
        bench.playing.set_up(read_record(data, bench.game))
        bench.update(tab="play")
        return "Opened the game."
    bench.adopt(read_design(data, bench.game))
    return "Opened the design. Undo goes back to the one before."


def open_arriving_file(bench: Bench) -> None:
    """One that was chosen on the home page."""
    if data := st.session_state.pop(bench.key(ARRIVING), None):
        try:
            st.toast(literal(open_file(bench, data)))
        except InputError as error:
            bench.arrival.notice = f"{error} Nothing was changed."


def save_prompt(bench: Bench) -> None:
    """Where its arrival would move a button from under a finger, it asks only about work from another day."""
    unsaved, trouble, key = bench.notebook.unsaved(), bench.browser.trouble, bench.key("prompt at")
    due = len(unsaved) >= st.session_state.get(key, 1)
    if bench.scene.tab in ("write", "play", "simulate") or bench.scene.section == "report":
        due = due and unsaved[-1].at < time.time() - DAY
    if trouble == "full":
        said = "**This browser's storage is full,** so new work lasts only until this page is closed. Save it as a "
        said += "file. Then make room, under Notebook, History."
    elif trouble:
        said = "**This browser's storage is blocked for this site,** so new work lasts only until this page is closed. "
        said += "Save it as a file."
    elif due:
        what = bench.notebook.in_words(unsaved) or "your latest changes"
        said = f"**Only this browser has {what}.** Safari forgets after seven days away."
    else:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key="save-prompt"):
        st.markdown(said, width="stretch")
        save_button(bench, "prompt", size="small", type="primary")
        if not trouble:
            later = partial(st.session_state.update, {key: len(unsaved) + ASK_AGAIN_AFTER})
            st.button("Later", size="small", type="tertiary", key="later", on_click=later)
