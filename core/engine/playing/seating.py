"""A design made ready for the compiled loops: its rules as a record, and its bots in their seats."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from core.engine.clauses.records import Fired, Modified
from core.engine.contract.design import Design
from core.engine.contract.events import Journal
from core.engine.contract.game import Game
from core.engine.contract.state import SLIP, Rules, State
from core.engine.machine.cardsets import set_of
from core.engine.machine.compiled import Rows, address_to_call
from core.engine.machine.records import address
from core.engine.machine.words import kind_of
from core.engine.playing import loops
from core.engine.playing.fitting import FITS, Fit, fits_of, fitted
from core.engine.playing.habits import Conduct, Watch, watch_games
from core.engine.playing.loops import Seats
from core.engine.playing.roster import Roster, rules_at_once, weighted, with_machine_code
from core.engine.playing.roster import rules_for as rules_for
from core.engine.playing.search import Lineup, play_outs
from core.engine.sharing.memory import Need
from core.engine.sharing.pool import watching


def needs_of(designs: Sequence[Design]) -> list[Need]:
    """The tables that these designs' bots play from. Refuses a design that a bot cannot handle."""
    wanted = {(choice.bot.preparation, design.params) for design in designs for choice in design.choices}
    return [preparation(params) for preparation, params in wanted if preparation]


def cast_of(design: Design, seed: int, index: int) -> list[str]:
    key = loops.stream(seed, index, loops.CAST)
    return [
        list(choice.bot.mix)[loops.drawn(weighted(choice.bot), key, seat)] if choice.bot.mix else choice.spelled()
        for seat, choice in enumerate(design.choices)
    ]


class Seating:
    """Bots take notes as they play, so each thread needs a seating of its own. Its long loops run in the pool.

    Cheap bots can play a few games `at_once`, without waiting for the compiler. `rules` are a match's own.
    """

    def __init__(self, design: Design, at_once: bool = False, rules: Rules | None = None) -> None:
        game, params, choices = design.game, design.params, design.choices
        self.design, self._waits = design, not (at_once and all(choice.bot.cheap for choice in choices))
        rules = rules_at_once(game, params) if rules is None else rules
        self.rules = Rules.within(with_machine_code(game, params, rules) if self._waits else rules)
        self._roster, self.seats = Roster(game, params, self._waits), Seats.new()
        self._signal, self.lineup = self._roster.signal, self._roster.lineup
        self.holds_tables = any(choice.bot.preparation for choice in choices)
        self._searches = any(choice.bot.searches for choice in choices)
        self._learner = next((choice for choice in choices if choice.bot.learns), None)
        self._seated_fits: dict[int, Fit] = {}
        self._roster.fill(self.seats, choices)

    def _seat_fits(self, seed: int, games: range) -> None:
        """Those that play these games. Any that nobody has made yet is made now."""
        if not self._learner:
            return
        mix = self._roster.mix(self._learner)
        mix.fits = FITS
        for fit in fits_of(self.design, seed, games):
            if self._seated_fits.get(fit.number) != fit:
                mix.players[fit.number].decide = mix.players[0].decide
                mix.players[fit.number].prepared = address(self._roster.mind(fitted(fit)))
                self._seated_fits[fit.number] = fit

    def lineup_of_learners(self) -> Lineup:
        """For look-ahead in which one fit plays every seat."""
        assert self._learner
        self._seat_fits(0, range(1))
        lineup = self._roster.lineup((), self._learner.bot.name)
        lineup.style_count, lineup.styles[0] = 1, self._roster.mix(self._learner).players[0]
        return lineup

    def bot_move(self, state: State, seed: int, index: int) -> int:
        self._seat_fits(seed, range(index, index + 1))
        arguments = self.rules, State.within(state), self.seats, seed, index
        move = watching(self._signal, loops.bot_move, *arguments) if self._searches else loops.bot_move(*arguments)
        return move % SLIP

    def _blank_rows(self, games: int) -> Rows:
        return np.empty((games, self.rules.result_size // 4), np.int32)

    def play(self, seed: int, start: int, stop: int) -> Rows:
        """One row for each game from `start` up to `stop`."""
        self._seat_fits(seed, range(start, stop))
        rows = self._blank_rows(stop - start)
        play_games = partial(watching, self._signal, loops.play_games) if self._waits else loops.play_games
        play_games(self.rules, self.seats, seed, start, rows)
        return rows

    def imagine(self, state: State, lineup: Lineup, move: int, style: int, key: int, games: int) -> Rows:
        """One row for each imagined way that the game could go on after a move."""
        rows = self._blank_rows(games)
        watching(self._signal, play_outs, self.rules, State.within(state), lineup, move, style, key, rows)
        return rows

    def watch(self, seed: int, games: range, seat: int, clauses: Sequence[int]) -> Any:
        """The seat's Conduct in each of these games. `clauses` are the rows whose firings are counted."""
        assert self.design.game.learning
        self._seat_fits(seed, games)
        watch, rows = Watch.new(), np.zeros((len(games), Conduct.layout.itemsize // 4), np.int32)
        watch.seat, watch.clauses, watch.kinds = seat, set_of(clauses), [kind_of(Fired), kind_of(Modified)]
        watch.observe = address_to_call(self.design.game.learning.observe)
        watching(self._signal, watch_games, self.rules, self.seats, watch, seed, np.array(games, np.int64), rows)
        return rows.view(Conduct.layout)[:, 0]

    def find_event(self, kind: int, seed: int, start: int, stop: int) -> tuple[int, int] | None:
        """The first of these games with such an event, and the number of moves made before it."""
        self._seat_fits(seed, range(start, stop))
        found = np.zeros(2, np.int64)
        arguments = self.rules, self.seats, seed, start, stop, kind, Journal.new(), found
        return (int(found[0]), int(found[1])) if watching(self._signal, loops.find_event, *arguments) else None


def named_rows(game: Game, rows: Rows) -> Any:
    """The same rows, with the fields of the game's Result as attributes."""
    return rows.view(game.result.layout)[:, 0].view(np.recarray)
