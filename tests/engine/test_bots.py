"""The default bot, the rival and the probe are three things; and a mixed seat draws its bot for each game."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import core
from core.engine.contract.bots import Bot
from core.engine.contract.design import Design
from core.engine.playing.bots import SEARCH
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating, cast_of
from tests.games.pig import GAME

MIX = {"holder:at=2": 3, "holder:at=30": 1}
PIG = replace(GAME, bots=(*GAME.bots, Bot("mixed", "", mix=MIX)))
TABLE = Design.of(PIG, {"players": 3}, ["mixed", "random", "mixed"])


def test_search_can_be_the_default_bot():
    design = Design.of(replace(GAME, bots=(SEARCH, *(bot for bot in GAME.bots if bot is not SEARCH))), {"goal": 10})
    found = core.simulate(design, games=10)
    assert (found.bots, found.metrics["score_mean"].games) == (["search", "search"], 10)


def test_look_ahead_can_imagine_a_mix_of_rivals():
    def play(rival):
        game = replace(PIG, thinking=replace(PIG.thinking, rival=rival))
        return Seating(Design.of(game, bots=["search:budget=20", "holder"])).play(0, 0, 20).tobytes()

    assert len({play(rival) for rival in (*MIX, "mixed")}) == 3


@pytest.mark.parametrize(
    "change",
    [
        {"probe": "search"},
        {"thinking": replace(GAME.thinking, rival="search")},
        {"thinking": replace(GAME.thinking, styles=("mixed",))},
        {"bots": (*GAME.bots, Bot("mixed", "", mix={"search": 1}))},
    ],
)
def test_only_cheap_bots_are_timed_imagined_or_mixed(change):
    with pytest.raises(TypeError, match="not a cheap bot"):
        replace(PIG, **change)


def test_a_mixed_game_is_the_game_of_the_bots_that_it_drew():
    for index, row in enumerate(Seating(TABLE).play(5, 100, 112), 100):
        match = Match(TABLE, 5, index).finish()
        assert match.moves == Match(TABLE.seated(match.cast), 5, index).finish().moves
        assert np.array_equal(row, Seating(TABLE.seated(match.cast)).play(5, index, index + 1)[0])


def test_seats_draw_independently_by_the_weights_whatever_the_settings():
    casts = [cast_of(TABLE, 1, index) for index in range(1600)]
    pairs = Counter((first, third) for first, _, third in casts)
    for (first, third), count in pairs.items():
        expected = 100 * MIX[first] * MIX[third]
        assert abs(count - expected) < 4 * expected**0.5
    assert len(pairs) == 4
    assert [cast_of(TABLE.changed({"goal": 20, "players": 4}), 1, index)[:3] for index in range(50)] == casts[:50]
