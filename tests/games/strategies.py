"""Random designs and random play, for any game."""

import random

from hypothesis import strategies as st

from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.errors import InputError
from core.registry import NAMES, find_game
from tests.games import pig
from tests.games.random_clauses import with_random_clauses

GAMES = [*map(find_game, NAMES), pig.GAME]
_STACKS = ["none", "1x0", "60x50", "60x0", "30x1,30x50:<b>big</b>", "2x2,2x2:twin,3x7", "20x1,20x2"]
_SLOPES = [
    "none",
    "1-2:1",
    "1-6:8,1-6:8,1-6:8,1-6:8,1-6:8,1-6:8",
    "2-5:3,3-6:1,5-6:2",
    "1-90:8,2-89:8,3-88:8,4-87:8,5-86:8,6-85:8",
]
TEXT_SAMPLES = {
    "tier_lengths": ["2,2,2", "30,30,30", "2,30,3", "12,3,30", "30,2,2", "3,12,12", "12,30,12"],
    "slopes": _SLOPES,
    "deck": ["J:0,Q:0", "joker:4,AH:4,KS:4", "hearts:0", "clubs:0,spades:0,diamonds:0", "A:0,2H:3,joker:1"],
    "hour_points": ["20", "0", "0,20,3", "8,4,2,1,1,1"],
    "fixed_tiles": ["1:1", "1:rift,2:4,3:dirt", "A1:2,6:rift"],
    **dict.fromkeys(("green", "orange", "red"), _STACKS),
}


@st.composite
def designs(draw, game, clauses=True):
    """Settings from the whole space, extremes favoured, and clauses. A change that the game refuses is left out."""
    design = Design.of(game, bots=game.bots[0].name if game.text else ())  # a page's default, `learner`, is dear
    for name, setting in draw(st.permutations(list(game.params.settings().items()))):
        options = setting.options or TEXT_SAMPLES[name]
        values = st.sampled_from([options[0], options[-1]]) | st.sampled_from(options)
        if draw(st.booleans()):
            try:
                design = design.changed({name: draw(values)})
            except InputError:
                continue
    return with_random_clauses(design, draw(st.integers(0, 10**9))) if clauses and draw(st.booleans()) else design


def quick_bots(game):
    return [bot.name for bot in game.bots if bot.cheap]


def wander(design, seed, most=250):
    """Yield a match before each move of a game, and at its end. Half of the moves are random, to reach odd corners."""
    match, dice = Match(design, seed), random.Random(seed)
    while not match.over and len(match.moves) < most:
        yield match
        match.play(dice.choice(match.legal()) if dice.random() < 0.5 else match.bot_move())
    yield match


def find_move(match, name):
    """The legal move whose name starts with this."""
    names = [f"P{seat + 1}" for seat in range(7)]
    offered = {match.name_move(move, names): move for move in match.legal()}
    found = [move for label, move in offered.items() if f"{label} ".startswith(f"{name} ")]
    assert found, f"{name!r} is not among {list(offered)}"
    return found[0]


def play(match, *names):
    for name in names:
        match.play(find_move(match, name))
    return match
