"""The host's part of the Play tab: Invite, the live table in place of their own, and what goes into their notebook."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import streamlit as st

from core import limits
from core.analysis.playtests.noted import MAX_MINUTES, MAX_NOTES, Playtest, playtest_of
from core.engine.running.runner import seconds_to_prepare
from core.errors import InputError
from core.formats.record import GameRecord, record_from_json
from core.play.device import Device
from core.play.live.hall import NoSuchTable
from core.play.live.host import Host
from core.play.live.room import Room
from core.play.live.state import BEST_RATING, Sitting
from core.words import listed, sentences
from pages.ui.bench.bench import Bench
from pages.ui.bench.keeper import autosave
from pages.ui.table.live.line import hall
from pages.ui.table.live.routes import HERE, SCRIPTS, STYLES
from pages.ui.tabs.play.starting import close_panel, panel
from pages.ui.widgets.elements import component
from pages.ui.widgets.pieces import literal

_mount = component(HERE / "host.js", *SCRIPTS, *STYLES)


@dataclass
class Hosting:
    """The token is kept by keeper.js, and never in the history, which goes into files that people send."""

    room: Room
    token: str
    known: Device | None  # the host's own game, when it was last offered to the table

    def do(self, act: Callable[[Host], Any]) -> None:
        with self.room.changing() as table:
            act(Host(table, self.token))


def live_playtest(sitting: Sitting, record: GameRecord) -> Playtest | None:
    if sitting.prepared or not (sitting.began and sitting.ended and record.people):
        return None
    ratings = sitting.ratings.values()
    marks = [each.fun for each in ratings if each.fun]
    said = [
        f"{each.name}{f' ({each.fun} of {BEST_RATING})' * bool(each.fun)}: {each.line}".rstrip(": ") for each in ratings
    ]
    players = listed(record.player_names[seat] for seat in sorted(record.people))
    noted = {
        "date": datetime.fromtimestamp(sitting.ended).date().isoformat(),
        "minutes": min(max(1, round((sitting.ended - sitting.began) / 60)), MAX_MINUTES),
        "fun": int(statistics.mean(marks) + 0.5) if marks else None,
        "notes": "\n".join([f"Played live by {players}.", *said])[:MAX_NOTES],
    }
    return playtest_of(record.match(), record.people).model_copy(update=noted)


def _collect(bench: Bench, hosting: Hosting) -> None:
    """Doing this again adds only what is new, such as a late rating."""
    with hosting.room.lock:
        sittings = [each.model_copy(deep=True) for each in Host(hosting.room.table, hosting.token).sittings()]
    for sitting in sittings:
        record = record_from_json(sitting.record, bench.game)
        bench.notebook.note_game(sitting.id, record, len(record.moves), None)
        if playtest := live_playtest(sitting, record):
            bench.notebook.note_playtest(sitting.id, playtest, record.design)


def _take_up(bench: Bench, code: str, token: str) -> None:
    """Host this table, unless it is closed or gone. Either way, the notebook gets what was played at it."""
    bench.playing.hosting = None
    try:
        hosting = Hosting(hall().find(code, token), token, bench.playing.play)
        _collect(bench, hosting)
        if not hosting.room.table.state.closed:
            bench.playing.hosting = hosting
    except NoSuchTable:
        bench.playing.play_problem = (
            "Your live table is gone. It was idle for too long, or the server lost it in a restart. "
            "Invite opens a new one."
        )
    except InputError as error:
        bench.playing.play_problem = str(error)
        return  # the table may yet be there
    bench.playing.hosted, bench.playing.unhosted = "", "" if bench.playing.hosting else code


def _trying(bench: Bench, act: Callable[[], None]) -> None:
    try:
        seconds_to_prepare([bench.design])  # a bot that cannot play this design says so now
        act()
    except InputError as error:
        bench.playing.play_problem = str(error)


def _invite(bench: Bench) -> None:
    if not bench.playing.hosting:  # a double click opens one table
        _trying(bench, lambda: _take_up(bench, *hall().open(bench.design)))


def _rematch(bench: Bench, hosting: Hosting) -> None:
    _trying(bench, lambda: hosting.do(lambda host: host.rematch(bench.design)))


def _use_new_rules(bench: Bench, hosting: Hosting) -> None:
    if not hosting.room.table.started:  # the button outlasts the deal, since Streamlit hears nothing of that
        _rematch(bench, hosting)


def invite_button(bench: Bench) -> None:
    if limits.live_tables_on():
        st.button(
            "Invite",
            icon=":material/group_add:",
            size="small",
            help="Open a live table under these rules, for friends or a class on their own devices.",
            on_click=_invite,
            args=(bench,),
        )


def _present(bench: Bench, hosting: Hosting) -> None:
    own = hosting.known = bench.playing.play
    assert own
    _trying(bench, lambda: hosting.do(lambda host: host.present(own.record, own.position, own.viewer, own.message)))


def host_buttons(bench: Bench, hosting: Hosting) -> None:
    table = hosting.room.table
    ends = "This ends the game that is being played. It is kept among your earlier games."
    if (rematch := panel(bench, "rematch", "Rematch", "replay")).open:
        with rematch, st.container(width=340):
            changes = bench.design.changes_in_words(table.shared.record.design.params)
            rules = f"under your changed rules: {sentences(changes)}" if changes else "under the same rules"
            st.markdown(literal(f"A new deal, {rules}."))
            st.caption(ends if table.guests_are_playing else "Change the rules in the settings first, if you like.")
            if st.button("Deal the rematch", type="primary"):
                _rematch(bench, hosting)
                close_panel(bench, "rematch")
            if bench.playing.play and bench.playing.play.begun and st.button("Show my own game instead"):
                _present(bench, hosting)
                close_panel(bench, "rematch")
    if (closing := panel(bench, "close", "Close table", "logout")).open:
        with closing, st.container(width=300):
            st.caption(f"Everyone leaves, and the code stops working. {ends * table.guests_are_playing}")
            if st.button("Close it for everyone", type="primary"):
                hosting.do(Host.close)
                _take_up(bench, hosting.room.code, hosting.token)
                close_panel(bench, "close")


def offer_own_game(bench: Bench, hosting: Hosting) -> None:
    """A game that the host starts, such as a lesson, goes on the table. It asks first if that would end the guests'."""
    if bench.playing.play is hosting.known or not (bench.playing.play and bench.playing.play.begun):
        return
    if not hosting.room.table.guests_are_playing:
        _present(bench, hosting)
        return
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown("Your guests are in the middle of a game. Showing yours would end it.", width="stretch")
        st.button("Show mine", on_click=_present, args=(bench, hosting))
        st.button("Let them play on", on_click=setattr, args=(hosting, "known", bench.playing.play))


@st.fragment
def live_table(bench: Bench, hosting: Hosting) -> None:
    code, table = hosting.room.code, hosting.room.table
    with st.container():
        changes = table.shared.record.design.changes_in_words(bench.design.params)
        if changes and not table.state.sitting.prepared:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                said = f"The live table keeps its own rules until a rematch: {sentences(changes)}."
                st.caption(literal(said), width="content")
                if not table.started:
                    st.button("Use the new rules", size="small", on_click=_use_new_rules, args=(bench, hosting))
    if _mount(key=f"live-{code}", data={"code": code, "token": hosting.token}, on_changed_change=lambda: None).changed:
        _take_up(bench, code, hosting.token)
        if bench.playing.hosting:
            bench.playing.hosting = hosting
        else:
            st.rerun()
    autosave(bench, "autosave-play")


def resume_hosting(bench: Bench) -> None:
    """Take up the table of an earlier session or of another tab, before anything is drawn in its place."""
    if bench.playing.hosted and limits.live_tables_on():
        code, _, token = bench.playing.hosted.partition(" ")
        _take_up(bench, code, token)


def fetch_live_games(bench: Bench) -> None:
    """For the Notebook. Guests may finish and rate a game while the host is away from Play."""
    if bench.playing.hosting:
        _collect(bench, bench.playing.hosting)
    resume_hosting(bench)
