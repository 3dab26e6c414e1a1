"""The bots that the engine supplies to any game."""

from core.engine.contract.bots import Bot, Option
from core.engine.playing.loops import at_random
from core.engine.playing.policy import learner
from core.engine.playing.search import search

RANDOM = Bot("random", "Makes any legal move, by pure chance.", at_random, slowness=2)
LEARNER = Bot(
    "learner",
    "Practises this very design for thousands of games, and plays whatever it found to win.",
    learner,
    slowness=4,
    learns=True,
)
SEARCH = Bot(
    "search",
    "Imagines hundreds of ways the game could go on, and makes the move that does best. Strong but slow.",
    search,
    (Option("budget", "Imagined games for each decision", 300, 10, 1_000_000),),
    searches=True,
)
