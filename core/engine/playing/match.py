"""One game, a move at a time, through the same compiled rules that the simulator uses."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self

from core.engine.chance import MAX_SCRIPT
from core.engine.clauses.records import Fired, Modified
from core.engine.clauses.reporting import is_private, narrate_firing
from core.engine.contract.correction import corrections_since
from core.engine.contract.design import Design
from core.engine.contract.events import Event, Journal, events_in
from core.engine.contract.game import TEACHER, Line, Voice
from core.engine.contract.state import OVER, Moves, Rules, State
from core.engine.machine.records import address, clone, plain
from core.engine.playing import loops
from core.engine.playing.roster import rules_at_once
from core.engine.playing.seating import Seating, cast_of
from core.errors import InputError


class Match:
    """Game `index` of the run with this seed. `script` names the first cards to be drawn.

    A stored game gives the `rules_version` that it was recorded under, if that is not today's.
    """

    def __init__(
        self, design: Design, seed: int = 0, index: int = 0, script: Sequence[int] = (), rules_version: int = 0
    ) -> None:
        if len(script) > MAX_SCRIPT:
            raise InputError(f"At most {MAX_SCRIPT} draws can be set by hand.")
        self.design, self.game, self.seed, self.index, self.script = design, design.game, seed, index, tuple(script)
        self.rules: Any = rules_at_once(design.game, design.params)
        self.rules_version = rules_version
        for correction in reversed(corrections_since(design.game, rules_version or design.game.rules_version)):
            self.rules = clone(self.rules)
            correction.replay(self.rules, design.params)
        self._shared = Rules.within(self.rules)
        self.state: Any = design.game.state.new()
        self.state.chance.key = loops.stream(seed, index, loops.DEAL)
        self.state.chance.script[: len(script)] = script
        self.state.chance.script_length = len(script)
        self.moves: list[int] = []
        self.actors: list[int] = []  # who made each move
        self._journal = Journal.new()
        self.seating: Seating | None = None  # made for the first bot that moves
        self.events: list[list[Any]] = [self._listen(loops.set_up)]  # of the deal, then of each move

    def _listen(self, function: Any, *arguments: int) -> list[Event]:
        self._journal.length, self.state.log.journal = 0, address(self._journal)
        function(self._shared, State.within(self.state), *arguments)
        self.state.log.journal = 0
        return events_in(self._journal)

    @property
    def actor(self) -> int:
        return int(self.state.actor)

    @property
    def over(self) -> bool:
        return self.actor == OVER

    def legal(self) -> list[int]:
        moves = Moves.new()
        loops.list_moves(self._shared, State.within(self.state), moves)
        return [int(move) for move in moves.offered[: moves.length]]

    def play(self, move: int) -> None:
        """Make a move. An illegal one is refused, and changes nothing."""
        if move not in self.legal():
            reason = "the game is over" if self.over else "the rules do not allow it there"
            raise InputError(f"Move {len(self.moves) + 1} cannot be played: {reason}.")
        self.actors.append(self.actor)
        self.moves.append(move)
        self.events.append(self._listen(loops.make_move, move))

    def replay(self, moves: Iterable[int]) -> Self:
        for move in moves:
            self.play(move)
        return self

    def _seated(self) -> Seating:
        """The bots play by this match's own rules."""
        return Seating(self.design, at_once=True, rules=self.rules)

    def bot_move(self) -> int:
        """What the bot in the actor's seat would do."""
        seating = self.seating or self._seated()
        if not seating.holds_tables:  # a match may lie idle for hours, and must not keep that memory from others
            self.seating = seating
        return seating.bot_move(self.state, self.seed, self.index)

    @property
    def cast(self) -> list[str]:
        """The bot in each seat: for a mixed seat, the one that this game drew."""
        return cast_of(self.design, self.seed, self.index)

    def finish(self) -> Self:
        seating = self._seated()
        while not self.over:
            self.play(seating.bot_move(self.state, self.seed, self.index))
        return self

    def fork(self) -> Self:
        """An independent copy."""
        other = copy(self)
        other.state, other.moves, other.actors = clone(self.state), list(self.moves), list(self.actors)
        other.events, other._journal = list(self.events), Journal.new()
        other.seating = None  # bots take notes, and the copy may play in another thread
        return other

    def redealt(self, seat: int, key: int) -> Self:
        """A copy in which all that `seat` cannot see has been dealt again."""
        other = self.fork()
        loops.forget(self._shared, State.within(other.state), seat, key)
        return other

    def result_record(self) -> Any:
        """The game's Result, once it is over."""
        result = self.game.result.new()
        loops.write_result(self._shared, State.within(self.state), address(result))
        return result

    def result(self) -> Any:
        return plain(self.result_record())

    def view(self, viewer: int = TEACHER) -> Any:
        return self.game.view(self.rules, self.state, viewer)

    def heard(self, step: int, voice: Voice) -> list[Event]:
        """The events of a step, but for any that would give a hidden card away by being told at all."""
        return [
            event
            for event in self.game.retell(self.design.params, self.events[step], voice)
            if not isinstance(event, Modified) or voice.sees(event.seat) or not is_private(self.design.params, event)
        ]

    def lines(self, step: int, voice: Voice) -> list[Line]:
        """What happened at the deal (step 0) or at a move."""
        return [
            narrate_firing(self.design.params, event, voice)
            if isinstance(event, Fired | Modified)
            else self.game.narrate(self.design.params, event, voice)
            for event in self.heard(step, voice)
        ]

    def name_move(self, move: int, names: Sequence[str]) -> str:
        return self.game.name_move(self.design.params, self.rules, self.state, move, names)


def default_names(seats: int) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(seats)]
