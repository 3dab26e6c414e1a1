"""Every word that a designer can use, in a staged position, against what its English says."""

import pytest

from core.engine.clauses.clause import Clause
from core.engine.clauses.records import Fired, Modified
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.games.vesuvio import GAME
from core.games.vesuvio.rules.house.cards import WRITTEN
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.state import Status
from core.games.vesuvio.text.reasons import unavailable
from tests.games.strategies import play
from tests.games.vesuvio.test_rules import END, ap, me, offered

WORDS = GAME.params().vocabulary()
ROCK, PYRITE, SAPPHIRE, GOLD, SCROLL = (
    {"tier": tier, "worth": worth}
    for tier, worth in [("green", 0), ("green", 1), ("green", 3), ("orange", 2), ("red", 15)]
)
BOARD = {"rifts": 1, "mines_1": 2, "mines_2": 1, "mines_4": 0, "fixed_tiles": "22:1,24:2,30:rift,34:1"}
ACT = "Use “Rule” (1 AP)"


def staged(*clauses, at=22, cards=("rope",), stones=(ROCK, PYRITE, SAPPHIRE), total=0, lava=0, **changes):
    """Seat 1 is to move in round 3 with 8 AP, on a 1 mine. Seat 2 is on the next square up, and seat 3 far below."""
    players = [
        {"square": at, "stones": stones, "cards": cards},
        {"square": 23, "stones": [GOLD, SCROLL], "cards": ["big pockets"]},
        {"square": 2},
    ]
    named = [{"name": f"Rule{n or ''}"} | clause for n, clause in enumerate(clauses)]
    position = {"round": 3, "total": total, "lava": lava, "players": players}
    usual = BOARD | {"players": 3, "action_points": 8, "orange": "30x2", "red": "9x4,1x15"}
    return Match(Design.of(GAME, usual | changes | {"clauses": named, "staged": [position]}))


def sentence(match):
    return match.design.params.describe(match.design.params.clauses[0])


def points(match):
    return [each.points for each in match.view().geologists]


def squares(match):
    return [each.square for each in match.view().geologists]


def gear(match):
    return [len(each.gear) for each in match.view().geologists]


def fired(match, kind=Fired):
    return [event for events in match.events for event in events if isinstance(event, kind)]


NEXT = "the next player in play to the left"
# fmt: off
EFFECTS = [
    ("gain_points", 3, "self", "they gain 3 points", points, [7, 17, 0]),
    ("gain_points", 1, "leader", "whoever is in the lead gains 1 point", points, [4, 18, 0]),
    ("lose_points", 2, "others", "every other player loses 2 points", points, [4, 15, 0]),
    ("gain_ap", 2, "self", "they gain 2 AP", ap, 9),
    ("gain_ap", 2, "next", f"{NEXT} gains 2 AP", lambda m: ap(play(m, END)), 10),
    ("lose_ap", 9, "self", "they lose 9 AP", lambda m: (m.actor, me(m).debt), (1, 2)),
    ("end_turn", 1, "self", "they lose all remaining AP", lambda m: (m.actor, me(m).debt), (1, 0)),
    ("draw", 2, "self", "they dig up 2 stones for free", lambda m: (points(m)[0], m.view().total), (8, 4)),
    ("draw_higher", 1, "self", "they dig up 1 stone from the next richer stack", points, [8, 17, 0]),
    ("drop_random", 2, "self", "they drop 2 stones at random", lambda m: len(me(m).stones), 1),
    ("drop_best", 1, "everyone", "every player in play drops 1 stone, best first", points, [1, 2, 0]),
    ("drop_worst", 2, "self", "they drop 2 stones, worst first", points, [3, 17, 0]),
    ("steal_random", 5, "next", f"they take 5 stones at random from {NEXT}", points, [21, 0, 0]),
    ("steal_best", 1, "leader", "they take 1 stone from whoever is in the lead (if in play), best first", points,
     [19, 2, 0]),
    ("give_worst", 2, "last", "they give 2 stones to whoever is in last place (if in play), worst first", points,
     [3, 17, 1]),
    ("give_best", 1, "next", f"they give 1 stone to {NEXT}, best first", points, [1, 20, 0]),
    ("bank", 1, "self", "they bank 1 stone, best first, to score alive or dead", lambda m: (me(m).banked, me(m).points),
     (3, 4)),
    ("move_up", 12, "everyone", "every player in play moves 12 squares up", squares, [34, 34, 14]),
    ("move_down", 3, "others", "every other player in play moves 3 squares down", squares, [22, 20, 0]),
    ("go_home", 1, "self", "they go straight to base camp", squares, [0, 23, 2]),
    ("swap_places", 1, "last", "they swap places with whoever is in last place (if in play)", squares, [2, 23, 22]),
    ("draw_card", 2, "self", "they draw 2 equipment cards from those left over", gear, [3, 1, 0]),
    ("lose_card", 1, "everyone", "every player in play loses 1 equipment card at random", gear, [0, 0, 0]),
    ("steal_card", 1, "next", f"they take 1 equipment card at random from {NEXT}", gear, [2, 0, 0]),
    ("make_dirt", 1, "self", "their square turns to dirt", lambda m: m.view().tiles[22], DIRT),
    ("make_rift", 1, "self", "their square turns into a rift", lambda m: offered(m, "Up"), ["Up to square 23 (3 AP)"]),
    ("make_mine", 1, "last", "the square of whoever is in last place (if in play) turns into a mine marked 1",
     lambda m: m.view().tiles[2], 1),
    ("quake", 1, "self", "a rift opens on 1 square, chosen at random", lambda m: m.view().tiles.count(RIFT), 2),
    ("raise_total", 5, "self", "the total rises by 5", lambda m: m.view().total, 5),
    ("erupt", 1, "self", "the total passes the threshold at once", lambda m: (m.view().total, m.view().erupted),
     (21, True)),
]
AFTER_THE_ERUPTION = [
    ("lower_total", 9, "self", "the total falls by 9", lambda m: (m.view().total, m.view().next_lava), (16, 1)),
    ("advance_lava", 12, "self", "the lava advances 12 squares more", lambda m: [me(m, n).status for n in range(3)],
     [Status.IN_PLAY, Status.DEAD, Status.IN_PLAY]),
    ("go_home", 1, "self", "they go straight to base camp", lambda m: me(m).status, Status.ESCAPED),
]
# fmt: on


@pytest.mark.parametrize(
    ("total", "effect", "amount", "whom", "words", "read", "expected"),
    [*((0, *row) for row in EFFECTS), *((25, *row) for row in AFTER_THE_ERUPTION)],
)
def test_an_effect_does_what_it_says(total, effect, amount, whom, words, read, expected):
    match = staged({"when": "special_action", "effect": effect, "amount": amount, "whom": whom}, total=total)
    assert sentence(match) == f"When a player chooses to take a special action, {words}."
    assert read(play(match, ACT)) == expected


def test_dropping_that_stone():
    match = play(staged({"when": "keeps", "effect": "drop_it"}), "Dig")
    assert sentence(match) == "When a player keeps a stone from a dig, they drop that stone."
    assert (points(match)[0], match.view().total) == (4, 2)


def scores(match):
    """When everybody has stood still to the end. Only a player who is already in base camp escapes."""
    while not match.over:
        play(match, END)
    return match.result().score[:3]


SLIDE, CHEER, HINDER = ["Slide to slope A1"], ["Cheer P2", "Hand over orange:"], ["Up", "Hinder"]
ERUPTED, HOME = {"total": 21}, {"total": 21, "at": 1}
# fmt: off
NUMBERS = [
    ("action_points", "less", 3, {}, [], ap, 5),
    ("step_cost", "more", 2, {}, ["Down to slope"], ap, 4),
    ("trail_cost", "times", 3, {}, ["Up"], ap, 5),
    ("slope_cost", "less", 5, {}, ["Down to slope"], ap, 7),
    ("rift_cost", "set", 6, {"at": 30}, ["Up"], ap, 2),
    ("slide_cost", "more", 1, ERUPTED, SLIDE, ap, 6),
    ("slide_reach", "less", 1, ERUPTED, [], lambda m: offered(m, "Slide"), ["Slide to slope A2 (1 AP)"]),
    ("slide_drops", "more", 1, ERUPTED, SLIDE, lambda m: len(me(m).stones), 1),
    ("stones_saved", "more", 2, ERUPTED | {"slide_drops": 3}, SLIDE, lambda m: len(me(m).stones), 2),
    ("dig_cost", "more", 2, {}, ["Dig (3 AP)"], ap, 5),
    ("dig_stones", "times", 3, {}, ["Dig"], points, [10, 17, 0]),
    ("dig_choice", "more", 2, {}, ["Dig"], lambda m: len(m.view().drawn), 3),
    ("pick_stones", "more", 2, {}, ["Dig with the pick", "Discard", "Discard"], lambda m: (ap(m), points(m)[0]),
     (6, 6)),
    ("pick_cost", "less", 1, {"cards": ["mining pick"]}, ["Dig with the pick (1 AP)"], ap, 7),
    ("cheer_cost", "more", 3, {}, [*CHEER, "Spend no more"], ap, 3),
    ("cheer_gift", "times", 2, {}, CHEER, ap, 4),
    ("cheer_bonus", "more", 3, {}, CHEER, ap, 5),
    ("hinder_cost", "more", 2, {}, HINDER, ap, 4),
    ("hinder_debt", "more", 2, {}, HINDER, lambda m: me(m, 1).debt, 4),
    ("hinder_suffered", "divided", 2, {}, HINDER, lambda m: me(m, 1).debt, 1),
    ("sieve_stones", "more", 3, {}, ["Up", "Sieve"], points, [21, 0, 0]),
    ("sieve_cost", "set", 0, {"cards": ["sieve"]}, ["Up", "Sieve"], ap, 7),
    ("pressure", "times", 4, {}, ["Dig"], lambda m: (m.view().total, points(m)[0]), (8, 6)),
    ("lava_speed", "set", 5, ERUPTED, [END] * 3, lambda m: m.view().lava, 5),
    ("lava_turns", "more", 2, ERUPTED | {"at": 34}, [END] * 6, lambda m: (me(m).status, me(play(m, END)).status),
     (Status.IN_PLAY, Status.DEAD)),
    ("stone_score", "more", 2, HOME, ["Down"], scores, [10, 0, 0]),
    ("dead_share", "set", 50, HOME, ["Down"], lambda m: (scores(m), m.result().win[1]), ([4, 8, 0], 420)),
    ("score", "times", 2, HOME, ["Down"], scores, [8, 0, 0]),
]
# fmt: on


@pytest.mark.parametrize(("number", "change", "amount", "where", "moves", "read", "expected"), NUMBERS)
def test_a_number_can_be_changed(number, change, amount, where, moves, read, expected):
    match = play(staged({"number": number, "change": change, "amount": amount}, **where), *moves)
    assert read(match) == expected
    assert fired(match, Modified) or number == "slide_reach"


def test_a_special_action_is_paid_for_and_taken_once_a_turn():
    rest = {"when": "special_action", "effect": "gain_points", "conditions": [{"fact": "tier", "among": "orange"}]}
    match = play(staged(rest, {"number": "special_cost", "change": "more", "amount": 2}), "Use “Rule” (3 AP)")
    assert (ap(match), offered(match, "Use")) == (5, [])
    assert "once a turn" in unavailable(match.design.params, match.view(), match.legal())["Use “Rule”"]
    assert [len(offered(play(match, END), "Use")) for _ in range(3)] == [1, 0, 1]  # seat 3 is in the green tier


ROUND = [END] * 3
# fmt: off
MOMENTS = [  # and the seats for which each comes about
    ("round_starts", {}, ROUND, [0, 1, 2]),
    ("round_ends", {}, ROUND, [0, 1, 2]),
    ("turn_starts", {}, [END], [0, 1]),
    ("turn_ends", {}, [END], [0]),
    ("stops", {"action_points": 1}, ["Up", END], [1]),
    ("steps", {}, ["Down", "Up"], [0, 0]),
    ("slides", ERUPTED, SLIDE, [0]),
    ("drops", ERUPTED, SLIDE, [0]),
    ("meets", {}, ["Up", "Up"], [0]),
    ("reaches_tier", {"at": 24}, ["Up", "Down", "Up"], [0]),
    ("reaches_top", {"at": 33}, ["Up", "Down", "Up"], [0]),
    ("digs", {"mine_1_stones": 2}, ["Dig"], [0]),
    ("keeps", {"mine_1_stones": 2}, ["Dig"], [0, 0]),
    ("cheers", {}, CHEER, [0]),
    ("is_cheered", {}, CHEER, [1]),
    ("hinders", {}, HINDER, [0]),
    ("is_hindered", {}, HINDER, [1]),
    ("sieves", {"cards": ["sieve"]}, ["Up", "Sieve"], [0]),
    ("sets_it_off", {"total": 20}, ["Dig", "Dig"], [0]),
    ("erupts", {"total": 20}, ["Dig", "Dig"], [0, 1, 2]),
    ("lava_advances", ERUPTED | {"at": 34}, ROUND, [1, 2]),
    ("dies", ERUPTED | {"at": 34}, ROUND, [0]),
    ("survives_lava", ERUPTED | {"at": 34, "cards": ["lava suit"]}, ROUND, [0]),
    ("escapes", HOME, ["Down"], [0]),
    ("game_ends", {"total": 99, "at": 1}, ["Down", END, END], [0, 1, 2]),
]
# fmt: on


@pytest.mark.parametrize(("when", "where", "moves", "seats"), MOMENTS)
def test_a_moment_comes_about(when, where, moves, seats):
    match = play(staged({"when": when, "effect": "gain_points"}, **where), *moves)
    assert [event.target for event in fired(match)] == seats


def test_the_game_starts_once_the_cards_are_drafted():
    match = Match(Design.of(GAME, {"draft": "random"}).with_idea("late-seat-ap"))
    assert [ap(match), *(ap(play(match, END)) for _ in range(5))] == [4, 5, 6, 7, 4, 4]


# What seat 1 finds as it keeps its first stone, a gold one, on square 22.
FACTS = {"tier": "orange", "ground": "a mine", "mine": "1", "stone_tier": "orange"} | {
    "height": 22, "stone_worth": 2, "points": 6, "standing": 4, "stones": 4, "green_stones": 3, "orange_stones": 1,
    "red_stones": 0, "rocks": 1, "sets": 0, "alike": 1, "ap": 7, "debt": 0, "digs_this_turn": 1, "digs_here": 1,
    "company": 0, "peak": 22, "seats_before": 0, "lava_gap": 9, "escaped_count": 0, "dead_count": 0, "round": 3,
    "total": 27, "rounds_erupting": 0, "players": 3, "seat": 1, "rivals_in_play": 2,
    "most_stones": True, "fewest_stones": False,
    "on_slope": False, "highest": False, "lowest": False, "record": False, "first_out": True, "in_play": True,
    "dead": False, "suit_working": False, "erupted": True, "leading": False, "trailing": False,
}  # fmt: skip


def holds(when, fact, value, moves, **where):
    if isinstance(value, bool):
        condition = {"test": "is" if value else "is_not"}
    else:
        condition = {"among" if isinstance(value, str) else "value": value}
    clause = {"when": when, "effect": "lose_card", "conditions": [{"fact": fact, **condition}]}
    return bool(fired(play(staged(clause, **where), *moves)))


@pytest.mark.parametrize(("fact", "value"), FACTS.items())
def test_a_fact_is_read(fact, value):
    choices = WORDS.fact[fact].choices
    wrong = not value if isinstance(value, bool) else choices[choices.index(value) - 1] if choices else value + 1
    assert [holds("keeps", fact, each, ["Dig"], total=25, lava=4) for each in (value, wrong)] == [True, False]


@pytest.mark.parametrize(
    ("fact", "value", "before", "step", "where"),
    [
        ("uphill", True, ["Down to square 21"], "Up", {}),
        ("on_slope", True, ["Up", "Down"], "Down to slope", {}),
        ("in_stride", True, ["Down to slope"], "Down", {}),
        ("company", 1, [], "Up", {}),
        ("highest", True, ["Up"], "Up", {}),
        ("record", True, ["Up"], "Up", {}),
        ("lowest", True, ["Down"], "Down", {"at": 3}),
    ],
)
def test_a_fact_comes_true_with_a_step(fact, value, before, step, where):
    assert [holds("steps", fact, value, moves, **where) for moves in (before, [*before, step])] == [False, True]


def test_sets_of_stones():
    hand = [PYRITE, PYRITE, PYRITE, GOLD, {"tier": "red", "worth": 4}]
    assert holds("digs", "sets", 1, ["Dig"], stones=hand) and holds("digs", "alike", 3, ["Dig"], stones=hand)


def test_every_word_is_tested_here():
    assert {row[0] for row in (*EFFECTS, *AFTER_THE_ERUPTION)} | {"drop_it"} == WORDS.effect.keys()
    assert {row[0] for row in NUMBERS} | {"special_cost"} == WORDS.number.keys()
    assert {row[0] for row in MOMENTS} | {"game_starts", "special_action"} == WORDS.trigger.keys()
    assert FACTS.keys() | {"uphill", "in_stride", "place", "place_this_round"} == WORDS.fact.keys()


def test_an_effect_sets_off_the_rules_for_a_fate_and_no_others():
    rewards = [{"when": when, "effect": "gain_points"} for when in ("escapes", "steps", "digs")]
    deeds = [{"when": "special_action", "effect": effect} for effect in ("draw", "move_down", "go_home")]
    match = play(staged(*deeds, *rewards, total=21), "Use")
    assert (me(match).status, me(match).bonus) == (Status.ESCAPED, 1)


def test_a_turn_that_pays_for_itself_still_ends():
    match = staged({"when": "steps", "effect": "gain_ap", "amount": 12}, at=10)
    assert play(match, *["Up", "Down"] * 14).actor == 1


def test_a_written_card_is_an_ordinary_entry():
    """Under other names, the author's cards are played exactly as before."""
    renamed = [card.model_copy(update={"name": f"card {n}"}) for n, card in enumerate(WRITTEN)]
    written = Design.of(GAME, bots=["gambler", "saboteur", "camper", "climber"])
    for seed in range(10):
        assert Match(written, seed).finish().moves == Match(written.changed({"cards": renamed}), seed).finish().moves


def test_the_written_cards_read_plainly():
    params = GAME.params()
    assert [params.describe(card) for card in WRITTEN] == [
        "Every second slope step in a row costs you 1 AP less.",
        "A rift costs you 1 AP less.",
        "For 1 AP more, you may dig with the pick: draw an extra stone, then discard one.",
        "A Cheer costs you 1 AP less for every 3 points that the stone is worth.",
        "When you are cheered, you gain 1 AP more.",
        "Instead of hindering a player, you may pay 2 AP and take a random stone from them.",
        "You survive the lava once, and may cross it until your next turn ends.",
        "In each game, you keep the first stone that you would drop on a slope.",
    ]


@pytest.mark.parametrize(
    ("changes", "place", "words"),
    [
        ({"slope_cost": 1}, 0, "Every second slope step in a row costs you 1 AP less, but never under 1."),
        ({"10_foot_pole.amount": 3}, 1, "A rift costs you 3 AP less, but never under 1."),
        ({"mining_pick.amount": 2, "pick_cost": 3}, 2, "For 3 AP more, you may dig with the pick: draw 2 stones more"),
        ({"lava_suit.amount": 2}, 6, "You survive the lava once, and may cross it for your next 2 turns."),
        ({"big_pockets.amount": 2, "big_pockets": "turn"}, 7, "In each turn, you keep the first 2 stones that you"),
    ],
)
def test_a_card_follows_its_numbers_and_the_settings(changes, place, words):
    params = Design.of(GAME, changes).params
    assert params.describe(params.cards[place]).startswith(words)


def test_the_fewest_stones_are_shared_but_not_by_all():
    rule = {"name": "Pity", "when": "round_ends", "effect": "gain_points", "conditions": [{"fact": "fewest_stones"}]}

    def who(**where):
        return [event.target for event in fired(play(staged(rule, **where), *ROUND))]

    level = Design.of(GAME, {"staged": [{}], "clauses": [rule]})
    assert (who(), who(stones=()), fired(play(Match(level), *[END] * 4))) == ([2], [0, 2], [])


def test_a_lost_card_stops_working():
    match = staged({"when": "special_action", "effect": "lose_card"}, cards=["mining pick"])
    assert [len(offered(match, "Dig")), len(offered(play(match, ACT), "Dig"))] == [2, 1]


def test_a_rule_that_asks_who_leads_goes_by_the_last_round():
    leader = {"conditions": [{"fact": "leading"}]}
    match = staged(Clause(number="dig_cost", change="more").as_json | leader)
    play(match, "Cheer P2", "Hand over red:", "Spend no more")
    assert (points(match), offered(play(match, "Down", END, END), "Dig")) == ([19, 2, 0], ["Dig (2 AP)"])
