"""How `search` and the coach look ahead in Stressor."""

from typing import Any

import numpy as np

from core.engine.contract.game import Gauge, Thinking
from core.engine.contract.metrics import SHARE
from core.games.stressor.bots.limits import beyond_the_solver
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.state import Phase, StressorState
from core.games.stressor.text.reasons import reason

Column = np.ndarray[Any, Any]


def _slept(nights: Column, night: int, applies: bool) -> Column:
    """For each imagined game, whether the night is in its set."""
    return (nights >> night) & 1 if applies else np.full(len(nights), np.nan)


def _this_turn(games: Any, state: StressorState, seat: int) -> Column:
    in_a_turn = state.phase not in (Phase.CARRY, Phase.ERRAND) or state.focus != NO_CARD
    return _slept(games.nights_slept_on_turn[:, seat, state.turn - 1], state.night, in_a_turn)


def _tonight(games: Any, state: StressorState, seat: int) -> Column:
    return _slept(games.nights_slept[:, seat], state.night, state.phase != Phase.CARRY)


def _tomorrow(games: Any, state: StressorState, seat: int) -> Column:
    return _slept(games.nights_slept[:, seat], state.night + 1, state.phase == Phase.CARRY)


THINKING = Thinking(
    ("flusher", "eager"),
    rival="eager",
    point_worth=0.2,
    gauges=(
        Gauge("Expected final score", "points", lambda games, state, seat: games.score[:, seat]),
        Gauge("Sleep on this attempt", SHARE, _this_turn),
        Gauge("Sleep tonight", SHARE, _tonight),
        Gauge("Sleep tomorrow", SHARE, _tomorrow),
    ),
    matters=0.25,
    best="solver",
    best_suits=lambda params: not beyond_the_solver(params),
    plans={
        "solver": "play on as the solver would",
        "flusher": "try whenever you can, and play on through a lost attempt to be rid of high worries",
        "eager": "try whenever you can, and abort rather than pass the limit",
    },
    reason=reason,
)
