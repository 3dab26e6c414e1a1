"""The claims whose answers are known, what stands behind a verdict, and the coach."""

import pytest

from core.analysis.coach import Coach
from core.analysis.lab import Evidence, Lab
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.games.vesuvio import GAME
from core.games.vesuvio.studies import claims, skill
from core.games.vesuvio.studies.verdicts import by_consensus, on_any_board
from core.games.vesuvio.text.advice import reason
from tests.games.strategies import wander

WRITTEN = Design.of(GAME)


@pytest.mark.parametrize("claim", claims.CLAIMS, ids=lambda claim: claim.id)
def test_no_verdict_where_it_never_erupts(claim):
    found = claim.test(Lab(WRITTEN.changed({"eruption_threshold": 150}), 50))
    assert (found.verdict, found.untested) == ("unclear", "Does not apply")


def test_a_verdict_that_another_table_reverses_is_none():
    agreed = by_consensus(Evidence(""), {"gamblers": "holds", "saboteurs": "unclear"})
    split = by_consensus(Evidence(""), {"gamblers": "holds", "saboteurs": "fails"})
    assert (agreed.verdict, split.verdict, split.untested) == ("holds", "unclear", "Depends on who plays")


def test_a_verdict_that_another_board_reverses_is_none_until_the_board_is_the_designers():
    @on_any_board
    def slope_starts_at_3(lab):
        return Evidence("", verdict="holds" if lab.design.params.slopes.startswith("3-") else "fails")

    ours, theirs = (slope_starts_at_3(Lab(each, 50)) for each in (WRITTEN, WRITTEN.changed({"slopes": "3-20:2"})))
    assert (ours.verdict, ours.untested, theirs.verdict) == ("unclear", "Rests on our board", "holds")


def test_the_higher_the_table_digs_the_likelier_a_stone_is_to_set_it_off():
    found = claims.higher_is_riskier(Lab(WRITTEN, 1000))
    green, orange, red = (each.value for each in found.charts[0].series[0].points.values())
    assert (found.verdict, green < orange < red) == ("holds", True)


def test_ignored_squares_are_those_left_alone_in_game_after_game():
    walkers = Lab(WRITTEN.changed({"slopes": "none", "eruption_threshold": 60}).seated("climber"), 300)
    assert claims._ignored(walkers.run(walkers.design)).high < 0.25
    assert claims._ignored(walkers.run(WRITTEN.seated("climber:tier=1"))).low > 0.5


def test_the_best_card_is_the_lava_suit():
    found = skill.equipment_worth(Lab(WRITTEN, 3000))
    assert (found.verdict, "the best card is the lava suit" in found.text) == ("fails", True)


def test_the_coach_compares_moves_under_one_later_plan_which_is_a_learners_under_a_house_rule():
    match = Match(WRITTEN.with_idea("first-out-bonus").seated("climber"))
    while not match.view().erupted:
        match.play(match.bot_move())
    advice = Coach(match.design).advise(match)
    assert len(advice) > 1 == len({each.plan for each in advice})
    assert (Coach(match.design).styles, Coach(WRITTEN).styles[0]) == (("learner",), "prospector")
    assert all(each.reason for each in advice)


def test_the_coachs_reasons_come_from_the_movers_view():
    said = {
        reason(WRITTEN.params, view, move)
        for seed in range(3)
        for match in wander(WRITTEN.seated("saboteur"), seed)
        for view in [match.view(match.actor)]
        for move in match.legal()
    }
    for words in ("Green stones average 0.7 points. It erupts if", "The lava is", "Their lowest is", "base camp, and"):
        assert any(words in each for each in said), words
