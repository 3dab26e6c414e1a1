"""V5 to V20 and the worked examples, on boards set up by hand.

The short slope is squares 35 and 36 (A1, A2), and the long one 37 to 40 (B1 to B4).
"""

import pytest

from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.games.vesuvio import GAME
from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.notation import RIFT
from core.games.vesuvio.rules.pieces import gain
from core.games.vesuvio.rules.state import Status
from core.games.vesuvio.text.reasons import unavailable
from tests.games.strategies import play

ROCK, PYRITE, SAPPHIRE = 0, 7, 14
FORMATION, SCROLL = 128, 142
END = "End the turn"


def position(*squares, tiles=None, gear=(), stones=(), draws=(), total=0, lava=0, **changes):
    """A player on each square, and dirt wherever `tiles` says nothing. Seat 1 is to move."""
    bare = {"players": len(squares), "staged": [{"players": [{"cards": [card] * bool(card)} for card in gear]}]}
    bare |= {"rifts": 0, "mines_1": 0, "mines_2": 0, "mines_4": 0}
    match = Match(Design.of(GAME, bare | changes))
    state = match.state
    for square, tile in (tiles or {}).items():
        state.tiles[square] = tile
    for seat, square in enumerate(squares):
        state.geologists[seat].square = square
    for seat, held in enumerate(stones):
        for stone in held:
            gain(match.rules, state.geologists[seat], stone)
    state.chance.script[: len(draws)], state.chance.script_length = [stone % 64 for stone in draws], len(draws)
    state.total, state.lava, state.eruption_round = total, lava, int(total > match.rules.eruption_threshold)
    return match


def me(match, seat=0):
    return match.view().geologists[seat]


def ap(match):
    return match.view().ap


def offered(match, verb):
    return [name for move in match.legal() if (name := match.name_move(move, ["P1", "P2", "P3"])).startswith(verb)]


def burning(match):
    return {square for square, place in enumerate(mountain(match.design.params)) if place.depth <= match.view().lava}


def test_example_2_the_lava_advances_by_the_excess():
    match = play(position(25, 1, tiles={25: 1, 1: 1}, draws=[FORMATION, PYRITE, PYRITE + 1], total=19), "Dig", END)
    assert (match.view().erupted, burning(match)) == (True, set())
    assert burning(play(match, END)) == {34, 33, 32, 40}
    assert play(match, END, "Dig", "Dig", END).view().lava == 8


@pytest.mark.parametrize(("card", "cost"), [(None, 5), ("ice pick", 4)])
def test_example_3_up_the_short_slope(card, cost):
    match = position(3, gear=[card], action_points=8)
    assert match.view().walks[22] == (cost, [35, 36, 22])
    assert ap(play(match, "Up to slope A1", "Up to slope A2", "Up to square 22")) == 8 - cost


def test_example_3_down_by_a_slide():
    match = play(position(22, stones=[[PYRITE, ROCK]], total=21), "Slide to slope A1", "Down to square 3")
    assert (ap(match), len(me(match).stones), match.view().total) == (2, 1, 21)


def test_example_4_an_unfinished_dig():
    match = play(position(1, 0, tiles={4: 4}), "Up to square 2", "Up to square 3", "Up to square 4", "Dig")
    assert (match.actor, me(match).owed, me(match).stones) == (1, 3, [])
    assert (ap(play(match, END)), len(me(match).stones)) == (1, 2)


def test_example_5_the_rope_and_the_scroll():
    match = position(1, 30, gear=["rope"], stones=[[], [SCROLL]])
    play(match, "Up to square 2", "Up to square 3", "Cheer P2", "Hand over")
    assert (match.actor, ap(match), me(match).debt, me(match).points) == (1, 15, 8, 15)
    assert [play(match, name).actor for name in ("Spend no more", END, END, END)] == [1, 1, 1, 0]
    assert ap(match) == 4


def test_v5_unspent_ap_are_lost():
    assert ap(play(position(1), "Up to square 2", END)) == 4


def test_v6_a_step_onto_new_lava_is_paid_for_and_lost():
    match = play(position(31, tiles={31: RIFT}, total=23, action_points=2), "Up to square 32")
    assert (me(match).square, ap(match), me(match).owed) == (31, 1, 0)


def test_v6_a_started_dig_draws_what_is_left():
    match = play(position(1, 2, tiles={1: 4, 2: 1}, green="1x1", action_points=3), "Dig", "Dig", END)
    assert (me(match).stones, ap(match), offered(match, "Dig")) == ([], 2, [])


def test_v7_the_ice_picks_pair_lasts_into_the_next_turn_but_not_past_another_action():
    match = position(14, gear=["ice pick"], tiles={39: 1}, action_points=8)
    assert offered(play(match, "Up to slope B1", END), "Up") == ["Up to slope B2 (1 AP)"]
    assert offered(play(match, "Up to slope B2"), "Up") == ["Up to slope B3 (2 AP)"]
    assert offered(play(match, "Up to slope B3", "Dig"), "Up") == ["Up to slope B4 (2 AP)"]


def test_v7_a_rift_neither_gets_nor_earns_the_discount():
    match = play(position(14, gear=["ice pick"], tiles={37: RIFT}, action_points=8), "Up to slope B1")
    assert offered(match, "Up") == ["Up to slope B2 (3 AP)"]
    assert offered(play(match, "Up to slope B2"), "Up") == ["Up to slope B3 (2 AP)"]


@pytest.mark.parametrize(
    ("charged", "card", "costs"),
    [("leaving", None, [1, 3]), ("leaving", "10-foot pole", [1, 2]), ("entering", None, [3, 1])],
)
def test_v8_rifts(charged, card, costs):
    match = position(5, tiles={6: RIFT}, gear=[card], rift_charged=charged, action_points=8)
    assert [8 - ap(play(match, "Up")), 8 - costs[0] - ap(play(match, "Up"))] == costs


def test_v9_a_mine_draws_from_its_own_tier_and_may_run_out():
    match = play(position(13, tiles={13: 1}, mine_uses=2), "Dig", "Dig")
    assert (match.view().stacks, match.view().tiles[13], offered(match, "Dig")) == ([15, 13, 15], 0, [])


@pytest.mark.parametrize(("mine", "choice", "drawn", "kept"), [(1, False, 2, 1), (4, False, 3, 2), (2, True, 3, 1)])
def test_v10_the_pick_discards_only_the_surplus(mine, choice, drawn, kept):
    match = position(
        1,
        tiles={1: mine},
        gear=["mining pick"],
        draws=[SAPPHIRE, ROCK, ROCK + 1],
        action_points=8,
        two_mine_choice=choice,
    )
    assert (len(play(match, "Dig with the pick").view().drawn), match.view().total) == (drawn, 0)
    play(match, "Discard flawed sapphire", *["Discard rock"] * (drawn - kept - 1))
    assert (len(me(match).stones), match.view().total, ap(match)) == (kept, 0, 7 - mine)


@pytest.mark.parametrize(("wearer", "reading", "gift"), [(1, "cheered", 2), (0, "cheered", 1), (0, "cheerer", 2)])
def test_v11_the_bright_suit(wearer, reading, gift):
    gear = ["bright suit" if seat == wearer else None for seat in range(2)]
    match = play(position(1, 9, gear=gear, stones=[[], [PYRITE]], bright_suit=reading), "Cheer P2", "Hand over")
    assert (match.actor, ap(match)) == (1, gift)
    assert (play(match, "Spend no more").actor, ap(match)) == (0, 3)


def test_v11_who_may_cheer():
    stones = [[ROCK], [SAPPHIRE, PYRITE]]
    for barred in (
        position(0, 9, stones=stones),
        position(9, 0, stones=stones),
        position(1, 9),
        position(1, 9, stones=stones, cheer=False),
        position(1, 9, stones=stones, cheer_range="same_square"),
    ):
        assert offered(barred, "Cheer") == []
    match = play(position(1, 9, stones=stones), "Cheer P2", "Hand over green: pyrite")
    assert offered(match, "Cheer") == offered(play(match, "Spend no more"), "Cheer") == []  # with a gift; twice
    assert "once a turn" in unavailable(match.design.params, match.view(), match.legal())["Cheer"]


def test_v11_gifted_ap_pay_for_an_unfinished_action_but_not_for_debt():
    match = position(1, 9, tiles={9: 4}, stones=[[], [SAPPHIRE]], action_points=2)
    play(match, END, "Dig").state.geologists[1].debt = 2
    play(match, "Cheer P2", "Hand over")
    assert (ap(match), len(me(match, 1).stones), me(match, 1).debt) == (1, 2, 2)


def test_v11_an_eruption_does_not_end_gifted_ap():
    match = play(
        position(5, 1, tiles={1: 1}, stones=[[], [SAPPHIRE]], draws=[PYRITE], total=20), "Cheer P2", "Hand over", "Dig"
    )
    assert (match.view().erupted, match.actor, ap(match)) == (True, 1, 2)
    assert (me(play(match, "Down to base camp"), 1).status, match.actor, ap(match)) == (Status.ESCAPED, 0, 1)


def test_v12_hinder_follows_a_step_once():
    assert offered(position(2, 2), "Hinder") == []
    match = play(position(1, 2, 2), "Up", "Hinder P2")
    assert (ap(match), offered(match, "Hinder")) == (2, [])
    assert ap(play(match, END)) == 2
    assert (
        offered(play(position(1, 0), "Down"), "Hinder")
        == offered(play(position(1, 2, hinder=False), "Up"), "Hinder")
        == []
    )
    assert offered(play(position(1, 2, tiles={2: 1}), "Up", "Dig"), "Hinder") == []


def test_v12_the_sieve():
    match = play(position(1, 2, gear=["sieve"], stones=[[], [SCROLL]]), "Up", "Sieve")
    assert (ap(match), me(match).points, me(match, 1).points, me(match, 1).debt) == (1, 15, 0, 0)
    assert offered(play(position(1, 2, gear=["sieve"]), "Up"), "Sieve") == []
    assert offered(play(position(1, 2, gear=["sieve"], stones=[[], [ROCK]], action_points=2), "Up"), "Sieve") == []


@pytest.mark.parametrize(
    ("total", "stone", "counts", "erupts"),
    [(19, PYRITE, "value", False), (20, PYRITE, "value", True), (20, ROCK, "value", False), (20, ROCK, "stones", True)],
)
def test_v13_it_erupts_above_the_threshold(total, stone, counts, erupts):
    assert (
        play(position(1, tiles={1: 1}, draws=[stone], total=total, eruption_counts=counts), "Dig").view().erupted
        == erupts
    )


def test_v14_lava_before_every_turn_even_one_lost_to_debt_and_under_a_cap():
    match = position(1, 2, 3, total=25, lava_timing="turn", lava_speed_cap=2)
    match.state.geologists[1].debt = 4
    assert (play(match, END).actor, match.view().lava) == (2, 4)


def test_v15_lava_cuts_the_trail_and_removes_tiles():
    match = position(15, total=21, lava=7)
    assert (14 in burning(match), offered(match, "Down")) == (True, [])
    assert 0 not in burning(position(1, total=21, lava=500))


def test_v16_the_lava_kills():
    match = play(position(34, stones=[[SCROLL]], total=21), END)
    assert (match.over, me(match).status, match.result().score[0], match.result().wiped_out) == (
        True,
        Status.DEAD,
        0,
        1,
    )


def test_v16_the_suit_lasts_one_turn_and_works_once():
    def caught():
        return play(position(34, tiles={34: 1, 33: RIFT}, gear=["lava suit"], total=22), END)

    assert offered(caught(), "Dig") == []
    assert me(play(caught(), "Down", END)).status == Status.DEAD
    match = play(caught(), "Down", "Down to square 32 (1 AP)", "Down", "Down")
    assert (me(match).status, me(match).square) == (Status.IN_PLAY, 30)
    assert me(play(match, END)).status == Status.DEAD
    assert offered(position(15, gear=["lava suit"], total=21, lava=7), "Down") == []  # it has not started


def test_v16_the_suit_ends_with_a_turn_lost_to_debt():
    match = position(34, gear=["lava suit"], total=21)
    match.state.geologists[0].debt = 4
    assert me(play(match, END)).status == Status.DEAD


@pytest.mark.parametrize(
    ("start", "tiles", "changes", "squares"),
    [
        (33, {}, {}, ["B4", "B3"]),
        (33, {}, {"total": 0}, []),
        (33, {33: RIFT}, {}, []),
        (33, {40: RIFT}, {}, ["B4"]),
        (33, {39: RIFT}, {}, ["B4", "B3"]),
        (33, {39: RIFT}, {"rift_charged": "entering"}, ["B4"]),
        (38, {}, {}, ["B1"]),
        (37, {}, {}, []),
        (14, {}, {}, []),
    ],
)
def test_v17_where_a_slide_may_go(start, tiles, changes, squares):
    assert [
        name.split()[3] for name in offered(position(start, tiles=tiles, **{"total": 21} | changes), "Slide")
    ] == squares


@pytest.mark.parametrize(("reading", "left"), [("game", [3, 2, 1]), ("turn", [3, 2, 2])])
def test_v17_big_pockets(reading, left):
    match = position(33, gear=["big pockets"], stones=[[ROCK, PYRITE, SCROLL]], total=21, big_pockets=reading)
    assert [len(me(play(match, *moves)).stones) for moves in (["Slide"], ["Slide"], [END, "Slide"])] == left


def test_v17_big_pockets_are_not_spent_on_nothing():
    assert list(me(play(position(33, gear=["big pockets"], total=21), "Slide")).gear.values()) == [""]


def test_v18_base_camp_is_safe_at_the_moment_of_eruption():
    match = play(position(1, 0, tiles={1: 1}, draws=[PYRITE], total=20), "Dig")
    assert me(match, 1).status == Status.ESCAPED
    assert play(match, "Down").result().win[:2] == [420, 0]


@pytest.mark.parametrize(
    ("stones", "wins"),
    [
        ([[SAPPHIRE], [PYRITE]], [420, 0]),
        ([[PYRITE, ROCK], [PYRITE + 1]], [0, 420]),
        ([[PYRITE], [PYRITE + 1]], [210, 210]),
        ([[ROCK], [ROCK + 1]], [210, 210]),
    ],
)
def test_v19_most_points_then_fewest_stones(stones, wins):
    assert play(position(1, 1, stones=stones, total=21), "Down", "Down").result().win[:2] == wins


def test_v20_a_stall_has_no_winner_and_no_scores():
    result = play(position(1, stones=[[SCROLL]], max_rounds=5), *[END] * 5).result()
    assert (result.stalled, result.counted, result.score[0], result.win[0]) == (1, 0, 0, 0)


def test_v4_stones_are_private_but_for_their_tier():
    seen = position(1, 2, stones=[[ROCK], [SCROLL]]).view(0).geologists
    assert [(each.stones, each.points) for each in seen] == [([(0, ROCK)], 0), ([(2, None)], None)]


@pytest.mark.parametrize(
    ("handicap", "square", "verb"), [("slopes", 3, "Up to slope"), ("red", 24, "Up"), ("cheer", 1, "Cheer")]
)
def test_a_handicap_denies_one_seat_one_option(handicap, square, verb):
    found = [
        offered(position(square, 9, stones=[[], [ROCK]], handicap=handicap, handicap_seat=seat), verb)
        for seat in (1, 2)
    ]
    assert [len(moves) for moves in found] == [0, 1]


def test_visits_are_counted_square_by_square():
    match = play(
        position(0, tiles={2: 1}, draws=[PYRITE], total=20, action_points=8), "Up", "Up", "Dig", "Down", "Down"
    )
    assert (match.result().visited[0], match.result().squares_unused) == (0b110, 38)
