"""Save the project as a file, open a file, and say when there is work that only this browser has."""

import time

import streamlit as st

from core.formats.design_file import read_design
from core.formats.kinds import Kind, kind_of
from core.formats.project import read_project, write_project
from core.formats.record import read_record
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.widgets.pieces import local_time

DAY = 24 * 3600
ASK_AGAIN_AFTER = 5  # more things made


def save_button(bench: Bench, place: str, **looks: object) -> None:
    st.download_button(
        "Save",
        lambda: write_project(bench.notebook, bench.design),
        f"{bench.game.name}-project-{local_time(time.time()):%Y-%m-%d}.json",
        "application/json",
        key=f"save-from-{place}",
        icon=":material/download:",
        on_click=bench.notebook.note_saved,
        **looks,  # type: ignore[arg-type]
    )


def _merge(bench: Bench, data: bytes) -> str:
    project = read_project(data, bench.game)
    notebook, theirs = bench.notebook, project.notebook
    news = notebook.history.merge(theirs.history)
    notebook.note_filed(theirs.history)
    said = f"Added {added}." if (added := notebook.in_words(news)) else "The notebook already had all that is in it."
    if unreadable := theirs.unreadable():
        said += f" {counted(len(unreadable), 'more item')} cannot be read by this Playbench, and will be kept as it is."
    if (bench.worked or bench.playing.worked) and project.design != bench.design:
        notebook.note_design(project.design)
        return f"{said} Your settings are as they were: the file's are under Notebook, History."
    bench.adopt(project.design)
    return said


def open_file(bench: Bench, data: bytes) -> str:
    """A project, a design or a game record, told apart by content. One that cannot be read changes nothing."""
    kind = kind_of(data)
    if kind is Kind.PROJECT:
        return _merge(bench, data)
    if kind is Kind.RECORD or data.lstrip().startswith(b"{"):
        record = read_record(data, bench.game)
        bench.playing.start(record, len(record.moves))
        bench.update(tab="play")
        return "The game is on the table."
    bench.adopt(read_design(data, bench.game))
    return "Opened the design. Undo goes back to the one before."


def save_prompt(bench: Bench) -> None:
    """It leaves a game in peace, unless the work is from another day. Once shown, it stays until it is closed."""
    unsaved, trouble = bench.notebook.unsaved(), bench.browser.trouble
    due = len(unsaved) >= bench.prompt_at
    if bench.scene.tab == "play":
        due = due and unsaved[-1].at < time.time() - DAY
    bench.prompting = due or (bench.prompting and not unsaved and bench.scene.tab != "play")
    if not (trouble or bench.prompting):
        return

    def close() -> None:
        bench.prompting, bench.prompt_at = False, len(unsaved) + ASK_AGAIN_AFTER if unsaved else 1

    if trouble:
        cause = "storage is full" if trouble == "full" else "storage is blocked for this site"
        said = f"**This browser's {cause},** so new work lasts only until this page is closed. Save it as a file."
        said += " Then make room, under Notebook, History." * (trouble == "full")
    elif unsaved:
        what = bench.notebook.in_words(unsaved) or "your latest changes"
        said = f"**Only this browser has {what}.** Safari forgets after seven days away."
    else:
        said = "Saved. Open the file in any browser, from Share and save."
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key="save-prompt"):
        st.markdown(said, width="stretch")
        save_button(bench, "prompt", size="small", type="primary" if trouble or unsaved else "secondary")
        if not trouble:
            st.button("Later" if unsaved else "Close", size="small", type="tertiary", key="later", on_click=close)
