"""Ideas to try on Vesuvio. Each is made of settings, rules and cards that a designer could have entered by hand."""

from core.engine.clauses.clause import Card, Clause, Condition, Counter
from core.engine.clauses.ideas import Idea
from core.games.vesuvio.rules.house.cards import LAVA_SUIT
from core.games.vesuvio.rules.notation import read_fixed, write_fixed
from core.games.vesuvio.rules.params import VesuvioParams

SCORCHED = Clause(when="survives_lava", effect="drop_best", amount=2)
WEAKER_LAVA_SUIT = Card(name=LAVA_SUIT.name, clauses=(*LAVA_SUIT.clauses, SCORCHED))
DYNAMITE = Card(name="dynamite", clauses=(Clause(when="special_action", effect="draw", amount=2, once="game"),))
DEAD_KEEP_HALF = Clause(name="The dead keep half", number="dead_share", change="set", amount=50)


def _mines_by_height(p: VesuvioParams) -> dict[str, str]:
    """A mine in the middle of each tier, cheaper the higher it is, as far as there are loose tiles for them."""
    fixed, foot = read_fixed(p.fixed_tiles), 0
    for length, mine in zip(p.tiers, (4, 2, 1), strict=True):
        if p.tile_counts[mine] > list(fixed.values()).count(mine):
            fixed.setdefault(str(foot + (length + 1) // 2), mine)
        foot += length
    return {"fixed_tiles": write_fixed(fixed)}


# fmt: off
IDEAS = (
    Idea("snake-draft", "A snake draft",
         "The last seat to pick a card picks again at once, to offset seat 1's first pick.",
         {"draft": "snake"}),
    Idea("rotating-first-player", "A rotating first player",
         "Each round starts one seat further on, so that seat 1 is not always first to the best mine.",
         {"turn_order": "rotating"}),
    Idea("last-place-first", "Last place moves first",
         "Whoever has fewest points leads each round, to help them catch up.",
         {"turn_order": "last_place_first"}),
    Idea("late-seat-ap", "Extra AP for late seats", "In the first turn, 1 AP more for each player who sits before you.",
         clauses=(Clause(name="Head start", when="game_starts", effect="gain_ap", amount=1, per="seats_before"),)),
    Idea("weaker-lava-suit", "A weaker lava suit",
         "It still saves your life, but the heat costs you your two best stones.",
         cards=(WEAKER_LAVA_SUIT,)),
    Idea("new-equipment-card", "A new equipment card", "Dynamite: once a game, blast two stones out of any square.",
         {"equipment": True}, cards=(DYNAMITE,)),
    Idea("dearer-hinder", "Dearer Hinder", "Hindering costs 2 AP, so that it hurts you as much as them.",
         {"hinder": True, "hinder_cost": 2}),
    Idea("cheaper-slopes", "Cheaper slopes", "A slope step costs only 1 AP, to draw players up the mountain.",
         {"slope_cost": 1}),
    Idea("lava-by-die", "Lava by die roll", "Roll a die for each advance, so that nobody can count their way home.",
         clauses=(Clause(name="Lava by die", number="lava_speed", change="set", amount=6, die=True),)),
    Idea("first-out-bonus", "A bonus for first out", "3 points for the first to escape, to make the descent a race.",
         clauses=(Clause(name="First out", when="escapes", effect="gain_points", amount=3,
                         conditions=(Condition(fact="first_out"),)),)),
    Idea("dead-keep-half", "The dead keep half", "Dying costs half your points, so a bold climb can still win.",
         clauses=(DEAD_KEEP_HALF,)),
    Idea("set-bonus", "A bonus for a set of stones",
         "3 points for bringing home three of a kind, so that even rocks can be worth keeping.",
         clauses=(Clause(name="Three of a kind", when="escapes", effect="gain_points", amount=3,
                         conditions=(Condition(fact="alike", test="at_least", value=3),)),)),
    Idea("fixed-tiles", "Tiles fixed in place",
         "Each tier has one mine that is always there, cheaper the higher it is.",
         _mines_by_height),
    Idea("tremors", "Tremors", "Each worthless stone adds a Tremor, and the third Tremor sets off the eruption.",
         counters=(Counter(name="Tremor"),),
         clauses=(Clause(name="A tremor", when="keeps", effect="counter_up_tremor",
                         conditions=(Condition(fact="stone_worth", value=0),)),
                  Clause(name="The third tremor", when="counter_reaches_tremor", reaches=3, effect="erupt"))),
    Idea("podium", "Prizes for the first three out", "5, 3 and 1 points for the first, second and third to escape.",
         clauses=tuple(Clause(name=f"{place.title()} prize", when="escapes", effect="gain_points", amount=prize,
                              conditions=(Condition(fact="place", among=(place,)),))
                       for place, prize in (("first", 5), ("second", 3), ("third", 1)))),
)
# fmt: on
