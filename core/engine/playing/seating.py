"""A design made ready for the compiled loops: its rules as a record, and its bots in their seats."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from core.engine.clauses.firing import clause_functions, idle_functions
from core.engine.clauses.house import HouseParams
from core.engine.contract.bots import Bot, Choice, choose_bot, members
from core.engine.contract.design import Design
from core.engine.contract.events import Journal
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.contract.state import MAX_RECORD, Notebook, Player, Rules, State
from core.engine.machine.compiled import Rows, address_to_call
from core.engine.machine.records import address
from core.engine.machine.signals import Signal
from core.engine.playing import loops
from core.engine.playing.loops import Mix, Room, Seats
from core.engine.playing.search import Lineup, play_outs
from core.engine.sharing.memory import Need, obtain
from core.engine.sharing.pool import watching

_BLANK = Room.new()


def called_by_address(game: Game, params: Params | None = None) -> dict[str, Callable[..., Any]]:
    """A game's functions, by the fields of its Rules that hold their addresses. With settings, those that they need."""
    verbs = {verb: getattr(game, verb) for verb in ("setup", "legal", "redeal", "tally")}
    verbs["advance"] = loops.advancing(game.apply)
    unused = idle_functions(params) if isinstance(params, HouseParams) else ()
    return verbs | {field: each for field, each in clause_functions(game.state).items() if field not in unused}


@lru_cache(maxsize=128)
def rules_for(game: Game, params: Params) -> Rules:
    """The game's own Rules record. It is shared, so nothing may change it."""
    rules = game.build_rules(params)
    rules.players, rules.blank = params.seats, address(_BLANK)
    rules.state_size, rules.result_size = game.state.layout.itemsize, game.result.layout.itemsize
    if max(rules.state_size, rules.result_size) > MAX_RECORD:
        raise TypeError(f"{game.title}'s state and result must each fit in {MAX_RECORD} bytes")
    for field, function in called_by_address(game, params).items():
        setattr(rules, field, address_to_call(function))
    return rules


def needs_of(designs: Sequence[Design]) -> list[Need]:
    """The tables that these designs' bots play from. Refuses a design that a bot cannot handle."""
    wanted = {(choice.bot.preparation, design.params) for design in designs for choice in design.choices}
    return [preparation(params) for preparation, params in wanted if preparation]


def _weighted(bot: Bot) -> Mix:
    mix, up_to = Mix.new(), list(accumulate(bot.mix.values()))
    mix.up_to[: len(up_to)], mix.total = up_to, up_to[-1]
    return mix


def cast_of(design: Design, seed: int, index: int) -> list[str]:
    key = loops.stream(seed, index, loops.CAST)
    return [
        list(choice.bot.mix)[loops.drawn(_weighted(choice.bot), key, seat)] if choice.bot.mix else choice.spelled()
        for seat, choice in enumerate(design.choices)
    ]


class Seating:
    """Bots take notes as they play, so each thread needs a seating of its own. Its long loops run in the pool."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.rules = Rules.within(rules_for(design.game, design.params))
        self._in_use: list[object] = []  # compiled code holds their addresses
        self._notebooks: dict[object, Notebook] = defaultdict(Notebook.new)
        self._mixes: dict[str, Mix] = {}
        self._signal, self.seats, choices = Signal.new(), Seats.new(), design.choices
        self.holds_tables = any(choice.bot.preparation for choice in choices)
        self._searches = any(choice.bot.searches for choice in choices)
        self._fill(self.seats, choices)

    def _fill(self, seats: Seats, choices: Sequence[Choice]) -> None:
        seats.signal = address(self._signal)
        for seat, choice in enumerate(choices):
            if choice.bot.mix:
                seats.mixes[seat] = address(self._mix(choice))
            else:
                self._seat(seats.players[seat], choice)

    def _mix(self, choice: Choice) -> Mix:
        if choice.bot.name not in self._mixes:
            mix = self._mixes[choice.bot.name] = _weighted(choice.bot)
            for place, member in enumerate(members(self.design.game.bots, choice)):
                self._seat(mix.players[place], member)
        return self._mixes[choice.bot.name]

    def _seat(self, player: Player, choice: Choice) -> None:
        assert choice.bot.choose
        player.decide, player.variant = address_to_call(choice.bot.choose), choice.bot.variant
        player.notes = address(self._notebooks[choice.bot.choose])
        player.options[: len(choice.values)] = choice.values
        if choice.bot.searches and (thinking := self.design.game.thinking):
            player.prepared = address(self.lineup(thinking.styles))
        elif choice.bot.preparation:
            prepared = obtain([choice.bot.preparation(self.design.params)], "Solving this design")[0]
            self._in_use.append(prepared)
            player.prepared = address(prepared.record)

    def lineup(self, styles: Sequence[str]) -> Lineup:
        """Bots for look-ahead: the game's `Thinking.rival` in the other seats, and `styles` to try in one's own."""
        game, lineup = self.design.game, Lineup.new()
        assert game.thinking
        lineup.style_count, lineup.point_worth = len(styles), game.thinking.point_worth
        for place, style in enumerate(styles):
            self._seat(lineup.styles[place], choose_bot(game.bots, style))
        self._fill(lineup.rivals, [choose_bot(game.bots, game.thinking.rival)] * self.design.params.seats)
        self._in_use.append(lineup)
        return lineup

    def bot_move(self, state: State, seed: int, index: int) -> int:
        arguments = self.rules, State.within(state), self.seats, seed, index
        return watching(self._signal, loops.bot_move, *arguments) if self._searches else loops.bot_move(*arguments)

    def _blank_rows(self, games: int) -> Rows:
        return np.empty((games, self.rules.result_size // 4), np.int32)

    def play(self, seed: int, start: int, stop: int) -> Rows:
        """One row for each game from `start` up to `stop`."""
        rows = self._blank_rows(stop - start)
        watching(self._signal, loops.play_games, self.rules, self.seats, seed, start, rows)
        return rows

    def imagine(self, state: State, lineup: Lineup, move: int, style: int, key: int, games: int) -> Rows:
        """One row for each imagined way that the game could go on after a move."""
        rows = self._blank_rows(games)
        watching(self._signal, play_outs, self.rules, State.within(state), lineup, move, style, key, rows)
        return rows

    def find_event(self, kind: int, seed: int, start: int, stop: int) -> tuple[int, int] | None:
        """The first of these games with such an event, and the number of moves made before it."""
        found = np.zeros(2, np.int64)
        arguments = self.rules, self.seats, seed, start, stop, kind, Journal.new(), found
        return (int(found[0]), int(found[1])) if watching(self._signal, loops.find_event, *arguments) else None


def named_rows(game: Game, rows: Rows) -> Any:
    """The same rows, with the fields of the game's Result as attributes."""
    return rows.view(game.result.layout)[:, 0].view(np.recarray)
