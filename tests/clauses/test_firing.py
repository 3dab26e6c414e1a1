"""Each part of a clause does what its sentence says, in games of Pig."""

import pytest

import core
from core.analysis.firings import count_firings, find_firing
from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.engine.running.runner import Work
from core.errors import InputError
from tests.games.pig import GAME, HOLD, ROLL, Rolled

NAMES = ["Ann", "Bob", "Cy"]
BANK = {"when": "banks", "effect": "gain", "amount": 3}


def pig(*clauses, **changes):
    named = [{"name": f"R{number + 1}", **clause} for number, clause in enumerate(clauses)]
    return Design.of(GAME, {"players": 3, "clauses": named, **changes})


def said(design):
    return design.rulebook[-1].text


def after_ann_banks(design, scores):
    """Ann banks one point, which is among her `scores`."""
    match = Match(design)
    match.state.race.scores[:3], match.state.at_stake = [scores[0] - 1, *scores[1:]], 1
    match.play(HOLD * 256)
    return match


@pytest.mark.parametrize(
    ("clause", "sentence", "after"),
    [
        ({}, "they gain 3 points", [13, 20, 2]),
        ({"whom": "next"}, "the next player to the left gains 3 points", [10, 23, 2]),
        ({"whom": "previous"}, "the next player to the right gains 3 points", [10, 20, 5]),
        ({"whom": "others"}, "every other player gains 3 points", [10, 23, 5]),
        ({"whom": "everyone", "effect": "lose"}, "every player loses 3 points", [7, 17, 0]),
        ({"whom": "leader", "effect": "lose"}, "whoever is in the lead loses 3 points", [10, 17, 2]),
        ({"whom": "last", "effect": "give"}, "they give 3 points to whoever is in last place", [7, 20, 5]),
        (
            {"whom": "others", "per": "points", "every": 4, "amount": 1},
            "every other player gains 1 point for every 4 points that they have, up to 20",
            [10, 25, 2],
        ),
        ({"per": "points"}, "they gain 3 points for every point that they have, up to 20", [30, 20, 2]),
        ({"conditions": [{"fact": "no_score_yet"}]}, "if nobody has scored, they gain 3 points", [13, 20, 2]),
        ({"conditions": [{"fact": "leading"}]}, "if they are in the lead, they gain 3 points", [10, 20, 2]),
        (
            {"conditions": [{"fact": "trailing", "test": "is_not"}, {"fact": "seat", "value": 1}]},
            "if they are not in last place and their seat number is exactly 1, they gain 3 points",
            [13, 20, 2],
        ),
        *(
            ({"conditions": [{"fact": "points", "test": test, "value": value}]}, words, [10 + 3 * fires, 20, 2])
            for test, values in {"at_least": (11, 10), "at_most": (9, 10), "multiple_of": (4, 5)}.items()
            for fires, value in enumerate(values)
            for words in [
                f"if they have {test.replace('_', ' ').replace('mu', 'a mu')} {value} points, they gain 3 points"
            ]
        ),
    ],
)
def test_an_effect_does_what_its_sentence_says(clause, sentence, after):
    design = pig(BANK | clause)
    assert said(design) == f"When a player banks, {sentence}."
    assert list(after_ann_banks(design, [10, 20, 2]).state.race.scores[:3]) == after


@pytest.mark.parametrize(
    ("change", "amount", "sentence", "worth"),
    [
        ("more", 2, "2 points more", lambda die: die + 2),
        ("less", 3, "3 points less, but never under 1", lambda die: max(1, die - 3)),
        ("set", 4, "4 points", lambda die: 4),
        ("times", 5, "multiplied by 5", lambda die: min(20, die * 5)),
        ("divided", 2, "divided by 2, rounded down, but never under 1", lambda die: die // 2),
    ],
)
def test_a_modifier_does_what_its_sentence_says(change, amount, sentence, worth):
    design = pig({"number": "roll_worth", "change": change, "amount": amount})
    assert said(design).startswith(f"What a roll adds is {sentence}")
    for seed in range(20):
        match = Match(design, seed).replay([ROLL])
        die = match.events[1][0].die
        assert match.state.at_stake == (worth(die) if die > 1 else 0)


def test_the_log_names_the_rule_and_says_what_was_really_done():
    match = after_ann_banks(pig(BANK | {"effect": "give", "whom": "others", "amount": 4}), [6, 0, 0])
    assert [(line.rule, line.text) for line in match.lines(1, Voice(["{n}[s]", "Bob", "Cy"]))[1:]] == [
        ("H1", "R1: {n}[s] gives 4 points to Bob."),
        ("H1", "R1: {n}[s] gives 2 points to Cy."),
    ]


def test_a_trigger_of_the_whole_table_acts_once_or_for_each_player():
    late = {"when": "round_starts", "effect": "gain", "conditions": [{"fact": "seat", "test": "at_least", "value": 2}]}
    design = pig({"when": "round_starts", "effect": "raise_goal"}, late)
    assert [rule.text for rule in design.rulebook[1:]] == [
        "When a round starts, the goal rises by 1.",
        "When a round starts, for each player, if their seat number is at least 2, they gain 1 point.",
    ]
    state = Match(design).state
    assert (state.goal_raised, list(state.race.scores[:3])) == (1, [0, 1, 1])


def test_once_counts_for_each_player_in_each_span():
    design = pig(
        {"when": "rolls", "effect": "gain", "once": "game"}, {"when": "rolls", "effect": "gain", "once": "turn"}
    )
    assert said(design).endswith("This works once a turn for each player.")
    match = Match(design, 3).finish()
    assert match.result().fired.times[:2] == [3, match.state.turns + 1]


def test_a_card_works_for_its_holder_alone():
    design = pig(cards=[{"name": "blank"}, {"name": "purse", "clauses": [{"when": "round_starts", "effect": "gain"}]}])
    assert design.rulebook[-1] == ("C2", "designer", "Purse (charm)", "When a round starts, you gain 1 point.")
    assert list(Match(design).state.race.scores[:3]) == [0, 1, 0]


def test_chances_and_dice_are_fair_and_leave_the_games_own_luck_alone():
    design = pig({"when": "rolls", "effect": "raise_goal", "chance": 25}, BANK | {"die": True, "amount": 4})
    games = [Match(design, 1, index).finish() for index in range(40)]
    events = [event for match in games for step in match.events for event in step]
    fired = [[event.amount for event in events if getattr(event, "row", None) == row] for row in range(2)]
    assert len(fired[0]) / sum(isinstance(event, Rolled) for event in events) == pytest.approx(0.25, abs=0.03)
    assert set(fired[1]) == {1, 2, 3, 4}
    dice = [
        [event.die for step in match.events for event in step if isinstance(event, Rolled)][:15]
        for match in (games[0], Match(pig(), 1, 0).finish())
    ]
    assert dice[0] == dice[1]


def test_what_is_off_or_in_words_changes_no_game():
    idle = pig(BANK | {"on": False}, {"text": "Oink when you bank."})
    assert (Seating(idle).play(0, 0, 50) == Seating(pig()).play(0, 0, 50)).all()
    assert [rule.text for rule in idle.rulebook[1:]] == ["Not simulated: Oink when you bank."]
    assert idle.blind_spots == ["What you wrote in your own words is not simulated: “R2”."]


def test_firings_are_counted_and_a_game_with_one_is_found():
    rare = BANK | {"chance": 1}
    design = pig(rare, BANK | {"conditions": [{"fact": "round", "value": 50}]})
    metrics = core.simulate(design, games=2000).metrics
    assert 0.03 < metrics["fired_r1"].value < metrics["times_fired_r1"].value < 0.2
    assert metrics["fired_r2"].value == 0
    match, before = find_firing(design, design.params.entries[0], 0)
    assert "H1" in [line.rule for line in match.lines(before + 1, Voice(NAMES))]
    with pytest.raises(InputError, match="“R2” did not fire"):
        find_firing(design, design.params.entries[1], 0)


def test_a_rule_that_the_table_never_sets_off_is_tried_with_other_bots():
    small = BANK | {"conditions": [{"fact": "no_score_yet"}]}
    design = pig(small, BANK | {"conditions": [{"fact": "points", "value": 2}]}, BANK | {"chance": 0})
    usual, other, never = (firing.in_words for firing in count_firings(design, 0, Work()).values())
    assert usual.startswith("It fires in 100") and usual.endswith("1,000 games, holder in every seat.")
    assert other.startswith("It never fired with holder in every seat. With random in every seat it fires in")
    assert never.startswith("It never fired in 1,000 games")
