"""Pig with only what a game must have: no house rules, look-ahead, rulebook, ideas or studies."""

from dataclasses import MISSING, fields

from core.authoring import RANDOM, Game, Params, setting
from tests.games import pig


class BareParams(Params):
    players: int = setting(2, "Players", "How many play.", rule="P1", group="Pig", low=1, high=4)
    goal: int = setting(50, "Goal", "The score that wins.", rule="P2", group="Pig", low=5, high=100)


_REQUIRED = [each.name for each in fields(Game) if each.default is MISSING and each.default_factory is MISSING]
GAME = BARE = Game(
    **{name: getattr(pig.GAME, name) for name in _REQUIRED}
    | {
        "module": __name__,
        "params": BareParams,
        "build_rules": lambda params: pig.build_rules(pig.PigParams(**params.values)),
        "bots": (pig.GAME.bots[0], RANDOM),
    }
)
