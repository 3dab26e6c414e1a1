"""The ways to put a game on the table: a new one, the lesson, Show me, or an earlier one."""

from functools import partial

import streamlit as st

from core import limits
from core.analysis.moments import find_moment
from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER, Moment, Voice
from core.engine.playing.match import Match
from core.formats.names import MAX_NAME
from core.formats.notebook import SavedGame
from core.formats.record import PERSON, GameRecord
from core.play.games import fitted, present
from core.play.lessons.deals import lesson_game
from core.play.room import Room
from core.play.state import A_BOT, HOST, NOBODY, Sitter
from core.words import counted, listed
from pages.ui.bench.bench import Bench
from pages.ui.table.table import TableView
from pages.ui.tabs.play.panels import close_panel, panel, start_button
from pages.ui.widgets.pieces import literal, when

EARLIER_AT_ONCE = 8


def _seat_row(room: Room, design: Design, seat: int, sitter: Sitter) -> tuple[Sitter, str]:
    """Who is chosen for a seat, and the kind of bot that it has."""
    bots, kind = design.game.bots, design.choices[seat].bot.name
    options: dict[int | str, str] = {HOST: "a person at this device" if room.code else PERSON}
    if room.code:
        options.update({each.number: f"{each.name} (guest)" for each in room.table.state.members[1:]})
        options[NOBODY] = "a free seat"
    options.update({bot.name: bot.name for bot in bots})
    first = list(options).index(kind if sitter.who == A_BOT else sitter.who if sitter.who in options else NOBODY)
    typed = sitter.name if sitter.who <= HOST and sitter.name != f"Bot {seat + 1}" else ""
    tip = "\n\n".join(f"**{bot.name}**: {literal(bot.description)}" for bot in bots)
    with st.container(horizontal=True, wrap=False):
        name = st.text_input(f"Seat {seat + 1}", typed, MAX_NAME, placeholder=f"Player {seat + 1}")
        who = st.selectbox(
            f"Who plays seat {seat + 1}", options, first, options.__getitem__, filter_mode=None, help=tip
        )
    return (Sitter(A_BOT, name), who) if isinstance(who, str) else (Sitter(who, name), kind)


def _new_game(bench: Bench, room: Room) -> None:
    design = bench.playing.next_design(bench.design)
    with st.form(bench.key("new-game"), border=False, width=380):
        rows = [_seat_row(room, design, *each) for each in enumerate(fitted(room.table, design.params.seats))]
        tip = "The same seed deals the same cards."
        seed = None if room.code else st.number_input("Seed", 0, limits.MAX_SEED, room.next_seed, help=tip)
        if st.form_submit_button("Deal", type="primary"):
            tuned = {bot.partition(":")[0]: bot for bot in bench.design.bots}  # with the sidebar's options
            bots = tuple(tuned.get(kind, kind) for _, kind in rows)
            bench.playing.deal(design if bots == design.bots else design.seated(bots), [row[0] for row in rows], seed)
            close_panel(bench, "new")


def start_lesson(bench: Bench) -> None:
    bench.playing.look_for(bench.design, "Choosing a deal to learn from", partial(lesson_game, bench.design), present)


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


def other_starts(bench: Bench, view: TableView) -> None:
    start_button(bench, "Lesson", "school", start_lesson)
    if bench.game.moments and (show := panel(bench, "show", "Show me", "search")).open:
        show.caption("Find a deal in which this happens, under your settings.")
        for moment in bench.game.moments:
            show.button(moment.label, on_click=_show, args=(bench, moment), width="stretch")
    view.extra_controls(bench)
    if (earlier := panel(bench, "earlier", "Earlier games", "history")).open:
        with earlier, st.container(width=380, gap="xsmall"):
            _earlier_games(bench)
