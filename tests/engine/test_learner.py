"""The learner: what a fit depends on, that it learns, and that it can be stopped."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from core.engine.contract.design import Design
from core.engine.machine.records import raw
from core.engine.playing import fitting
from core.engine.playing.fitting import FITS, fits_of, fitted, is_fitted
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating, named_rows
from core.engine.running.tasks import EXPERIMENTS, Task
from tests.games.pig.learning import PIG

DUEL = Design.of(PIG, {"goal": 30}, ["learner", "random"])


def test_a_fit_depends_on_the_design_and_the_seed_alone():
    first, second = fits_of(DUEL, 5)[:2]
    before = raw(fitted(first)).tobytes()
    fitting.forget_fits()
    assert not is_fitted(first)
    others = [fitted(each) for each in (second, first._replace(seed=6))]
    assert raw(fitted(first)).tobytes() == before
    assert all(raw(other).tobytes() != before for other in others)
    assert fitted(first) is fitted(first)


def test_a_learner_with_no_advisers_learns_to_beat_chance():
    games = named_rows(PIG, Seating(DUEL.seated(["random", "learner"])).play(0, 0, 2000))
    assert (games.win[:, 1] > 0).mean() > 0.7


def test_a_match_is_the_batchs_game_and_needs_only_its_own_fit():
    design = DUEL.seated("learner")
    fitting.forget_fits()
    match = Match(design, 9, FITS + 2).finish()
    assert [is_fitted(each) for each in fits_of(design, 9)] == [number == 2 for number in range(FITS)]
    assert np.array_equal(raw(match.result_record()).view(np.int32), Seating(design).play(9, 0, 2 * FITS)[FITS + 2])


def test_a_fit_can_be_cancelled_and_is_then_not_kept(monkeypatch):
    endless = replace(PIG, learning=replace(PIG.learning, practice=1e9))
    fit, begun, rates = fits_of(Design.of(endless, bots="learner"), 0)[0], threading.Event(), fitting._rates
    monkeypatch.setattr(fitting, "_rates", lambda schedule: (begun.set(), rates(schedule))[1])
    task = Task().start(lambda work: fitted(fit), EXPERIMENTS)
    assert begun.wait(120)
    task.cancel()
    assert task.wait(60)
    assert (task.cancelled, task.error, is_fitted(fit)) == (True, "", False)


def test_a_game_that_seats_a_learner_must_say_what_it_sees():
    with pytest.raises(TypeError, match="needs the game's `learning`"):
        replace(PIG, learning=None)
