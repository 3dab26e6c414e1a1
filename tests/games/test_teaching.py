import pytest

from core.analysis.moments import find_moment
from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.engine.playing.match import Match, default_names
from core.errors import InputError
from core.registry import NAMES, find_game

TOLD = {
    "stressor": ["with worries of 12 against 14, and scores 4 points", "aborts", "has not slept", "keeps 9♥"],
    "vesuvio": [
        "keeps pyrite (1)",
        "keeps rock (0)",
        "The total of 10 is over 8",
        "advances 2 squares",
        "slides",
        "drops",
    ],
    "worrywart": ["Turn 1: the card is 7♦", "Turn 3: the card is 4♥", "Turn 6: the card is K♥", "closed happily"],
}


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_goes_as_its_words_say(name):
    lesson = (game := find_game(name)).lesson
    match = Match(Design.of(game, lesson.changes), script=lesson.script).replay(move for _, move in lesson.steps)
    told = " ".join(
        line.text for step in range(len(match.events)) for line in match.lines(step, Voice(default_names(4)))
    )
    assert [words for words in TOLD[name] if words not in told] == []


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
