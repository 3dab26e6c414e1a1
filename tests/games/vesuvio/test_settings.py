"""The other readings, the costs and the house settings, on boards set up by hand; and the figures of how play went."""

import pytest

import core
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.errors import InputError
from core.games.vesuvio import GAME
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.state import Spent
from tests.games.strategies import play
from tests.games.vesuvio.test_rules import END, PYRITE, ROCK, SAPPHIRE, SCROLL, ap, me, offered, position


def figures(changes, bots, games=200):
    found = core.simulate(core.design("vesuvio", changes, bots=bots), games=games).metrics
    return {name: estimate.value for name, estimate in found.items()}


def test_v5_unspent_ap_can_be_saved_but_gifted_ones_cannot():
    assert ap(play(position(1, unspent_ap="saved"), "Up", END, END)) == 11
    match = position(1, 9, stones=[[], [SAPPHIRE]], unspent_ap="saved")
    assert ap(play(match, "Cheer", "Hand over", "Spend no more", END)) == 4


@pytest.mark.parametrize(
    ("reading", "total", "move", "left"),
    [
        ("slides", 21, "Down", 2),
        ("any_descent", 21, "Down", 1),
        ("any_descent", 0, "Down", 2),
        ("any_descent", 21, "Up", 2),
    ],
)
def test_v17_every_way_down_a_slope_can_drop_stones(reading, total, move, left):
    match = position(38, stones=[[ROCK, PYRITE]], total=total, stones_drop_on=reading)
    assert len(me(play(match, move)).stones) == left


def test_the_corrected_marks():
    marks = {rule.id: rule.mark for rule in GAME.rulebook(GAME.params())}
    assert [marks[f"V{n}"] for n in (2, 3, 5, 7, 13, 17)] == ["settled", "written", *["settled"] * 4]


@pytest.mark.parametrize(
    ("changes", "moves", "spent"),
    [
        ({"trail_cost": 3}, ["Down to square 21"], 3),
        ({"slope_cost": 5}, ["Down to slope"], 5),
        ({"mine_1_cost": 6}, ["Dig (6 AP)"], 6),
        ({"slide_cost": 3}, ["Slide"], 3),
        ({"hinder_cost": 4}, ["Up", "Hinder P2 (4 AP)"], 5),
        ({"sieve_cost": 0}, ["Up", "Sieve"], 1),
        ({"cheer_cost": 2, "cheer_gift": 0}, ["Cheer", "Hand over"], 6),
    ],
)
def test_each_cost_is_a_setting(changes, moves, spent):
    match = position(
        22, 23, tiles={22: 1}, gear=["sieve"], stones=[[], [SAPPHIRE]], total=21, action_points=8, **changes
    )
    assert 8 - ap(play(match, *moves)) == spent


def test_what_is_paid_at_once_is_not_offered_on_credit():
    match = play(position(21, 22, total=21, hinder_cost=4, slide_cost=4), "Up")
    assert offered(match, "Hinder") == offered(match, "Slide") == []


def test_a_long_slide_that_drops_more():
    match = position(33, stones=[[ROCK, PYRITE, SCROLL]], total=21, slide_reach=4, slide_drops=2)
    assert len(me(play(match, "Slide to slope B1")).stones) == 1


@pytest.mark.parametrize(
    ("draft", "seats"), [("pick", [0, 1, 2, 0, 1, 2]), ("snake", [0, 1, 2, 2, 1, 0]), ("reverse", [2, 1, 0, 2, 1, 0])]
)
def test_who_picks_when(draft, seats):
    assert Match(Design.of(GAME, {"players": 3, "draft": draft})).finish().actors[:7] == [*seats, 0]


@pytest.mark.parametrize(
    ("order", "later_rounds"),
    [
        ("seats", [0, 1, 2, 0, 1, 2]),
        ("rotating", [1, 2, 0, 2, 0, 1]),
        ("back_and_forth", [2, 1, 0, 0, 1, 2]),
        ("last_place_first", [1, 2, 0, 1, 2, 0]),
        ("lowest_first", [2, 0, 1, 2, 0, 1]),
    ],
)
def test_who_moves_when(order, later_rounds):
    match = position(5, 9, 2, stones=[[SAPPHIRE], [ROCK], [PYRITE]], turn_order=order)
    assert play(match, *[END] * 9).actors[3:] == later_rounds


def test_a_random_order_gives_everybody_one_turn_a_round():
    design = Design.of(GAME, {"players": 3, "equipment": False, "turn_order": "random"})
    actors = play(Match(design), *[END] * 150).actors
    assert len({tuple(actors[n : n + 3]) for n in range(0, 150, 3)}) == 6
    assert all(sorted(actors[n : n + 3]) == [0, 1, 2] for n in range(0, 150, 3))


def test_fixed_tiles_stay_put_and_come_out_of_the_mix():
    design = Design.of(GAME, {"fixed_tiles": "a1:Dirt, 12:4, 5:rift"})
    assert design.params.fixed_tiles == "5:rift,12:4,A1:dirt"
    boards = [Match(design, seed).view().tiles for seed in range(10)]
    assert {(tiles[5], tiles[12], tiles[35], tiles.count(RIFT), tiles.count(4)) for tiles in boards} == {
        (RIFT, 4, DIRT, 5, 5)
    }
    assert len({tuple(tiles) for tiles in boards}) == 10


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"fixed_tiles": "C1:1"}, "no square C1"),
        ({"fixed_tiles": "0:1"}, "no square 0"),
        ({"fixed_tiles": "3:1,3:2"}, "twice"),
        ({"fixed_tiles": "3:3"}, "must be square:tile"),
        ({"fixed_tiles": "3:rift,4:rift", "rifts": 1}, "fixed as rifts: 2, of only 1"),
    ],
)
def test_tiles_that_cannot_be_fixed(changes, cause):
    with pytest.raises(InputError, match=cause):
        Design.of(GAME, changes)


def test_ap_and_forced_turns_are_counted():
    match = position(22, 23, tiles={23: 4}, draws=[], stones=[[ROCK]], total=21, hinder_debt=5, action_points=5)
    play(match, "Up", "Hinder", "Dig")  # the second seat's turn then goes on its debt
    play(match, "Down to square 22", "Slide to slope A1", END)
    spent = match.state.counts.ap_spent
    assert [spent[use] for use in Spent] == [2, 4, 1, 6, 2]
    assert (match.state.counts.turns, match.state.counts.free_turns) == (4, 2)  # the fourth has only just begun


def test_shares_of_ap_add_up_and_options_follow_the_bots():
    plodders, saboteurs = figures({}, "plodder"), figures({}, "saboteur")
    assert sum(value for name, value in saboteurs.items() if name.startswith("ap_")) == pytest.approx(1)
    assert {value for name, value in plodders.items() if name.startswith("use_rate_")} == {0}
    assert min(saboteurs[f"use_rate_{option}"] for option in ("cheer", "hinder", "slope", "slide", "sieve")) > 0
    assert "use_rate_cheer" not in figures({"cheer": False}, "plodder", 1)


@pytest.mark.parametrize(
    ("changes", "bot", "rate"),
    [
        ({}, "camper:points=0", 1),
        ({"eruption_threshold": 150}, "camper:points=0", 0),  # nobody could set it off
        ({"mine_uses": 1, "mines_1": 1, "mines_2": 0, "mines_4": 0}, "camper:points=0", 0),
        ({"slopes": "none", "action_points": 1}, "climber", 0),  # a long walk is no stand-off
        ({}, "prospector", 0),
    ],
)
def test_stand_offs(changes, bot, rate):
    assert figures(changes, bot)["standoff_rate"] == rate


def test_the_chance_that_a_stone_sets_it_off():
    assert figures({"eruption_counts": "stones", "eruption_threshold": 9}, "gambler")[
        "eruption_chance"
    ] == pytest.approx(0.1)


def test_look_ahead_does_not_know_the_limit_on_rounds():
    short, long = (Match(Design.of(GAME, {"max_rounds": n}, "search:budget=20")) for n in (5, 200))
    while not (short.over or long.view().round > 4):
        assert short.bot_move() == long.bot_move()
        for match in (short, long):
            match.play(match.bot_move())
