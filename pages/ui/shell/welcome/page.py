"""The receiver's page. It works on the link's own bench, so the work that they have here stays as it is."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from core.direction import isolated
from core.formats.link import WELCOME, Scene
from core.markup import Markup
from core.play.device import Device
from core.play.replies import players_seed
from core.play.state import A_BOT, HOST, Sitter
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.bench.keeper import keep
from pages.ui.shell.welcome.front import Played, front, played
from pages.ui.shell.welcome.note import note_page, start_the_clock, stop_the_clock
from pages.ui.table.table import TableView, action, buttons, quiet
from pages.ui.tabs.play.panels import close_panel, panel
from pages.ui.tabs.play.starting import start_lesson
from pages.ui.tabs.play.tab import show_table
from pages.ui.widgets.compiling import is_ready
from pages.ui.widgets.pieces import literal

HERE = Path(__file__).parent
PEOPLE, DEALT = "welcome.people", "welcome.seed"  # among the scene's choices: who shares the device, and their deal
LESSON_SECONDS = 20  # after which the table is shown, and says that the lesson is on its way
_STYLE = f"<style>{(HERE / 'page.css').read_text(encoding='utf-8')}</style>"


def _people(bench: Bench) -> int:
    seats, chosen = bench.design.params.seats, bench.scene.choices.get(PEOPLE)
    if isinstance(chosen, int) and 1 <= chosen <= seats:
        return chosen
    return seats if bench.game.opens_with_talk else 1


def _deal(bench: Bench) -> None:
    design, people = bench.design, _people(bench)
    sitters = [Sitter(HOST if seat < people else A_BOT) for seat in range(design.params.seats)]
    if people == 1:
        sitters[1:] = [Sitter(A_BOT, f"Bot {seat + 1}") for seat in range(1, design.params.seats)]
    bench.playing.deal(design, sitters, seed := players_seed())
    bench.choose(DEALT, seed)
    start_the_clock(bench)


def _go(bench: Bench, where: str) -> None:
    """To the front, "table", "note" or "figures"; or to a new game, with "learn" or "play"."""
    if where == "figures":
        bench.update(tab="simulate", section="")
    else:
        bench.update(section=where)


def _back(bench: Bench, sent: Scene) -> None:
    """To the design as it was sent. A note can be about only a game that was dealt here."""
    bench.adopt(sent.design)
    if (record := bench.playing.record) and record.seed != bench.scene.choices.get(DEALT):
        bench.playing.load(sent)
    bench.update(tab=WELCOME, section="")


def way_back(bench: Bench) -> None:
    """From the workbench, for somebody who came by the welcome."""
    if sent := bench.arrival.welcomed:
        st.button(
            "Back to the welcome", icon=":material/arrow_back:", type="tertiary", on_click=_back, args=(bench, sent)
        )


def _onward(device: Device) -> Markup:
    if device.record.lesson:
        return buttons(action("Play it", "go:play", class_="main"))
    return buttons(action("Send a note to the designer", "go:note", class_="main"), quiet("Play again", "go:play"))


def _heard(bench: Bench, act: str) -> None:
    stop_the_clock(bench)
    if act in ("go:play", "go:note"):
        _go(bench, act.removeprefix("go:"))
        st.rerun()


def _new_game(bench: Bench) -> None:
    seats = bench.design.params.seats
    if not (new := panel(bench, "new", "New game", "add")).open:
        return
    with new, st.container(gap="xsmall"):
        for people in range(1, seats + 1):
            who = "Just me" if people == 1 else f"{people} of us, passing this device"
            if st.button(f"{who}, and {counted(seats - people, 'bot')}" if people < seats else who, width="stretch"):
                bench.choose(PEOPLE, people)
                _go(bench, "play")
                close_panel(bench, "new")


def _bar(bench: Bench, go: Callable[[str], None], learning: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        title = literal(bench.design.title)
        st.button(title, icon=":material/arrow_back:", type="tertiary", key="way-back", on_click=go, args=("",))
        st.space("stretch")
        if learning:
            st.button("Skip to a game", size="small", on_click=go, args=("play",))
        else:
            _new_game(bench)
            st.button("Note", icon=":material/send:", size="small", on_click=go, args=("note",))


def _start(bench: Bench) -> None:
    """The lesson or the game that was asked for."""
    playing = bench.playing
    if bench.scene.section == "learn":
        with st.spinner("Choosing a good deal to learn from…"):
            start_lesson(bench)
            assert playing.room
            playing.room.wait(LESSON_SECONDS)
    else:
        _deal(bench)
    bench.update(section="table")


def _at_the_table(bench: Bench, view: TableView, learning: bool) -> None:
    with st.container(gap="xsmall", key="at-the-table"):
        _bar(bench, partial(_go, bench), learning)
        theirs = replace(view, styles=(*view.styles, HERE / "table.css"), onward=_onward)
        show_table(bench, theirs, heard=partial(_heard, bench))


def _front(bench: Bench) -> None:
    """It is drawn before anything is compiled, and again with what takes played games."""
    known: Played | None = st.session_state.get(bench.key("played"))
    found = known if known and known.design == bench.design else None
    with st.container(key="one-column"):
        front(bench, partial(_go, bench), found)
    keep(bench)
    with st.container(key="unseen"):
        ready = found or is_ready(bench.design.without_learners())
    if ready and not found:
        st.session_state[bench.key("played")] = played(bench.design)
        st.rerun()


def welcome_page(bench: Bench, view: TableView) -> None:
    design, playing = bench.design, bench.playing
    st.set_page_config(page_title=isolated(design.title), initial_sidebar_state="collapsed")
    st.html(_STYLE)
    if playing.room and playing.room.code:  # a live table of the receiver's own goes on without this page
        playing.room = playing.play = None
    with st.container():
        if bench.scene.section == "play" or (bench.scene.section == "learn" and is_ready(design.without_learners())):
            _start(bench)
        if playing.problem:
            st.warning(literal(playing.problem))
            playing.problem = ""
    record, section = playing.record, bench.scene.section
    if record and section == "table":
        _at_the_table(bench, view, record.lesson)
    elif record and section == "note" and not record.lesson:
        with st.container(key="one-column"):
            note_page(bench, record, partial(_go, bench))
    else:
        return _front(bench)
    return keep(bench)
