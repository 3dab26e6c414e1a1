"""What a designer has typed, and the rules that come of it.

The browser owns the text, and stores each keystroke (typing.js). The bench's design has the last text that worked. When
something else changes that, such as Undo or a version, the browser is sent an order to take the new text.
"""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from pydantic import BaseModel, ValidationError

from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.record import GameRecord
from core.language.game import game_from
from core.language.mistakes import Mistake
from core.play.state import A_BOT, HOST, Sitter
from pages.ui.bench.bench import Bench
from pages.ui.games.own.shelf import STORAGE
from pages.ui.widgets.elements import component

BLANK = '"""Your game"""\n\nplayers = 1\n\n\ndef play():\n    win(everybody[0])\n'  # until a text has worked
STEP_SECONDS = 60  # of typing, which Undo takes back as one change
_mount = component(Path(__file__).with_name("typing.js"), *STORAGE)


class _Typed(BaseModel):
    """A page as the browser stores it, or sends it."""

    text: str
    order: str = ""  # the last that the browser has obeyed


@dataclass
class Writing:
    bench: Bench
    typed: str | None = None  # None if this browser does not have the game
    mistake: Mistake | None = None
    working: str = ""  # the design's text, when it was last looked at
    order: str = ""
    replaced: str = ""  # the text that the order replaces. The history has it, so the browser need not keep it
    step: tuple[Design, float] | None = None  # the design that typing last made, and when its step of Undo began

    @property
    def has_rules(self) -> bool:
        return self.bench.game.text != BLANK

    def take(self, text: str) -> None:
        bench, began = self.bench, time.time()
        self.typed, self.mistake = text, None
        try:
            design = bench.design.rewritten(text)
        except InputError as error:
            self.mistake = error if isinstance(error, Mistake) else Mistake(1, str(error))
            return
        if design.game.text == bench.game.text:
            return
        goes_on = self.step is not None and self.step[0] == bench.design and began < self.step[1] + STEP_SECONDS
        had_rules = self.has_rules
        bench.adopt(design, step=had_rules and not goes_on)
        self.working, self.step = design.game.text, (design, self.step[1] if self.step and goes_on else began)
        if not had_rules:
            self.step = None
            _first_deal(bench)
        elif bench.scene.tab == "write":
            _carry_over(bench)

    def catch_up(self) -> None:
        """With whatever else has changed the design. A link's text is not the visitor's until they say so."""
        text = self.bench.game.text
        if self.bench.from_link:
            self.typed, self.working = text, ""
        elif text != self.working:
            self.order, self.replaced = secrets.token_hex(4), self.working
            self.typed, self.working, self.mistake, self.step = text, text, None, None


def blank_game(name: str) -> Game:
    return game_from(BLANK, name)


def _learners_come_next(bench: Bench, wanted: Design) -> None:
    """Quick bots play beside the editor, since a learner would have to practise after every edit before it replied."""
    assert bench.playing.room
    bench.playing.followed, bench.playing.room.next_design = bench.design, wanted


def _first_deal(bench: Bench) -> None:
    """The designer has the first seat, and bots have the rest."""
    sitters = [Sitter(HOST), *[Sitter(A_BOT)] * (bench.design.params.seats - 1)]
    bench.playing.deal(bench.design.without_learners(), sitters, bench.scene.seed)
    _learners_come_next(bench, bench.design)
    bench.worked = 0


def _same_moves(old: GameRecord, count: int, design: Design) -> list[int]:
    """Its first moves, for as long as the same players can make them under the new rules, and the game goes on."""
    before, after, moves = old.match(0), Match(design, old.seed, old.index), []
    for move in old.moves[:count]:
        offered = {after.name_move(each, old.player_names): each for each in after.legal()} if not after.over else {}
        same = offered.get(before.name_move(move, old.player_names))
        if same is None or after.actor != before.actor:
            break
        before.play(move)
        after.play(same)
        moves.append(same)
    return [] if after.over else moves


def _carry_over(bench: Bench) -> None:
    """The game beside the editor goes on under the new rules. One with guests keeps its own."""
    playing = bench.playing
    if not (playing.room and playing.play) or playing.room.code:
        return
    old, viewer = playing.play.record, playing.play.table.state.host_view
    wanted = playing.next_design(bench.design)
    design = wanted.without_learners()
    if design.params.seats != old.design.params.seats or not old.moves:
        playing.deal(design, seed=old.seed)
    else:
        moves = tuple(_same_moves(old, playing.play.position, design))
        playing.start(
            GameRecord(design, old.people, old.seed, old.index, moves=moves, names=old.names), len(moves), viewer
        )
    _learners_come_next(bench, wanted)


def writing_at(bench: Bench) -> Writing:
    """The page calls this as soon as it has its bench."""
    key = bench.key("writing")
    writing: Writing | None = st.session_state.get(key)
    if not writing or writing.bench is not bench:
        writing = Writing(bench, working=bench.game.text)
        if not (writing.has_rules or bench.arrival.tab):
            bench.update(tab="write")
        with suppress(ValidationError):
            if not bench.from_link:
                writing.take(_Typed.model_validate_json(bench.arrival.page).text)
        if writing.typed is None and writing.has_rules:  # the desk has a text that the browser has not stored
            writing.working = ""
        st.session_state[key] = writing
    writing.catch_up()
    return writing


def keep_typing(writing: Writing) -> None:
    """On every tab, so that typing in another window arrives here too."""
    key = f"autosave-typing-{writing.bench.game.name}"

    def heard() -> None:
        writing.catch_up()
        sent = _Typed.model_validate(st.session_state[key].typed)
        if sent.order == writing.order and not writing.bench.from_link:
            writing.take(sent.text)

    if not writing.bench.from_link:
        data = {"game": writing.bench.game.name, "typed": writing.typed, "order": writing.order}
        _mount(key=key, data=data | {"replaced": writing.replaced}, on_typed_change=heard)
