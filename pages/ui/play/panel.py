"""The Play tab: ways to start a game, and the table. A move reruns the table and nothing else."""

import time
from pathlib import Path
from typing import Any

import streamlit as st

from core import limits
from core.analysis.moments import find_moment
from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER, Moment
from core.engine.playing.match import Match
from core.engine.running.runner import seconds_to_prepare
from core.errors import InputError
from core.formats.record import MAX_NAME, PERSON, GameRecord
from core.play.device import Device
from core.play.jobs import Job
from core.words import listed
from pages.ui.bench import Bench
from pages.ui.keeper import autosave
from pages.ui.play.acts import handle
from pages.ui.play.own import render
from pages.ui.play.table import TableView
from pages.ui.tasks import Task, start
from pages.ui.widgets import component, literal

HERE = Path(__file__).parent
PATIENCE_SECONDS = 0.4  # a job that is done by then is shown with the reply to its click
_mount = component(HERE / "table.js", HERE / "vendor" / "idiomorph-0.8.0.min.js", HERE / "own.js")


def usual_record(bench: Bench) -> GameRecord:
    """A new game under the current rules, with the people, bots and names of the last."""
    last, params = bench.play and bench.play.record, bench.design.params
    if last and not last.lesson and last.people:
        people = frozenset(
            seat for seat in range(params.seats) if seat in last.people or len(last.people) == len(last.design.bots) > 1
        )
        return GameRecord(last.design.with_params(params), people, last.seed, names=last.names[: params.seats])
    people = frozenset([0] if bench.game.secrets else range(params.seats))
    return GameRecord(Design.seating(bench.game, params), people, bench.scene.seed)


def begin(bench: Bench, table: TableView, record: GameRecord) -> None:
    try:
        seconds_to_prepare([record.design])  # a bot that cannot play this design says so before the table is cleared
        device = bench.start(record)
        if not table.opens_with_talk:
            device.let_bots_play()
    except InputError as error:
        bench.play_problem = str(error)


def _new_game(bench: Bench, table: TableView) -> None:
    record, options = usual_record(bench), [PERSON, *(bot.name for bot in bench.game.bots)]
    described = "\n\n".join(f"**{bot.name}**: {bot.description}" for bot in bench.game.bots)
    with st.form(bench.key("new-game"), border=False, width=380):
        seats, names = [], []
        for seat, bot in enumerate(record.design.choices):
            with st.container(horizontal=True, wrap=False):
                name = record.names[seat] if seat < len(record.names) else ""
                names.append(st.text_input(f"Seat {seat + 1}", name, MAX_NAME, placeholder=f"Player {seat + 1}"))
                usual = options.index(PERSON if seat in record.people else bot.bot.name)
                seats.append(
                    st.selectbox(f"Who plays seat {seat + 1}", options, usual, filter_mode=None, help=described)
                )
        seed = st.number_input(
            "Seed",
            0,
            limits.MAX_SEED,
            min(record.seed + 1, limits.MAX_SEED),
            help="The same seed deals the same cards.",
        )
        if st.form_submit_button("Deal", type="primary"):
            tuned = {bot.partition(":")[0]: bot for bot in bench.design.bots}  # with the sidebar's options
            bots = [options[1] if each == PERSON else tuned.get(each, each) for each in seats]
            people = frozenset(seat for seat, each in enumerate(seats) if each == PERSON)
            begin(bench, table, GameRecord(record.design.seated(bots), people, seed, names=tuple(names)))
            close_panel(bench, "new")


def close_panel(bench: Bench, name: str) -> None:
    bench.closing = name
    st.rerun()


def panel(bench: Bench, name: str, label: str, icon: str) -> Any:
    """A popover whose content runs only while it is open."""
    if bench.closing == name:
        st.session_state[bench.key(name)] = False
        bench.closing = ""
    return st.popover(label, icon=f":material/{icon}:", key=bench.key(name), on_change="rerun", size="small")


def _start_lesson(bench: Bench) -> None:
    lesson = bench.game.lesson
    assert lesson
    design = Design.of(bench.game, lesson.changes)
    people, openings = frozenset(range(design.params.seats)), dict(enumerate(lesson.openings))
    bench.start(GameRecord(design, people, script=lesson.script, openings=openings, lesson=True))


def _show(bench: Bench, moment: Moment) -> None:
    """Asking again finds the next such deal."""
    design, seed, first = bench.design, bench.scene.seed, bench.next_deals.get(moment.label, 0)

    def show(found: tuple[Match, int]) -> None:
        match, before = found
        bench.next_deals[moment.label] = match.index + 1
        bench.start(GameRecord.of(match), before, TEACHER).message = f"{moment.label} comes with the next move."

    assert bench.play
    bench.closing = "show"
    bench.play.job = Job("Looking for a deal", lambda work: find_moment(design, moment, seed, first, work), show)


def _controls(bench: Bench, table: TableView) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if (new := panel(bench, "new", "New game", "add")).open:
            with new:
                _new_game(bench, table)
        if bench.game.lesson:
            st.button("Lesson", icon=":material/school:", size="small", on_click=_start_lesson, args=(bench,))
        if bench.game.moments and (show := panel(bench, "show", "Show me", "search")).open:
            show.caption("Find a deal in which this happens, under your settings.")
            for moment in bench.game.moments:
                show.button(moment.label, on_click=_show, args=(bench, moment), width="stretch")
        table.extra_controls(bench)
        if earlier := bench.earlier_games():
            st.button(
                "The game before", icon=":material/history:", size="small", on_click=bench.reopen, args=(earlier[0],)
            )


def _work(bench: Bench, device: Device) -> float:
    """Keep the table's task in step with the device's job, and return the share of it that is done."""
    job, task = device.job, bench.tasks.get("table task")
    if task and task.request is not job:
        task.cancelled, task = task.running, None
        del bench.tasks["table task"]
    if not job:
        return 0
    if not task:
        start(bench, "table task", task := Task(job, lambda found: None), job.run)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while task.running and time.monotonic() < deadline:
            time.sleep(0.01)
    if not task.running:
        device.job, device.message = None, task.error
        if not (task.error or task.cancelled):
            job.finish(task.found)
    return float(task.done)


def _other_rules(bench: Bench, table: TableView, record: GameRecord) -> None:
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
        st.button(label, size="small", on_click=lambda: begin(bench, table, usual_record(bench)))


@st.fragment
def _table(bench: Bench, table: TableView) -> None:
    assert bench.play
    key, done = bench.key("table"), _work(bench, bench.play)
    device = bench.play  # a job may have put another game on the table
    with st.container():
        if bench.play_problem:
            st.warning(literal(bench.play_problem))
            bench.play_problem = ""
        _other_rules(bench, table, device.record)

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
    _controls(bench, table)
    _table(bench, table)
