"""A designer's own counters, places among the players, and settings that go by the number of players."""

import pytest

import core
from core.engine.clauses import drafting
from core.engine.clauses.reporting import counters_of
from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.design_file import read_design, write_design
from core.formats.link import Scene, read_token, write_token
from tests.games.strategies import play
from tests.games.stressor.test_house_rules import ruled, scores
from tests.games.vesuvio.test_house import BOARD, END, GAME, fired, staged

TREMORS = Design.of(GAME, bots="mixed").with_idea("tremors")
THRESHOLDS = [{"setting": "eruption_threshold", "players": [2, 3, 4], "values": [14, 18, 22]}]
VARIED = Design.of(GAME, {"by_players": THRESHOLDS}, "mixed")


def test_the_third_tremor_sets_off_the_eruption():
    assert [rule.text for rule in TREMORS.rulebook[-3:]] == [
        "The table has one Tremor counter, which starts at 0 and which everybody can see.",
        "When a player keeps a stone from a dig, if the stone is worth exactly 0 points, "
        "the Tremor counter goes up by 1.",
        "When the Tremor counter reaches 3, the total passes the threshold at once.",
    ]
    design = TREMORS.changed(BOARD | {"orange": "30x0", "staged": [{"players": [{"square": 22}]}]})
    match = play(Match(design), "Dig", "Dig")
    assert (counters_of(design.params, match.state), match.view().erupted) == ([("Tremor", None, 2)], False)
    said = [line.text for line in play(match, "Dig").lines(3, Voice("ABCD"))]
    assert said[2:5] == [
        "A tremor: the Tremor counter goes up by 1, to 3.",
        "The third tremor: the total passes the threshold at once.",
        "The total of 21 is over 20: the volcano erupts!",
    ]


def test_each_player_has_their_own_counter_and_it_can_start_again():
    yawn = {"when": "waits", "effect": "counter_up_yawn", "amount": 2}
    full = {"when": "counter_reaches_yawn", "reaches": 3}
    rules = (
        yawn,
        full | {"name": "Pay", "effect": "gain_points", "per": "counter_is_yawn"},
        full | {"name": "Again", "effect": "counter_reset_yawn"},
    )
    match = play(ruled(*rules, counters=[{"name": "Yawn", "of": "player"}]), "Wait", "Wait", "Wait")
    assert (scores(match), [each.value for each in counters_of(match.design.params, match.state)]) == ([4, 0], [0, 2])
    assert match.design.rulebook[-2].text == (
        "When a player's Yawn counter reaches 3, they gain 1 point for every 1 on their Yawn counter, up to 20."
    )


def test_counters_that_set_each_other_off_come_to_rest():
    rules = [{"name": "Start", "when": "waits", "effect": "counter_up_a"}]
    for one, other in ("ab", "ba"):
        reached = {"when": f"counter_reaches_{one}", "reaches": 1}
        rules += [
            reached | {"name": f"{one}1", "effect": f"counter_reset_{one}"},
            reached | {"name": f"{one}2", "effect": f"counter_up_{other}"},
        ]
    assert 10 < len(fired(play(ruled(*rules, counters=[{"name": "A"}, {"name": "B"}]), "Wait"))) < 100


def test_rules_follow_a_counter_that_is_renamed():
    renamed = TREMORS.changed(drafting.counter_changed(TREMORS.params, 0, {"name": "Böse Omen"}))
    assert renamed.rulebook[-1].text == "When the Böse Omen counter reaches 3, the total passes the threshold at once."
    assert Match(renamed).finish().moves == Match(TREMORS).finish().moves


def test_the_first_three_out_take_the_prizes():
    players = [{"square": 22}, {"square": 1}, {}, {}]
    design = Design.of(GAME, {"staged": [{"total": 20, "players": players}], "orange": "30x2", **BOARD}, "plodder")
    match = play(Match(design.with_idea("podium")), "Dig", END, "Down")
    assert [each.bonus for each in match.view().geologists] == [0, 1, 5, 5]  # two share first place, so none is second


def test_a_race_can_start_afresh_and_a_cards_holder_races_everybody():
    second = {"when": "stops", "effect": "gain_points", "conditions": [{"fact": "place_this_round", "among": "second"}]}
    assert [event.target for event in fired(play(staged(second), *[END] * 6))] == [1, 1]
    first = {"when": "stops", "effect": "gain_points", "conditions": [{"fact": "place", "among": "first"}]}
    position = [{"players": [{}, {"cards": ["medal"]}]}]
    design = Design.of(GAME, {"cards": [{"name": "medal", "clauses": [first]}], "staged": position}, "plodder")
    assert fired(play(Match(design), END, END)) == []


@pytest.mark.parametrize(
    ("fact", "test", "value", "words", "seats"),
    [
        ("stones", "most", 1, "they hold the most stones", [0]),
        ("points", "most", 2, "they have the second most points", [0]),
        ("red_stones", "fewest", 1, "they hold the fewest red stones", [0, 2]),
        ("red_stones", "fewest", 2, "they hold the second fewest red stones", []),
        ("sets", "most", 1, "they hold the most sets of all three colours", []),
    ],
)
def test_places_by_most_and_fewest(fact, test, value, words, seats):
    rule = {"when": "round_ends", "effect": "gain_points", "conditions": [{"fact": fact, "test": test, "value": value}]}
    match = play(staged(rule), END, END, END)
    assert f"if {words}, " in match.design.rulebook[-1].text
    assert [event.target for event in fired(match)] == seats


def test_one_design_has_a_threshold_for_each_number_of_players():
    designs = [VARIED.changed({"players": players}) for players in (1, 2, 3, 4)]
    assert [each.params.eruption_threshold for each in designs] == [14, 14, 18, 22]
    assert (
        Match(designs[2]).finish().events
        == Match(Design.of(GAME, {"players": 3, "eruption_threshold": 18}, "mixed")).finish().events
    )
    assert "Eruption threshold: 14, 18 and 22 for 2, 3 and 4 players" in VARIED.changes_in_words()


def test_the_setting_and_its_dials_change_one_number_of_players_at_a_time():
    moved = VARIED.changed({"eruption_threshold": 30}).changed({"eruption_threshold.for_2": "9"})
    assert (moved.params.eruption_threshold, moved.params.by_players[0].values) == (30, (9, 18, 30))
    hinder = [{"setting": "hinder", "players": [2, 3], "values": [False, True]}]
    assert [core.design("vesuvio", {"by_players": hinder, "players": n}).params.hinder for n in (2, 4)] == [False, True]


def test_they_travel_in_files_and_links():
    design = TREMORS.with_idea("podium").changed({"by_players": THRESHOLDS, "players": 3})
    assert read_design(write_design(design).encode(), GAME) == design
    assert read_token(write_token(Scene(design, 10)), GAME).scene.design == design


SECRET = [{"fact": "points", "test": "most", "value": 1}]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"counters": [{"name": "{who}"}]}, "made of letters, digits and spaces"),
        ({"counters": [{"name": "Doom"}, {"name": "doom", "of": "player"}]}, "Two counters have one name"),
        ({"counters": [{"name": name} for name in "ABCDE"]}, "can have 4 counters"),
        ({"counters": []}, "Unknown effect 'counter_up_tremor'"),
        ({"the_third_tremor.reaches": 0}, "needs the number that it reaches"),
        ({"clauses": [{"name": "Tax", "number": "dig_cost", "change": "more", "conditions": SECRET}]}, "Unknown test"),
        ({"by_players": [THRESHOLDS[0] | {"values": [14, 18]}]}, "one value for each number of players"),
        ({"by_players": [THRESHOLDS[0] | {"values": [14, 500, 22]}]}, "from 0 to 150, not '500'"),
        ({"by_players": [THRESHOLDS[0] | {"setting": "players"}]}, "players cannot depend on"),
        ({"by_players": [THRESHOLDS[0] | {"setting": "eruption"}]}, "Unknown setting 'eruption'"),
        ({"by_players": THRESHOLDS * 2}, "twice"),
    ],
)
def test_nonsense_is_refused_in_plain_words(changes, message):
    with pytest.raises(InputError) as refusal:
        TREMORS.changed(changes)
    assert message in str(refusal.value)
