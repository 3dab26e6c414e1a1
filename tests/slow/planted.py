"""Designs with one rule that changes how the game should be played."""

import core


def _with(game, name, changes=None, **clause):
    changes = changes or {}
    return core.design(game, changes | {"clauses": [{"name": name, **clause}, *changes.get("clauses", [])]})


_SUMMIT_RULES = {
    "eruption_threshold": 35,
    "action_points": 5,
    "pick_cost": 0,
    "draft": "random",
    "turn_order": "random",
    "mine_uses": 1,
    "lava_speed_cap": 6,
    "clauses": [
        {"name": "The dead keep half", "number": "dead_share", "change": "set", "amount": 50},
        {
            "name": "Rumbling",
            "when": "round_ends",
            "effect": "raise_total",
            "conditions": [{"fact": "erupted", "test": "is_not"}],
        },
    ],
}
_GAIN = {"effect": "gain_points"}
PLANTED = {
    "cheer-5": _with("vesuvio", "Applause", when="cheers", amount=5, **_GAIN),
    "dead-keep-all": _with("vesuvio", "Dead keep all", number="dead_share", change="set", amount=100),
    "unspent-ap": _with("vesuvio", "Rest", when="stops", per="ap", **_GAIN),
    "first-out-15": _with(
        "vesuvio", "First out", when="escapes", conditions=[{"fact": "first_out"}], amount=15, **_GAIN
    ),
    "summit-50": _with("vesuvio", "Summit", _SUMMIT_RULES, when="reaches_top", amount=50, **_GAIN),
    "blame-10": _with("vesuvio", "Blame", when="sets_it_off", effect="lose_points", amount=10),
    "pray-3": _with("vesuvio", "Pray", when="special_action", amount=3, **_GAIN),
    "abort-3": _with("stressor", "Let go", when="aborts", amount=3, **_GAIN),
    "wait-2": _with("stressor", "Patience", when="waits", amount=2, **_GAIN),
    "awake-6": _with("stressor", "Night owl", when="stays_awake", amount=6, **_GAIN),
}
