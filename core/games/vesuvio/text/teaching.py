"""Vesuvio for newcomers: a guided first game, and moments to show."""

from itertools import pairwise

from core.engine.contract.game import Lesson, Moment
from core.engine.contract.state import joined
from core.games.vesuvio.rules import events
from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Verb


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

_A1, _A2 = 13, 14  # the slope's squares
_TILES = (1, DIRT, RIFT, DIRT, 2, DIRT, RIFT, DIRT, DIRT, 2, DIRT, 4, DIRT, DIRT)
_STONES = (7, 0, 0, 8)  # pyrite and a rock from the green stack, then a 4 and a 5 from the red

# fmt: off
LESSON = Lesson(
    changes={"players": 1, "tier_lengths": "4,4,4", "slopes": "2-9:2", "rifts": 2, "mines_1": 1, "mines_2": 2,
             "mines_4": 1, "equipment": False, "eruption_threshold": 8},
    script=_TILES + _STONES,
    steps=(
        ("You are a geologist on a small volcano. Dig up stones, and get back to base camp alive. Each turn gives 4 "
         "action points (AP). Climb to square 1.", joined(Verb.STEP, 1)),
        ("This is a mine: pay its number to draw a stone. Dig.", joined(Verb.MINE)),
        ("Pyrite, worth 1. What you dig also adds to the total. Dig again.", joined(Verb.MINE)),
        ("Only a rock. Green stones are poor, and the red ones near the top are rich. Climb to square 2.",
         joined(Verb.STEP, 2)),
        ("A new turn. The trail winds the long way, but a slope goes straight up for 2 AP a square. Take it.",
         joined(Verb.STEP, _A1)),
        ("Keep climbing the slope.", joined(Verb.STEP, _A2)),
        ("Step back onto the trail, in the red tier.", joined(Verb.STEP, 9)),
        ("There is a 2 AP mine on square 10. Go there.", joined(Verb.STEP, 10)),
        ("Dig, with your last 2 AP.", joined(Verb.MINE)),
        ("Worth 4! The gauge is at 5, and the volcano erupts when it passes 8. Push your luck: dig again.",
         joined(Verb.MINE)),
        ("It erupts! Each round the lava now advances by the excess: 2 squares. Squares marked ! go next. Run!",
         joined(Verb.STEP, 9)),
        ("After the eruption you may slide two slope squares for 1 AP, but you drop a random stone. Slide.",
         joined(Verb.SLIDE, _A1)),
        ("The lava is on its way. Step down to the trail.", joined(Verb.STEP, 2)),
    ),
    closing="Finish on your own: tap base camp, then Go. With company you also draft equipment, Cheer to buy a stone "
            "with your AP, and Hinder whoever you land on. The richest survivor wins.",
)
# fmt: on
