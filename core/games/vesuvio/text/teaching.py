"""Vesuvio for newcomers: moments to show."""

from itertools import pairwise

from core.engine.contract.game import Moment
from core.games.vesuvio.rules import events
from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.params import VesuvioParams


def _unless(possible: object, reason: str) -> str:
    return "" if possible else reason


def _no_eruption(p: VesuvioParams) -> str:
    return _unless(not p.never_erupts(), "the volcano can never erupt")


def _no_meeting(p: VesuvioParams, allowed: bool, name: str) -> str:
    return _unless(allowed, f"{name} is switched off") or _unless(p.players > 1, "there is only one player")


def _no_suit(p: VesuvioParams) -> str:
    return _unless(
        p.using(Num.LAVA_TURNS), "no card protects from lava" if p.equipment else "equipment is switched off"
    )


def _no_cut(p: VesuvioParams) -> str:
    trail = mountain(p)[1 : p.top + 1]
    overtakes = any(lower.depth < upper.depth for lower, upper in pairwise(trail))
    return _no_eruption(p) or _unless(overtakes, "no slope lets the lava overtake the trail")


MOMENTS = (
    Moment("The eruption", events.Erupted, impossible=_no_eruption),
    Moment("A Cheer", events.Cheered, "saboteur", lambda p: _no_meeting(p, p.cheer, "Cheer")),
    Moment("A Hinder", events.Hindered, "saboteur", lambda p: _no_meeting(p, p.hinder, "Hinder")),
    Moment("An unfinished action", events.Unfinished),
    Moment(
        "A slide", events.Slid, "climber", lambda p: _no_eruption(p) or _unless(p.slope_list, "there are no slopes")
    ),
    Moment(
        "The lava suit",
        events.SuitWorked,
        "climber",
        lambda p: _no_eruption(p) or _no_suit(p),
    ),
    Moment("Lava cutting the trail", events.CutOff, "plodder", _no_cut),
)
