"""The Play tab: ways to start a game, and the table. A move reruns the table and nothing else."""

from pathlib import Path

import streamlit as st

from core.analysis.playtests.noted import playtest_of
from core.engine.running.tasks import TABLES, Task
from core.errors import InputError
from core.formats.record import GameRecord
from core.play.device import Device
from core.words import sentences
from pages.ui.bench.bench import Bench
from pages.ui.bench.keeper import autosave
from pages.ui.table.acts import Sent, handle
from pages.ui.table.own import render
from pages.ui.table.table import TableView
from pages.ui.tabs.play.hosting import host_buttons, invite_button, live_table, offer_own_game, resume_hosting
from pages.ui.tabs.play.starting import begin, new_game_button, other_starts, usual_record
from pages.ui.widgets.elements import component
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.presence import presence

HERE = Path(__file__).parents[2] / "table"
PATIENCE_SECONDS = 0.4  # a job that is done by then is shown with the reply to its click
_mount = component(HERE / "table.js", HERE / "vendor" / "idiomorph-0.8.0.min.js", HERE / "own.js")


def _work(bench: Bench, device: Device) -> float:
    """Keep the table's task in step with the device's job, and return the share of it that is done."""
    job, task = device.job, bench.playing.table_task
    if task and task.request is not job:
        task.cancel()
        task = bench.playing.table_task = None
    if not job:
        return 0
    if not task:
        task = bench.playing.table_task = Task(job, presence()).start(job.run, TABLES)
        task.wait(PATIENCE_SECONDS)
    if not task.running:
        device.job, device.message = None, task.error
        if not (task.error or task.cancelled):
            job.finish(task.found)
    return float(task.done)


def _other_rules(bench: Bench, record: GameRecord) -> None:
    """Say so when the game on the table is not under the rules that the page describes."""
    if not (changes := record.design.changes_in_words(bench.design.params)):
        return
    said = "The lesson is a short game with rules of its own, not those above."
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if record.lesson:
            st.caption(said, help=literal(f"{sentences(changes)}."), width="content")
        else:
            st.caption(literal(f"This game goes on under its own rules: {sentences(changes)}."), width="content")
        label = "Play under the rules above" if record.lesson else "Restart under the new rules"
        st.button(label, size="small", on_click=lambda: begin(bench, usual_record(bench)))


def _problem(bench: Bench) -> None:
    if bench.playing.play_problem:
        st.warning(literal(bench.playing.play_problem))
        bench.playing.play_problem = ""


def _note_playtest(bench: Bench, device: Device) -> None:
    try:
        added = bench.add_playtests({device.id: playtest_of(device.match, device.record.people)}, device.record.design)
        device.message = "It is in your Notebook, as a playtest." if added else "Your Notebook already has this game."
    except InputError as error:
        device.message = str(error)


@st.fragment(run_every=0.5)
def _wait_for_job(bench: Bench, device: Device) -> None:
    """Show me works on the host's own table, which a live table hides."""
    _work(bench, device)
    if not device.job:
        bench.playing.play_problem = device.message
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{device.job.label}…", width="content")
        st.button("Cancel", size="small", on_click=setattr, args=(device, "job", None))


@st.fragment
def _table(bench: Bench, table: TableView) -> None:
    assert bench.playing.play
    key, done = bench.key("table"), _work(bench, bench.playing.play)
    device = bench.playing.play  # a job may have put another game on the table
    with st.container():
        _problem(bench)
        _other_rules(bench, device.record)

    def sent() -> None:
        assert bench.playing.play
        handle(bench.playing.play, table, found := st.session_state[key].sent)
        if Sent.read(found).act == "playtest" and bench.playing.play.match.over:
            _note_playtest(bench, bench.playing.play)

    _mount(key=key, data=render(device, table, done), on_sent_change=sent)
    autosave(bench, "autosave-play")


def play_tab(bench: Bench, table: TableView) -> None:
    if not bench.playing.play or (
        not bench.playing.play.begun
        and bench.playing.play.record.design.params != bench.design.params
        and not bench.from_link
    ):
        bench.playing.play = Device(usual_record(bench))
    resume_hosting(bench)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if bench.playing.hosting:
            host_buttons(bench, bench.playing.hosting)
        else:
            new_game_button(bench)
            invite_button(bench)
        other_starts(bench, table)
    with st.container():
        if bench.playing.hosting:
            if bench.playing.play.job:
                _wait_for_job(bench, bench.playing.play)
            offer_own_game(bench, bench.playing.hosting)
            _problem(bench)
    if bench.playing.hosting:
        live_table(bench, bench.playing.hosting)
    else:
        _table(bench, table)
