"""Who plays unless somebody chooses, and what learners' figures come with."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import core
from core.analysis.seek import Target, seek
from core.analysis.summary import held_back, played
from core.engine.contract.box import counts_in_words, read_counts, write_counts
from core.engine.contract.design import SET_WAYS
from core.engine.playing.seating import Seating
from core.engine.running.runner import Run, Work
from core.formats.design_file import read_design, write_design
from core.formats.link import Scene, read_link, read_token, write_token
from core.formats.packing import pack, unpack
from core.formats.pairing import on_equal_terms
from tests.games.strategies import wander

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"
PATIENCE = {"name": "Patience", "when": "waits", "effect": "gain_points", "amount": 2}
PLAIN = core.design("stressor", {"nights": 2, "players": 2})
RULED = PLAIN.changed({"clauses": [PATIENCE]})


def test_learners_play_while_a_rule_of_ones_own_is_in_play_unless_bots_are_chosen():
    words = PLAIN.changed({"clauses": [{"name": "Hush", "text": "No talking."}]})
    designs = [PLAIN, RULED, RULED.changed({"patience.on": False}), words, RULED.seated("mixed").changed({"nights": 3})]
    assert [each.bots[0] for each in designs] == ["mixed", "learner", "mixed", "mixed", "mixed"]
    assert (RULED.blind_spots, RULED.seated("mixed").blind_spots) == ([], [SET_WAYS])


def test_both_sides_of_a_comparison_and_every_point_of_a_sweep_get_learners():
    found = core.compare(PLAIN, {"clauses": [PATIENCE]}, games=400)
    assert found.bots == ["learner"] * 2
    assert found.base == core.simulate(PLAIN.seated("learner"), games=400).metrics
    assert found.variant["sleep_rate"].value < 0.3 < found.base["sleep_rate"].value
    swept = core.sweep(RULED.changed({"patience.on": False}), {"patience.on": [False, True]}, games=400)
    assert (swept.bots, swept.points[0].metrics["sleep_rate"]) == (found.bots, found.base["sleep_rate"])


def test_seek_gives_learners_verdicts():
    (proposal, *_) = seek(RULED, [Target("sleep_rate", 0.5, 1)], ["tired_bonus"], 2, 100, 0, Work()).proposals
    assert (proposal.design.bots[0], proposal.met) == ("learner", False)


def test_the_spread_between_fits_widens_an_interval_and_is_the_same_however_the_games_are_cut():
    run = Run((PLAIN.seated("learner"),), 20_001)
    summary, finely = played(run, Work()), played(run, Work(chunk_seconds=0.002))
    assert summary.estimates() == finely.estimates()
    assert [fit.games for fit in summary.sums.by_fit] == [5001, 5000, 5000, 5000]
    unpooled = replace(summary, sums=replace(summary.sums, by_fit=()))
    wide, narrow = (each.estimate("use_rate_wait") for each in (summary, unpooled))
    assert wide.high - wide.low > 2 * (narrow.high - narrow.low)
    same = core.compare(PLAIN.seated("learner"), {"nights": 2}, games=100).metrics["score_mean"]
    assert (same.low, same.high) == (0, 0)


def test_learners_who_would_rather_stall_are_said_to_and_still_finish():
    rest = {"name": "Rest", "when": "stops", "effect": "gain_points", "amount": 5, "per": "ap"}
    design = core.design("vesuvio", {"players": 2, "clauses": [rest]})
    found = core.simulate(design, games=200)
    assert "would rather stall" in found.notes[0]
    assert found.metrics["stall_rate"].value == 0
    assert held_back(played(Run((design.seated("mixed"),), 10), Work())).value is None


@pytest.mark.parametrize("name", ["stressor", "vesuvio"])
def test_a_learners_move_depends_on_no_hidden_card(name):
    design = core.design(name, preset="second-edition")
    seating = Seating(design)
    for match in wander(design, 3, 200):
        if not match.over:
            real, guess = match.fork(), match.redealt(match.actor, len(match.moves))
            real.seating = guess.seating = seating
            assert real.bot_move() == guess.bot_move()


@pytest.mark.parametrize(("version", "design"), [(1, PLAIN), (2, PLAIN), (2, RULED)])
def test_an_older_design_with_mixed_in_every_seat_opens_on_the_default(version, design):
    filed = write_design(design).replace("bots = []", 'bots = ["mixed", "mixed"]')
    filed = filed.replace("\nversion = 3", f"\nversion = {version}")
    assert f"\nversion = {version}" in filed and '"mixed"' in filed
    assert read_design(filed.encode(), design.game) == design
    linked = unpack(write_token(Scene(design, 100)), "link", 3) | {"bots": ["mixed"]}
    assert read_token(pack(linked, version), design.game).scene.design == design


def test_mixed_bots_that_were_chosen_stay_so_in_a_file_and_a_link():
    for design in (RULED, RULED.seated("mixed").meant_for("2,4-5")):
        assert read_design(write_design(design).encode(), design.game) == design
        assert read_link(core.link(design), design.game).design == design


def test_the_samples_of_version_3_open():
    filed = read_design((SAMPLES / "design-v3.toml").read_bytes(), RULED.game)
    linked = read_link((SAMPLES / "link-v3.txt").read_text(), RULED.game).design
    assert filed == linked == RULED.seated("mixed").meant_for("2-4")


def test_the_counts_on_the_box_change_no_game():
    assert np.array_equal(*(Seating(each).play(0, 0, 20) for each in (RULED, RULED.meant_for("1-6"))))


@pytest.mark.parametrize(
    ("typed", "stored", "said"),
    [("2 – 4", "2-4", "2 to 4 players"), ("4, 2", "2,4", "2 or 4 players"), ("1", "1", "1 player")],
)
def test_counts_are_read_as_people_write_them(typed, stored, said):
    assert (write_counts(read_counts(typed)), counts_in_words(read_counts(typed))) == (stored, said)


@pytest.mark.parametrize("typed", ["0", "4-2", "2-99", "many"])
def test_other_counts_are_refused(typed):
    with pytest.raises(core.InputError, match="Write numbers of players"):
        read_counts(typed)


def test_a_baseline_is_played_by_as_many_as_the_design_unless_that_is_the_change():
    written = core.design("stressor")
    assert [each.params.seats for each in on_equal_terms((written, PLAIN), PLAIN)] == [2, 2]
    assert [each.params.seats for each in on_equal_terms((written, PLAIN, RULED), PLAIN)] == [2, 2, 2]
    assert [each.params.seats for each in on_equal_terms((written, written.with_seats(2)), PLAIN)] == [4, 2]
