"""Sweeps, tournaments, claims and the coach."""

import pytest

import core
from core.analysis.coach import Coach
from core.analysis.lab import Lab, run_experiments
from core.analysis.skill import decisions_that_matter
from core.analysis.studies import claims_of, skill_questions_of
from core.analysis.sweep import read_values
from core.analysis.tournament import rotations, tournament
from core.engine.playing.match import Match
from core.engine.running.runner import Work
from core.errors import InputError
from core.games.stressor.text.names import card_named
from tests.games.strategies import find_move, play

SMALL = {"stressor": {"turns": 2, "nights": 3}, "vesuvio": {"players": 2, "eruption_threshold": 8}, "worrywart": {}}


def test_a_sweep_marks_an_impossible_point_and_goes_on():
    points = core.sweep(core.design("stressor", {"players": 6}), {"turns": "4:6:1", "nights": "1|2"}, games=200).points
    assert [bool(point.metrics) for point in points] == [True] * 4 + [False] * 2
    assert "Lower players" in points[-1].error
    assert points[1].metrics == core.simulate(core.design("stressor", {"players": 6, "nights": 2}), games=200).metrics


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.1:0.3:0.1", [0.1, 0.2, 0.3]),
        ("1:6:2", [1, 3, 5]),
        ("a|b", ["a", "b"]),
        ("3-22:2,14-33:4", ["3-22:2,14-33:4"]),
    ],
)
def test_sweep_values(text, values):
    assert read_values("x", text) == values


@pytest.mark.parametrize("text", ["5:1:1", "1:5:0", "a:b:c", "1:inf:1", "1:nan:1", "0:1:1e-9"])
def test_bad_sweep_values(text):
    with pytest.raises(InputError):
        read_values("x", text)


@pytest.mark.parametrize("entrants", [2, 3, 4, 6])
def test_every_entrant_sits_equally_often_in_every_seat(entrants):
    bots = [f"eager:min_heart={n + 2}" for n in range(entrants)]
    seats = zip(*(table.bots for table in rotations(core.design("stressor"), bots)), strict=True)
    assert len({tuple(sorted(seat)) for seat in seats}) == 1


@pytest.mark.parametrize(
    "entrants", [["gambler", "prospector", "camper"], ["gambler", "prospector", "camper", "saboteur"]]
)
def test_the_order_in_which_bots_are_picked_does_not_matter(entrants):
    def wins(bots):
        return tournament.__wrapped__(core.design("vesuvio"), bots, 120, 0, Work()).figures()

    assert wins(entrants) == wins(entrants[::-1]) == wins([*entrants[1:], entrants[0]])


def test_a_tournament_names_a_dominant_bot_only_when_there_is_one():
    design = core.design("stressor")
    assert tournament(design, ["eager", "flusher", "random"], 1000, 0, Work()).dominant == "flusher"
    twins = tournament(
        design.changed({"turns": 1}), ["eager:min_heart=2", "eager:from_turn=1,min_heart=1"], 30, 0, Work()
    )
    assert twins.dominant is None
    assert sum(each.value for each in twins.figures().values()) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("game", "claim", "holds", "fails"),
    [
        ("worrywart", "three_to_one", {}, {"mercy": 2}),
        ("stressor", "sleepless_helps", {}, {"carry_over": 0, "players": 1}),
        pytest.param(
            "vesuvio",
            "best_from_top",
            {"red": "15x20", "eruption_threshold": 45, "lava_speed_cap": 2},
            {"red": "15x0"},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_change_of_design_flips_a_verdict(game, claim, holds, fails):
    def verdict(changes):
        design = core.design(game, SMALL[game] | changes)
        return (
            next(each for each in claims_of(design) if each.id == claim)
            .test(Lab(design, 40_000 if game == "stressor" else 1500))
            .verdict
        )

    assert (verdict(holds), verdict(fails)) == ("holds", "fails")


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        *SMALL.items(),
        ("stressor", {"turns": 1, "nights": 1, "players": 1, "turn_draw": 2, "ace_value": 15}),
        pytest.param(
            "vesuvio",
            {"players": 1, "eruption_threshold": 150, "max_rounds": 5, "equipment": False},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_every_claim_and_study_runs_and_speaks_plainly(game, changes):
    design = core.design(game, changes)
    for finding in run_experiments([*claims_of(design), *skill_questions_of(design)], Lab(design, 300)):
        assert finding.evidence.text.endswith(".")
        assert not {"nan", "None", "inf"} & set(finding.evidence.text.replace("(", " ").split())


@pytest.mark.slow
def test_fewer_decisions_matter_in_the_luckier_stressor():
    stressor, vesuvio = (
        decisions_that_matter(Lab(core.design(game), 8000)).estimate for game in ("stressor", "vesuvio")
    )
    assert stressor.high < vesuvio.low


def test_the_coach_ranks_moves_and_never_uses_hidden_cards():
    design = core.design("stressor", SMALL["stressor"])
    match = Match(
        design.changed({"players": 1}), script=[card_named(card) for card in ("K♥", "A♣", "2♥", "K♠", "Q♠", "J♠")]
    )
    advice = Coach(match.design).advise(match)
    assert advice[0].move == find_move(match, "Focus on K♥")
    assert advice[0].figures[1].low > 0.97
    assert Coach(match.design).advise(match.redealt(0, 123)) == advice


def test_the_vesuvio_coach_never_uses_hidden_stones():
    match = Match(core.design("vesuvio"), 4)
    match.replay(Match(match.design, 4).finish().moves[:35])
    coach = Coach(match.design)
    assert coach.advise(match) == coach.advise(match.redealt(match.actor, 9))


def test_a_review_finds_the_blunder():
    design = core.design("stressor", {"players": 1, "turns": 2, "nights": 1})
    match = Match(design, script=[card_named(card) for card in ("K♥", "A♣", "2♥", "3♥", "4♥", "5♥")])
    worst = Coach(design).review(play(match, "Focus on K♥", "Play 2♥", "Play 3♥", "Abort").finish(), [0], Work())[0]
    assert (worst.step, worst.cost.low > 0.9) == (3, True)
