"""The ways to put a game on the table: a new one, the lesson, Show me, or an earlier one."""

from functools import partial
from typing import Any

import streamlit as st

from core import limits
from core.analysis.moments import find_moment
from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER, Lesson, Moment, Voice
from core.engine.playing.match import Match
from core.formats.names import MAX_NAME
from core.formats.notebook import SavedGame
from core.formats.record import PERSON, GameRecord
from core.play.games import fitted, present, teach
from core.play.room import Room
from core.play.state import A_BOT, HOST, NOBODY, Sitter
from core.words import counted, listed
from pages.ui.bench.bench import Bench
from pages.ui.table.table import TableView
from pages.ui.widgets.pieces import literal, when

EARLIER_AT_ONCE = 8


def _new_game(bench: Bench, room: Room) -> None:
    design, live = bench.playing.next_design(bench.design), bool(room.code)
    options: dict[int | str, str] = {HOST: "a person at this device" if live else PERSON}
    if live:
        options.update({each.number: f"{each.name} (guest)" for each in room.table.state.members[1:]})
        options[NOBODY] = "a free seat"
    options |= {bot.name: bot.name for bot in bench.game.bots}
    described = "\n\n".join(f"**{bot.name}**: {literal(bot.description)}" for bot in bench.game.bots)
    with st.form(bench.key("new-game"), border=False, width=380):
        chosen, names = [], []
        for seat, (sitter, bot) in enumerate(zip(fitted(room.table, len(design.bots)), design.choices, strict=True)):
            with st.container(horizontal=True, wrap=False):
                name, usual = (
                    sitter.name if sitter.who <= HOST else "",
                    bot.bot.name if sitter.who == A_BOT else sitter.who,
                )
                names.append(st.text_input(f"Seat {seat + 1}", name, MAX_NAME, placeholder=f"Player {seat + 1}"))
                label, first = f"Who plays seat {seat + 1}", list(options).index(usual if usual in options else NOBODY)
                chosen.append(
                    st.selectbox(label, options, first, options.__getitem__, filter_mode=None, help=described)
                )
        tip = "The same seed deals the same cards."
        seed = None if live else st.number_input("Seed", 0, limits.MAX_SEED, room.next_seed, help=tip)
        if st.form_submit_button("Deal", type="primary"):
            tuned = {bot.partition(":")[0]: bot for bot in bench.design.bots}  # with the sidebar's options
            bots = [
                tuned.get(who, who) if isinstance(who, str) else bot
                for who, bot in zip(chosen, design.bots, strict=True)
            ]
            sitters = [
                Sitter(A_BOT if isinstance(who, str) else who, name) for who, name in zip(chosen, names, strict=True)
            ]
            bench.playing.deal(design.seated(bots), sitters, seed)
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


def _start_lesson(bench: Bench, lesson: Lesson) -> None:
    with bench.playing.changing(bench.design) as room:
        teach(room, Design.of(bench.game, lesson.changes), lesson)


def _show(bench: Bench, moment: Moment) -> None:
    """Asking again finds the next such deal."""
    next_deals = bench.playing.next_deals

    def show(room: Room, found: tuple[Match, int]) -> None:
        match, before = found
        next_deals[moment.label] = match.index + 1
        present(room, GameRecord.of(match), before, TEACHER, f"{moment.label} comes with the next move.")

    bench.closing = "show"
    find = partial(find_moment, bench.design, moment, bench.scene.seed, next_deals.get(moment.label, 0))
    bench.playing.look_for(bench.design, "Looking for a deal", find, show)


def _in_words(saved: SavedGame) -> str:
    """How it ended or where it stands, and below that who played, which deal it was, and when."""
    record, match = saved.record, saved.record.match()
    lines = [
        line for step in range(len(match.events)) for line in match.lines(step, Voice(record.player_names, ONLOOKER))
    ]
    latest = next((line for line in reversed(lines) if line.major), lines[-1]).text if lines else ""
    story = next(iter(record.openings.values()), "")[:60]
    people = [record.player_names[seat] for seat in sorted(record.people)]
    bots = len(record.design.bots) - len(people)
    changes = [] if record.lesson else record.design.changes_in_words()
    facts = [
        "The lesson" if record.lesson else listed([*people, counted(bots, "bot")] if bots else people),
        counted(len(record.moves), "move"),
        counted(len(changes), "changed rule") if len(changes) > 1 else listed(changes),
        "" if record.lesson or record.index else f"seed {record.seed}",
        when(saved.entry.at),
    ]
    title = " · ".join(filter(None, [story, latest if match.over else f"Unfinished. {latest}"]))
    return f"{literal(title)}  \n:small[:gray[{literal(' · '.join(filter(None, facts)))}]]"


def _reopen(bench: Bench, saved: SavedGame) -> None:
    bench.closing = "earlier"
    bench.playing.reopen(saved)
    bench.update(tab="play")


def _earlier_games(bench: Bench) -> None:
    games, key = bench.playing.earlier_games(), bench.key("earlier-shown")
    shown = st.session_state.get(key, EARLIER_AT_ONCE)
    st.caption(
        "Every game that you played here is kept in this browser, and so is any line of play that you went back on."
    )
    for saved in games[:shown]:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(_in_words(saved), width="stretch")
            st.button("Open", key=f"reopen-{saved.entry.id}", size="small", on_click=_reopen, args=(bench, saved))
    if len(games) > shown:
        more = {key: shown + 3 * EARLIER_AT_ONCE}
        st.button(f"Older games ({len(games) - shown})", size="small", on_click=st.session_state.update, args=(more,))


def new_game_button(bench: Bench) -> None:
    if (new := panel(bench, "new", "New game", "add")).open and bench.playing.room:
        with new:
            _new_game(bench, bench.playing.room)


def other_starts(bench: Bench, table: TableView) -> None:
    if lesson := bench.game.lesson:
        st.button("Lesson", icon=":material/school:", size="small", on_click=_start_lesson, args=(bench, lesson))
    if bench.game.moments and (show := panel(bench, "show", "Show me", "search")).open:
        show.caption("Find a deal in which this happens, under your settings.")
        for moment in bench.game.moments:
            show.button(moment.label, on_click=_show, args=(bench, moment), width="stretch")
    table.extra_controls(bench)
    if (earlier := panel(bench, "earlier", "Earlier games", "history")).open:
        with earlier, st.container(width=380, gap="xsmall"):
            _earlier_games(bench)
