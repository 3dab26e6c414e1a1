"""Clauses as part of a design: refused, doubted, adjusted, described and stored."""

from pathlib import Path

import pytest

import core
from core.analysis.coach import coverage
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.design_file import read_design, write_design
from core.formats.link import Scene, read_link, read_token, write_token
from core.formats.record import GameRecord, read_record, write_record
from tests.games.pig import GAME
from tests.games.random_clauses import with_random_clauses
from tests.games.strategies import GAMES

PIG = Design.of(GAME)
BANK = {"name": "Bonus", "when": "banks", "effect": "gain"}
GOAL = {"name": "Near", "number": "goal", "change": "set", "amount": 20}
ROUNDS = [{"fact": "round", "test": "at_least", "value": 5}, {"fact": "round", "test": "at_most", "value": 3}]


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        ([BANK | {"when": "bank"}], "“Bonus”: Unknown moment 'bank'. Did you mean 'banks'?"),
        ([BANK | {"conditions": ROUNDS}], "never be true that the round is at least 5 and the round is at most 3."),
        ([BANK | {"conditions": [{"fact": "leading"}, {"fact": "trailing"}]}], "in the lead and they are in last"),
        ([BANK | {"conditions": [{"fact": "die", "among": "6"}]}], "that means nothing when a player banks."),
        ([BANK | {"effect": "give"}], "whom must be next, previous, others, leader or last."),
        ([BANK | {"amount": 21}], "Its amount must be from 0 to 20, not 21."),
        ([BANK | {"amount": "many"}], "In clauses 1: amount must be a whole number, not 'many'."),
        ([BANK | {"amuont": 2}], "In clauses 1: Unknown entry 'amuont'. Did you mean 'amount'?"),
        ([BANK | {"conditions": ROUNDS * 2}], "there can be at most 3 conditions, not 4."),
        ([BANK | {"conditions": [{}]}], "In clauses 1, conditions 1: fact is missing."),
        ([BANK | {"name": "x" * 41}], "name can have at most 40 characters, not 41."),
        ([BANK | {"name": "a\0b"}], "has a character that cannot be printed."),
        ([BANK | {"name": " "}], "House rule 1 needs a name."),
        ([{"name": "Long", "text": "x" * 301}], "text can have at most 300 characters"),
        ([BANK | {"text": "Oink"}], "A rule needs just one of these"),
        ([BANK, BANK | {"name": "bonus!"}], "The name “bonus!” is taken."),
        ([BANK | {"name": f"R{n}"} for n in range(13)], "A design can have 12 house rules, and that makes 13."),
        ([GOAL | {"chance": 50}], "Players must know the goal beforehand"),
        ([GOAL, GOAL | {"name": "Far", "amount": 90}], "“Near” and “Far” both say what the goal is."),
        ([3], "clauses 1 must be a group of names and values, not '3'."),
        (7, "clauses must be a list, not '7'."),
        ("[{", "clauses must be a list in JSON"),
    ],
)
def test_nonsense_is_refused_in_plain_words(clauses, message):
    with pytest.raises(InputError) as refusal:
        PIG.changed({"clauses": clauses})
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("clauses", "warning"),
    [
        ([BANK | {"amount": 0}], "“Bonus” does nothing: its amount is 0."),
        ([BANK | {"conditions": [{"fact": "seat", "value": 3}]}], "their seat number is exactly 3"),
        ([GOAL | {"change": "more"}, GOAL | {"name": "Back", "change": "less"}], "opposite ways"),
        ([GOAL | {"name": "Far", "change": "more"}, GOAL], "the second overrules the first"),
    ],
)
def test_an_idle_rule_is_doubted(clauses, warning):
    (found,) = PIG.changed({"clauses": clauses}).params.warnings()
    assert warning in found


def test_an_idea_is_added_once_and_its_numbers_are_settings():
    design = PIG.with_idea("lucky-six").with_idea("short-cut")
    assert design.with_idea("lucky-six") == design
    turned = design.changed({"lucky_six.amount": "4", "clover.copies": 2, "clover.amount": 5, "players": 3})
    assert [turned.params.value(name) for name in ("lucky_six.amount", "clover.amount")] == [4, 5]
    assert turned.changes_in_words(design.params) == [
        "Players 3 (not 2)",
        "House rule “Lucky six” (When a player rolls, if the die shows 6, they gain 4 points)",
        "Charm “clover” (The goal is 5 points less for you, but never under 5; 2 in the deck, not 1)",
    ]
    assert design.changed({"lucky_six.on": "false"}).changes_in_words(design.params) == ["No house rule “Lucky six”"]
    with pytest.raises(InputError, match=r"Did you mean 'lucky_six\.amount'"):
        design.changed({"lucky_sx.amount": 1})


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_random_clauses_and_every_idea_travel_in_files_and_links(game):
    plain = Design.of(game)
    for design in (*(with_random_clauses(plain, n) for n in range(6)), *(plain.with_idea(i.id) for i in game.ideas)):
        assert read_design(write_design(design).encode(), game) == design
        assert read_token(write_token(Scene(design, 10)), game).scene.design == design
        assert not {"{", "["} & set(" ".join([*design.changes_in_words(), *(rule.text for rule in design.rulebook)]))
        assert design.changed({name: design.params.value(name) for name in design.params.adjustable}) == design


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_record_replays_under_random_clauses(game):
    for seed in range(6):
        match = Match(with_random_clauses(Design.of(game), seed), seed).finish()
        assert read_record(write_record(GameRecord.of(match)).encode(), game).match().events == match.events


def test_the_coach_says_what_it_does_not_cover():
    design = core.design("stressor", {"clauses": [{"name": "Hush", "text": "No talking."}]}, ideas="first-asleep")
    assert coverage(core.design("stressor")) == []
    assert coverage(design) == [
        "What you wrote in your own words is not simulated: “Hush”.",
    ]


def test_a_typed_link_takes_ideas_and_their_numbers():
    scene = read_link("/pig?lucky_six.amount=4&idea=lucky-six&idea=short-cut", GAME)
    assert scene.design == PIG.with_idea("lucky-six").with_idea("short-cut").changed({"lucky_six.amount": 4})


def test_the_samples_of_version_2_open():
    samples, design = Path("tests/formats/samples"), PIG.with_idea("lucky-six").with_idea("short-cut")
    assert read_design((samples / "design-v2.toml").read_bytes(), GAME) == design
    record = read_record((samples / "record-v2.json").read_bytes(), GAME)
    assert record.design.by_default() == design and record.match().over
