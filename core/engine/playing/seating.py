"""A design made ready for the compiled loops: its rules as a record, and its bots in their seats."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from core.engine.contract.bots import Choice, choose_bot
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.contract.state import MAX_RECORD, Notebook, Player, Rules
from core.engine.machine.compiled import Rows, entry_point
from core.engine.machine.records import address
from core.engine.playing.loops import Room, Seats, play_games
from core.engine.playing.search import Lineup

_BLANK = Room.new()
VERBS = ("setup", "legal", "apply", "redeal", "tally")


@lru_cache(maxsize=128)
def rules_for(game: Game, params: Params) -> Rules:
    """The game's own Rules record. It is shared, so nothing may change it."""
    rules = game.build_rules(params)
    rules.players, rules.blank = params.seats, address(_BLANK)
    rules.state_size, rules.result_size = game.state.layout.itemsize, game.result.layout.itemsize
    if max(rules.state_size, rules.result_size) > MAX_RECORD:
        raise TypeError(f"{game.title}'s state and result must each fit in {MAX_RECORD} bytes")
    for verb in VERBS:
        setattr(rules, verb, entry_point(getattr(game, verb)))
    return rules


class Seating:
    """Bots take notes as they play, so each thread needs a seating of its own."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.rules = Rules.within(rules_for(design.game, design.params))
        self._in_use: list[object] = []  # compiled code holds their addresses
        self._notebooks: dict[object, Notebook] = defaultdict(Notebook.new)
        self.seats = Seats.new()
        for seat, choice in enumerate(design.choices):
            self._seat(self.seats.players[seat], choice)

    def _seat(self, player: Player, choice: Choice) -> None:
        player.decide, player.variant = entry_point(choice.bot.choose), choice.bot.variant
        player.notes = address(self._notebooks[choice.bot.choose])
        player.options[: len(choice.values)] = choice.values
        if choice.bot.searches and (thinking := self.design.game.thinking):
            player.prepared = address(self.lineup(thinking.styles))
        elif choice.bot.preparation:
            prepared = choice.bot.preparation.build(self.design.params)
            self._in_use.append(prepared)
            player.prepared = address(prepared.record)

    def lineup(self, styles: Sequence[str]) -> Lineup:
        """Bots for look-ahead: the game's default bot in the other seats, and `styles` to try in one's own."""
        game, lineup = self.design.game, Lineup.new()
        lineup.style_count = len(styles)
        lineup.point_worth = game.thinking.point_worth if game.thinking else 0.0
        for place, style in enumerate(styles):
            self._seat(lineup.styles[place], choose_bot(game.bots, style))
        rival = choose_bot(game.bots, game.bots[0].name)
        for seat in range(self.design.params.seats):
            self._seat(lineup.rivals.players[seat], rival)
        self._in_use.append(lineup)
        return lineup

    def blank_rows(self, games: int) -> Rows:
        return np.empty((games, self.rules.result_size // 4), np.int32)

    def play(self, seed: int, start: int, stop: int) -> Rows:
        """One row for each game from `start` up to `stop`."""
        rows = self.blank_rows(stop - start)
        play_games(self.rules, self.seats, seed, start, rows)
        return rows


def named_rows(game: Game, rows: Rows) -> Any:
    """The same rows, with the fields of the game's Result as attributes."""
    return rows.view(game.result.layout)[:, 0].view(np.recarray)
