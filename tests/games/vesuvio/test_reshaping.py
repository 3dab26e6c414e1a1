"""Editing the board by tapping its picture."""

import pytest

import core
from core.errors import InputError
from core.games.vesuvio.rules.notation import DIRT, RIFT, SHUFFLED
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies import reshaping
from core.games.vesuvio.studies.printing import pages

FIXED = VesuvioParams.checked({"fixed_tiles": "5:rift,A2:1,B1:2,B4:4"})


def test_fixed_tiles_stay_with_their_slope():
    assert reshaping.remove_slope(FIXED, 0) == {"slopes": "14-33:4", "fixed_tiles": "5:rift,A1:2,A4:4"}
    assert reshaping.change_slope(FIXED, 1, squares=3)["fixed_tiles"] == "5:rift,A2:1,B1:2"


def test_a_slope_goes_uphill_whichever_end_is_tapped_first():
    assert reshaping.add_slope(FIXED, 20, 7)["slopes"] == "3-22:2,14-33:4,7-20:2"
    assert reshaping.change_slope(FIXED, 0, foot=30)["slopes"] == "22-30:2,14-33:4"
    for other in (20, 35):
        with pytest.raises(InputError, match="two different squares of the trail"):
            reshaping.add_slope(FIXED, 20, other)


def test_fixing_a_tile_that_the_box_lacks_adds_one_in_place_of_dirt():
    assert reshaping.fix_tile(FIXED.changed({"rifts": 1}), 6, RIFT)["rifts"] == 2
    assert reshaping.fix_tile(FIXED, 5, SHUFFLED) == {"fixed_tiles": "A2:1,B1:2,B4:4"}
    full = FIXED.changed({"mines_1": 25})
    with pytest.raises(InputError, match="no dirt tile to spare"):
        reshaping.fix_tile(full, 6, DIRT)
    with pytest.raises(InputError, match="more tiles than squares"):
        reshaping.remove_slope(full, 0)


def test_the_kit_prints_a_fixed_tile_on_the_board_and_not_among_the_loose_ones():
    board, tiles = pages(core.design("vesuvio", {"fixed_tiles": "1:dirt,2:dirt"}))[2:4]
    assert (board.count(">dirt<"), tiles.count(">dirt<")) == (2, 13)
