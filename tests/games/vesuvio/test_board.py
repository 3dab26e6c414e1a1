"""V1 to V4: building the mountain."""

from collections import Counter

import pytest

from core.engine.contract.design import Design, preset_params
from core.engine.playing.match import Match
from core.errors import InputError
from core.games.vesuvio import GAME
from core.games.vesuvio.rules.board import mountain

DEFAULT = Design.of(GAME)


def test_example_1_depths():
    depths = {square: mountain(DEFAULT.params)[square].depth for square in (34, 33, 14, 13, 22, 3, 4, 1, 15)}
    assert depths == {34: 1, 33: 2, 14: 7, 13: 8, 22: 13, 3: 16, 4: 17, 1: 18, 15: 20}


def test_v1_v2_tiers():
    assert [place.tier for place in mountain(DEFAULT.params)[1:]] == [0] * 12 + [1] * 12 + [2] * 10 + [0, 1, 1, 1, 2, 2]


def test_v3_every_square_gets_a_tile():
    view = Match(DEFAULT).view()
    assert (Counter(view.tiles[1:]), view.stacks) == ({0: 15, 3: 5, 1: 10, 2: 5, 4: 5}, [15, 15, 15])


@pytest.mark.parametrize("players", [1, 3, 4])
def test_v4_the_draft_goes_in_seat_order(players):
    match = Match(DEFAULT.changed({"players": players}))
    assert len(match.legal()) == 2 * players
    for _ in range(2 * players):
        match.play(match.legal()[0])
    assert match.actors == [*range(players)] * 2
    assert (match.view().round, match.actor, [len(each.gear) for each in match.view().geologists]) == (
        1,
        0,
        [2] * players,
    )


def test_v4_equipment_dealt_or_left_out():
    for changes, cards in (({"draft": "random"}, 2), ({"equipment": False}, 0)):
        view = Match(DEFAULT.changed(changes)).view()
        assert (view.round, {len(each.gear) for each in view.geologists}) == (1, {cards})


def test_neither_bots_nor_other_settings_change_a_shuffle():
    games = [
        Match(DEFAULT.changed(changes).seated(bot), 9).finish()
        for bot, changes in (("plodder", {}), ("saboteur", {"equipment": False}))
    ]
    drawn = [list(game.state.piles[0].cards[:6]) for game in games]
    assert min(game.state.piles[0].taken for game in games) >= 6
    assert (drawn[0], games[0].view().tiles) == (drawn[1], games[1].view().tiles)


def test_shortening_a_tier_moves_the_slopes_and_lengthening_it_moves_them_back():
    design = DEFAULT
    for length in range(11, 1, -1):
        design = design.changed({"tier_lengths": f"12,{length},10"})
    assert design.params.slopes == "3-14:2,13-23:4"
    assert design.changed({"tier_lengths": [12, 12, 10]}) == DEFAULT


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mines_1": 40}, "55 tiles, and the board has only 40"),
        ({"slopes": "3-50:2"}, "slopes: 3-50 is off the trail"),
        ({"slopes": "9-3:2"}, "slopes: 9-3 does not go uphill"),
        ({"slopes": "3-9:9"}, "1 to 8 squares"),
        ({"tier_lengths": "12,12"}, "tier_lengths must be three lengths"),
        ({"red": "61x1"}, "red has 61 stones"),
        ({"green": "1x51"}, "worth 0 to 50"),
        ({"green": "lots"}, "green must be count x value"),
        ({"green": ""}, "green must be count x value"),
        ({"green": 7}, "green must be count x value"),
        ({"players": 2, "handicap": "red", "handicap_seat": 3}, "handicap_seat is 3"),
    ],
)
def test_a_board_that_cannot_be_built_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        DEFAULT.changed(changes)


def test_a_volcano_that_can_never_erupt_gets_a_warning():
    assert DEFAULT.params.warnings() == []
    assert "cannot pass 113" in DEFAULT.changed({"eruption_threshold": 113}).params.warnings()[0]
    assert "no mines" in DEFAULT.changed({"mines_1": 0, "mines_2": 0, "mines_4": 0}).params.warnings()[0]


def test_the_2011_prototype():
    assert preset_params(GAME, "prototype-2011").differences(DEFAULT.params) == {
        "eruption_threshold": 14,
        "green": "6x0,6x1,3x3",
        "red": "2x2,6x3,6x4,1x10",
        "equipment": False,
        "hinder": False,
        "two_mine_choice": True,
    }
