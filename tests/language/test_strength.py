"""The bots that every page gets are worth playing against."""

import pytest

import core
from core.analysis.tournament import tournament
from core.engine.running.runner import Work
from core.language import learning
from core.language.templates import TEMPLATES, find_template
from tests.language.pages import stored, template

pytestmark = pytest.mark.slow
ALONE = ("shut-the-box", "co-operative")


@pytest.mark.parametrize("hints", [True, False])
def test_the_learner_matches_holding_at_20(hints, monkeypatch):
    monkeypatch.setattr(learning, "HEARD", int(hints))
    design = template("pig").rewritten(f"{find_template('pig').text}# {hints}\n")
    assert tournament(design, ["learner", "holder"], 80_000, 0, Work()).figure("learner").value >= 0.49


@pytest.mark.parametrize(("bot", "games"), [("learner", 2_000), ("search:budget=60", 300)])
@pytest.mark.parametrize("name", [each.name for each in TEMPLATES if each.name not in ALONE])
def test_a_strong_bot_beats_random_clearly(name, bot, games):
    design = template(name)
    seats = design.params.seats
    side = range(0, seats, 2) if name == "whist" else [0]
    wins = core.simulate(design.seated(bot if seat in side else "random" for seat in range(seats)), games=games).metrics
    assert wins["win_share_team_1" if name == "whist" else "win_share_seat_1"].low > len(side) / seats + 0.05


def test_learners_who_bid_at_once_do_not_all_bid_alike():
    found = core.simulate(stored("goofspiel", "learner"), games=400).metrics
    assert found["tie_rate"].high < 0.1 and found["score_mean"].low > 25


@pytest.mark.parametrize("name", ALONE)
def test_the_learner_beats_the_game_more_often_than_random(name):
    learner, random = (
        core.simulate(template(name, bot), games=4_000).metrics["win_rate"] for bot in ("learner", "random")
    )
    assert learner.low > random.high + 0.03
