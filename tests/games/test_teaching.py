import pytest

from core.analysis.moments import find_moment
from core.engine.contract.design import Design
from core.errors import InputError
from core.registry import NAMES, find_game


@pytest.mark.parametrize(
    ("name", "moment"),
    [(name, moment) for name in NAMES for moment in find_game(name).moments],
    ids=lambda each: getattr(each, "label", each),
)
def test_show_me_opens_just_before_the_moment(name, moment):
    design = Design.of(find_game(name), {"turns": 80, "mercy": 9} if name == "worrywart" else {})
    match, before = find_moment(design, moment, 0)
    kinds = [[getattr(event, "kind", type(event)) for event in events] for events in match.events[1:]]
    assert next(step for step, happened in enumerate(kinds) if moment.event in happened) == before


@pytest.mark.parametrize(
    ("name", "changes", "label", "reason"),
    [
        ("stressor", {"carry_over": 0}, "A card carried over", "no card is carried over"),
        ("stressor", {"players": 1}, "A reshuffle", "at most 28 of the 52"),
        ("vesuvio", {"cheer": False}, "A Cheer", "switched off"),
        ("vesuvio", {"slopes": "none"}, "Lava cutting the trail", "no slope"),
        ("worrywart", {"mercy": 3}, "A long drought", "longer than 3"),
        ("worrywart", {"reopen_chance": 0}, "A reopened Worry", "did not happen in"),
    ],
)
def test_show_me_says_when_it_cannot(name, changes, label, reason):
    moment = next(moment for moment in find_game(name).moments if moment.label == label)
    with pytest.raises(InputError, match=reason):
        find_moment(Design.of(find_game(name), changes), moment, 0)
