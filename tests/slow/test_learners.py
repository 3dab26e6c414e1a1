"""How well learners play, whether their intervals can be trusted, and what the check-up finds with them."""

from dataclasses import replace

import pytest

import core
from core.analysis.checkup.examination import examine
from core.analysis.checkup.remedies import checkup
from core.analysis.summary import played
from core.analysis.tournament import tournament
from core.engine.clauses.clause import Card, Clause
from core.engine.contract.design import Design
from core.engine.playing import fitting
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.games.vesuvio.rules.house.cards import WRITTEN
from core.games.vesuvio.studies.deck import card_worths
from tests.games.pig.learning import PIG
from tests.slow.planted import PLANTED

pytestmark = pytest.mark.slow
DESIGNS = PLANTED | {name: core.design(name) for name in ("vesuvio", "stressor")}
# Ten points under search:budget=100, or as docs/methods.md gives them.
TARGETS = {
    "vesuvio": 0.54,
    "stressor": 0.30,
    "cheer-5": 0.80,
    "dead-keep-all": 0.80,
    "unspent-ap": 0.73,
    "first-out-15": 0.71,
    "summit-50": 0.64,
    "blame-10": 0.48,
    "wait-2": 0.99,
    "awake-6": 0.99,
}


@pytest.mark.parametrize("name", TARGETS)
def test_one_learner_among_three_mixed_bots_reaches_its_target(name):
    wins = tournament(DESIGNS[name], ["learner", *["mixed"] * 3], 4000, 0, Work()).figure("learner")
    print(f"STRENGTH {name}: {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%})")
    assert wins.value >= TARGETS[name]


def test_a_learner_with_no_advisers_holds_its_own_at_pig():
    standings = tournament(Design.of(PIG, {"goal": 100}), ["learner", "holder:at=20"], 20_000, 0, Work())
    assert standings.figure("learner").value >= 0.49


def test_designs_that_play_the_same_are_seldom_called_different(monkeypatch):
    """An idle counter changes every fit and no rule. Short practice makes fits differ the more."""
    monkeypatch.setattr(fitting, "WORK", fitting.WORK // 100)
    design = core.design("stressor", {"nights": 2}, bots="learner")
    twin, pooled, unpooled = design.changed({"counters": [{"name": "idle"}]}), [], []
    for seed in range(100):
        summary = played(Run((design, twin), 2000, seed), Work())
        for calls, each in ((pooled, summary), (unpooled, replace(summary, sums=replace(summary.sums, by_fit=())))):
            changes = [each.difference(name) for name in ("score_mean", "sleep_rate", "use_rate_wait")]
            calls += [change.above(0) or change.below(0) for change in changes]
    fitting.forget_fits()
    print(f"STRENGTH false calls {sum(pooled)} and {sum(unpooled)} of {len(pooled)}")
    assert sum(pooled) <= 0.05 * len(pooled) < sum(unpooled)


def test_a_free_way_home_is_rated_above_a_blank_card():
    zip_line = Card(name="zip line", clauses=(Clause(when="special_action", effect="go_home"),))
    blank = Card(name="blank", clauses=(Clause(text="Nothing."),))
    wins = card_worths(core.design("vesuvio", {"cards": (*WRITTEN[:6], zip_line, blank)}), 0, Work()).wins
    assert wins["zip line"].low > wins["blank"].high


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("cheer-5", "Cheer whenever you can: Applause makes"),
        ("dead-keep-all", "Dig on after the eruption: Dead keep all makes"),
        ("unspent-ap", "Stop and stand still: Rest makes"),
        ("summit-50", "Reach the summit: Summit makes"),
        ("pray-3", "Take the special action whenever you can: Pray makes"),
        ("abort-3", "Abort whenever you can: Let go makes"),
        ("wait-2", "Wait whenever you can: Patience makes"),
        ("awake-6", "Stay awake at 6 am: Night owl makes"),
    ],
)
def test_a_habit_that_wins_too_often_comes_first_with_a_game_and_a_cure(name, sentence):
    first = checkup(PLANTED[name], Work()).findings[0]
    assert (first.id, first.text[: len(sentence)]) == ("dominant_strategy", sentence)
    example = first.reading.example
    result = Match(example.design, example.seed, example.find(Work())).finish().result()
    assert result.win[example.design.bots.index("learner")] and result.fired.times[0]
    assert first.suggestions[0].cures


@pytest.mark.parametrize("name", ["blame-10", "first-out-15"])
def test_a_rule_that_makes_players_hold_back_is_said_to(name):
    first = examine(PLANTED[name], Work()).findings[0]
    assert (first.id, first.table) == ("standoff", "learner")
    assert "would rather stall" in core.simulate(PLANTED[name]).notes[0]


@pytest.mark.parametrize(
    ("game", "idea"),
    [
        ("vesuvio", "dead-keep-half"),
        ("vesuvio", "set-bonus"),
        ("vesuvio", "first-out-bonus"),
        ("stressor", "first-asleep"),
    ],
)
def test_a_mild_rule_is_no_exploit(game, idea):
    assert "dominant_strategy" not in [each.id for each in examine(core.design(game, ideas=idea), Work()).problems]


def test_a_cure_leaves_neither_the_problem_nor_a_new_one_as_grave():
    found = checkup(core.design("vesuvio", {"lava_timing": "turn"}), Work())
    cured = [(problem, each) for problem in found.findings[:2] for each in problem.suggestions if each.cures]
    assert cured
    for problem, suggestion in cured:
        gone, new = examine(found.design.changed(suggestion.changes), Work()).since(found)
        assert problem.id in [each.id for each in gone]
        assert all(each.check.gravity < problem.check.gravity for each in new)


@pytest.mark.parametrize("game", ["vesuvio", "stressor"])
def test_a_second_edition_gets_a_clean_bill_at_each_of_its_counts(game):
    found = examine(core.design(game, preset="second-edition"), Work())
    assert len(found.design.counts) > 2
    assert [each.text for each in found.problems] == []
