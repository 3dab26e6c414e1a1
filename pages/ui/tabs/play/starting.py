"""The ways to put a game on the table: a new one, the lesson, Show me, or an earlier one."""

from typing import Any

import streamlit as st

from core import limits
from core.analysis.moments import find_moment
from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER, Moment
from core.engine.playing.match import Match
from core.engine.running.runner import seconds_to_prepare
from core.errors import InputError
from core.formats.notebook import SavedGame
from core.formats.record import MAX_NAME, PERSON, GameRecord
from core.play.jobs import Job
from core.words import counted, listed
from pages.ui.bench.bench import Bench
from pages.ui.table.table import TableView
from pages.ui.widgets.pieces import literal, when

EARLIER_AT_ONCE = 8


def usual_record(bench: Bench) -> GameRecord:
    """A new game under the current rules, with the people, bots and names of the last."""
    last, params = bench.playing.play and bench.playing.play.record, bench.design.params
    if last and not last.lesson and last.people:
        people = frozenset(
            seat for seat in range(params.seats) if seat in last.people or len(last.people) == len(last.design.bots) > 1
        )
        return GameRecord(last.design.with_params(params), people, last.seed, names=last.names[: params.seats])
    people = frozenset([0] if bench.game.secrets else range(params.seats))
    return GameRecord(Design.seating(bench.game, params), people, bench.scene.seed)


def begin(bench: Bench, record: GameRecord) -> None:
    try:
        seconds_to_prepare([record.design])  # a bot that cannot play this design says so before the table is cleared
        device = bench.playing.start(record)
        if not bench.game.opens_with_talk:
            device.let_bots_play()
    except InputError as error:
        bench.playing.play_problem = str(error)


def _new_game(bench: Bench) -> None:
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
            begin(bench, GameRecord(record.design.seated(bots), people, seed, names=tuple(names)))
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
    bench.playing.start(GameRecord(design, people, script=lesson.script, openings=openings, lesson=True))


def _show(bench: Bench, moment: Moment) -> None:
    """Asking again finds the next such deal."""
    design, seed, first = bench.design, bench.scene.seed, bench.playing.next_deals.get(moment.label, 0)

    def show(found: tuple[Match, int]) -> None:
        match, before = found
        bench.playing.next_deals[moment.label] = match.index + 1
        bench.playing.start(GameRecord.of(match), before, TEACHER).message = f"{moment.label} comes with the next move."

    assert bench.playing.play
    bench.closing = "show"
    bench.playing.play.job = Job(
        "Looking for a deal", lambda work: find_moment(design, moment, seed, first, work), show
    )


def _in_words(record: GameRecord) -> str:
    people = [record.player_names[seat] for seat in sorted(record.people)]
    bots = len(record.design.bots) - len(people)
    who = "The lesson" if record.lesson else listed(people + [counted(bots, "bot")] * bool(bots))
    changes = record.design.changes_in_words() * (not record.lesson)
    rules = counted(len(changes), "changed rule") if len(changes) > 1 else listed(changes)
    story = next(iter(record.openings.values()), "")[:60]
    return " · ".join(filter(None, [who, counted(len(record.moves), "move"), rules, story]))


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
            st.markdown(f"{literal(_in_words(saved.record))}  \n:small[:gray[{when(saved.entry.at)}]]", width="stretch")
            st.button("Open", key=f"reopen-{saved.entry.id}", size="small", on_click=_reopen, args=(bench, saved))
    if len(games) > shown:
        more = {key: shown + 3 * EARLIER_AT_ONCE}
        st.button(f"Older games ({len(games) - shown})", size="small", on_click=st.session_state.update, args=(more,))


def new_game_button(bench: Bench) -> None:
    if (new := panel(bench, "new", "New game", "add")).open:
        with new:
            _new_game(bench)


def other_starts(bench: Bench, table: TableView) -> None:
    if bench.game.lesson:
        st.button("Lesson", icon=":material/school:", size="small", on_click=_start_lesson, args=(bench,))
    if bench.game.moments and (show := panel(bench, "show", "Show me", "search")).open:
        show.caption("Find a deal in which this happens, under your settings.")
        for moment in bench.game.moments:
            show.button(moment.label, on_click=_show, args=(bench, moment), width="stretch")
    table.extra_controls(bench)
    if (earlier := panel(bench, "earlier", "Earlier games", "history")).open:
        with earlier, st.container(width=380, gap="xsmall"):
            _earlier_games(bench)
