"""The Play tab: ways to start a game, and the table. A move reruns the table and nothing else."""

from pathlib import Path

import streamlit as st

from core.engine.running.tasks import TABLES, Task
from core.formats.record import GameRecord
from core.play.device import Device
from core.words import listed
from pages.ui.bench import Bench
from pages.ui.keeper import autosave
from pages.ui.play.acts import handle
from pages.ui.play.own import render
from pages.ui.play.starting import begin, new_game_button, other_starts, usual_record
from pages.ui.play.table import TableView
from pages.ui.presence import presence
from pages.ui.widgets import component, literal

HERE = Path(__file__).parent
PATIENCE_SECONDS = 0.4  # a job that is done by then is shown with the reply to its click
_mount = component(HERE / "table.js", HERE / "vendor" / "idiomorph-0.8.0.min.js", HERE / "own.js")


def _work(bench: Bench, device: Device) -> float:
    """Keep the table's task in step with the device's job, and return the share of it that is done."""
    job, task = device.job, bench.table_task
    if task and task.request is not job:
        task.cancel()
        task = bench.table_task = None
    if not job:
        return 0
    if not task:
        task = bench.table_task = Task(job, presence()).start(job.run, TABLES)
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
            st.caption(said, help=literal(f"{listed(changes)}."), width="content")
        else:
            st.caption(literal(f"This game goes on under its own rules: {listed(changes)}."), width="content")
        label = "Play under the rules above" if record.lesson else "Restart under the new rules"
        st.button(label, size="small", on_click=lambda: begin(bench, usual_record(bench)))


@st.fragment
def _table(bench: Bench, table: TableView) -> None:
    assert bench.play
    key, done = bench.key("table"), _work(bench, bench.play)
    device = bench.play  # a job may have put another game on the table
    with st.container():
        if bench.play_problem:
            st.warning(literal(bench.play_problem))
            bench.play_problem = ""
        _other_rules(bench, device.record)

    def sent() -> None:
        assert bench.play
        handle(bench.play, table, st.session_state[key].sent)

    _mount(key=key, data=render(device, table, done), on_sent_change=sent)
    autosave(bench, "autosave-play")


def play_tab(bench: Bench, table: TableView) -> None:
    if not bench.play or (
        not bench.play.begun and bench.play.record.design.params != bench.design.params and not bench.from_link
    ):
        bench.play = Device(usual_record(bench))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        new_game_button(bench)
        other_starts(bench, table)
    _table(bench, table)
