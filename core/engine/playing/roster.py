"""Rules and bots as the records that the compiled loops read."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeVar

from core.engine.clauses.firing import clause_functions
from core.engine.contract.bots import Bot, Choice, choose_bot, members
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.contract.state import MAX_RECORD, NotePad, Player, Rules
from core.engine.machine.compiled import address_to_call, as_machine_code
from core.engine.machine.records import address
from core.engine.machine.signals import Signal
from core.engine.playing import loops
from core.engine.playing.loops import Mix, Seats, Space
from core.engine.playing.policy import Mind, Policy
from core.engine.playing.search import Lineup
from core.engine.sharing.memory import obtain

R = TypeVar("R", bound=Rules)
_BLANK = Space.new()


def called_by_address(game: Game, params: Params | None = None) -> dict[str, Callable[..., Any]]:
    """A game's functions, by the fields of its Rules that hold their addresses. With settings, those that they need."""
    verbs = {verb: getattr(game, verb) for verb in ("setup", "legal", "redeal", "tally")}
    verbs["advance"] = loops.advancing(game.apply)
    return verbs | clause_functions(game.state, params)


@lru_cache(maxsize=128)
def rules_at_once(game: Game, params: Params) -> Rules:
    """The game's own Rules record, which is shared. Until the game is compiled, it points to plain Python."""
    rules = game.build_rules(params)
    rules.players, rules.blank = params.seats, address(_BLANK)
    rules.state_size, rules.result_size = rules.state_size or game.state.layout.itemsize, game.result.layout.itemsize
    if max(rules.state_size, rules.result_size) > MAX_RECORD:
        raise TypeError(f"{game.title}'s state and result must each fit in {MAX_RECORD} bytes")
    for field, function in called_by_address(game, params).items():
        setattr(rules, field, address_to_call(function, wait=False))
    return rules


def with_machine_code(game: Game, params: Params, rules: R) -> R:
    """Wait for the compiler. Games under way may share the record: they play the same either way."""
    for field in called_by_address(game, params):
        setattr(rules, field, as_machine_code(int(getattr(rules, field))))
    return rules


def rules_for(game: Game, params: Params) -> Rules:
    """For long work."""
    return with_machine_code(game, params, rules_at_once(game, params))


def weighted(bot: Bot) -> Mix:
    mix, up_to = Mix.new(), list(accumulate(bot.mix.values()))
    mix.up_to[: len(up_to)], mix.total = up_to, up_to[-1]
    return mix


class Roster:
    """Keeps alive the records that it makes. Bots take notes as they play, so each thread needs a roster of its own."""

    def __init__(self, game: Game, params: Params, wait: bool = True) -> None:
        self._game, self._params, self._wait = game, params, wait
        self._in_use: list[object] = []  # compiled code holds their addresses
        self._pads: dict[object, NotePad] = defaultdict(NotePad.new)
        self._mixes: dict[str, Mix] = {}
        self.signal = Signal.new()

    def fill(self, seats: Seats, choices: Sequence[Choice]) -> None:
        seats.signal = address(self.signal)
        for seat, choice in enumerate(choices):
            if choice.bot.mix or choice.bot.learns:
                seats.mixes[seat] = address(self.mix(choice))
            else:
                self._seat(seats.players[seat], choice)

    def mix(self, choice: Choice) -> Mix:
        """A learner's is empty at first: each of its fits is seated when a game needs it."""
        if choice.bot.name not in self._mixes:
            mix = self._mixes[choice.bot.name] = weighted(choice.bot) if choice.bot.mix else Mix.new()
            for place, member in enumerate(members(self._game.bots, choice)):
                self._seat(mix.players[place], member)
        return self._mixes[choice.bot.name]

    def _seat(self, player: Player, choice: Choice) -> None:
        assert choice.bot.choose
        player.decide, player.variant = address_to_call(choice.bot.choose, self._wait), choice.bot.variant
        player.notes = address(self._pads[choice.bot.choose])
        player.options[: len(choice.values)] = choice.values
        if choice.bot.searches and (thinking := self._game.thinking):
            player.prepared = address(self.lineup(thinking.styles))
        elif choice.bot.preparation:
            prepared = obtain([choice.bot.preparation(self._params)], "Solving this design")[0]
            self._in_use.append(prepared)
            player.prepared = address(prepared.record)

    def _seat_all(self, players: Sequence[Player], names: Sequence[str]) -> int:
        for place, name in enumerate(names):
            self._seat(players[place], choose_bot(self._game.bots, name))
        return len(names)

    def fill_with(self, seats: Seats, name: str) -> None:
        self.fill(seats, [choose_bot(self._game.bots, name)] * self._params.seats)

    def lineup(self, styles: Sequence[str], rival: str = "") -> Lineup:
        """Bots for look-ahead: the game's `Thinking.rival` in the other seats, and `styles` to try in one's own."""
        thinking, lineup = self._game.thinking, Lineup.new()
        assert thinking
        lineup.style_count, lineup.point_worth = self._seat_all(lineup.styles, styles), thinking.point_worth
        self.fill_with(lineup.rivals, rival or thinking.rival)
        self._in_use.append(lineup)
        return lineup

    def mind(self, policy: Policy) -> Mind:
        learning, mind = self._game.learning, Mind.new()
        assert learning
        mind.policy, mind.observe = address(policy), address_to_call(learning.observe)
        mind.adviser_count = self._seat_all(mind.advisers, learning.advisers)
        mind.voter_count = self._seat_all(mind.voters, learning.voters)
        self._in_use += [policy, mind]
        return mind
