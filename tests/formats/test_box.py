"""The box travels with a design and changes no game. Its minutes come from what is done in one."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import core
from core.analysis.checkup.examination import examine
from core.analysis.minutes import fit_pace, minutes_by_count, minutes_on_the_box
from core.analysis.playtests.noted import Playtest
from core.analysis.seek import Target, seek
from core.analysis.summary import simulate
from core.engine.contract.pace import MINUTES, Pace
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.errors import InputError
from core.formats.design_file import read_design, write_design
from core.formats.link import Scene, read_link, write_link
from core.formats.notebook import Notebook
from core.formats.rulebook import reworded
from core.registry import game_in_link

SAMPLES = Path(__file__).with_name("samples")
PLAIN = core.design("stressor")
SAID = {"name": "Nuit “blanche”", "author": "Zoë", "pitch": "a\\b", "players": "2-4", "minutes": "15-25", "age": 8}
BOXED = reworded(PLAIN.boxed(**SAID, contact="z@example.org"), "goal", "Sleep.")


def test_the_box_travels_in_links_files_and_versions():
    notebook = Notebook(PLAIN.game)
    assert read_link(write_link(Scene(BOXED, 100), "http://x"), PLAIN.game).design == BOXED
    assert read_design(write_design(BOXED).encode(), PLAIN.game) == BOXED
    assert notebook.keep(BOXED, "Named").design == BOXED != PLAIN
    assert notebook.design(notebook.note_design(BOXED)) == BOXED


def test_the_frozen_version_3_design_with_a_box():
    box = read_design((SAMPLES / "design-v3-box.toml").read_bytes(), PLAIN.game).box
    assert {part: getattr(box, part) for part in SAID} == SAID
    assert [(each.paragraph, each.text) for each in box.wording] == [("goal", "Sleep.")]


def test_the_frozen_version_3_link_to_a_designers_own_game():
    link = (SAMPLES / "link-v3-own.txt").read_text("utf-8")
    design = read_link(link, game_in_link(link, None)).design
    assert (design.game.title, design.box.author, design.pace) == ("Fair Day", "Zoë", Pace(1.5, 3, 1.2, 1.8))
    assert (design.params.value("days"), "def score_baskets():" in design.game.text) == (3, True)


def test_naming_a_design_plays_nothing_again():
    plain, named = (simulate(Run((design,), 200)) for design in (PLAIN, BOXED))
    assert named.sums is plain.sums
    assert (plain.run.designs, named.run.designs) == ((PLAIN,), (BOXED,))


@pytest.mark.parametrize(
    ("typed", "kept"), [(20, "20"), ("20 min", "20"), ("30 to 20 minutes", "20-30"), ("20–20", "20")]
)
def test_minutes_are_read_as_people_write_them(typed, kept):
    assert PLAIN.boxed(minutes=typed).box.minutes == kept


@pytest.mark.parametrize(("typed", "kept"), [("2 to 5 players", "2-5"), ("1 player", "1"), ("2 or 4", "2,4")])
def test_players_are_read_as_people_write_them(typed, kept):
    assert PLAIN.boxed(players=typed).box.players == kept


@pytest.mark.parametrize(
    ("part", "cause"),
    [({"minutes": "soon"}, "as in 20 or 20-30"), ({"name": "x" * 61}, "at most 60"), ({"nmae": "x"}, "name")],
)
def test_a_bad_box_is_refused_with_the_cause(part, cause):
    with pytest.raises(InputError, match=cause):
        PLAIN.boxed(**part)


def test_minutes_are_each_kind_of_decision_at_its_stated_seconds():
    results = [Match(PLAIN, 0, index).finish().result() for index in range(3)]
    seconds = [
        60 + 40 * each.length + 3 * each.decisions + 5 * (each.turns - each.forced_turns) + 4 * each.attempts
        for each in results
    ]
    found = simulate(Run((PLAIN,), 3)).estimate(MINUTES)
    assert found.value == pytest.approx(np.mean(seconds) / 60)
    assert found.high - found.value == pytest.approx(4.303 * np.std(seconds, ddof=1) / 60 / 3**0.5, rel=1e-3)


def test_the_pace_is_fitted_to_people_at_the_number_who_played():
    stated = {count: each.value for count, each in minutes_by_count(PLAIN.boxed(players="2,4")).items()}
    games = [Playtest(figures={"score": (1,) * count}, minutes=round(2 * stated[count])) for count in (2, 4, 4)]
    others = [Playtest(minutes=1, bots=(1,)), Playtest(fun=3)]
    pace = fit_pace((PLAIN, each) for each in games + others)
    assert (pace.factor, pace.games) == (pytest.approx(2, abs=0.04), 3)
    assert pace.low <= pace.factor <= pace.high

    paced = replace(PLAIN, pace=pace)
    assert minutes_by_count(paced)[4].value == pytest.approx(pace.factor * stated[4])
    assert ("fitted" in paced.metric(MINUTES).label, "stated" in PLAIN.metric(MINUTES).label) == (True, True)
    assert read_link(write_link(Scene(paced, 100), "http://x"), PLAIN.game).design.pace == pace
    assert fit_pace((PLAIN, each) for each in others) == Pace()


@pytest.mark.parametrize(
    ("name", "setting", "values"),
    [
        ("worrywart", "turns", [10, 30]),
        ("stressor", "nights", [3, 7]),
        ("vesuvio", "eruption_threshold", [10, 40]),
        (str(files("core.language.templates") / "drafting.rules"), "days", [1, 3]),
    ],
    ids=["worrywart", "stressor", "vesuvio", "own"],
)
def test_every_game_has_minutes_that_can_be_swept_and_sought(name, setting, values):
    design = core.design(name)
    design = design.seated(design.game.believable_bot)
    short, long = (each.metrics[MINUTES] for each in core.sweep(design, {setting: values}, games=100).points)
    assert 2 < short.high < long.low < 60
    target = Target(MINUTES, 0.8 * short.value, 1.2 * short.value)
    assert seek(design, [target], [setting], 12, 50, 0, Work()).proposals[0].met


def test_designs_are_compared_at_one_pace():
    summary = simulate(Run((PLAIN, replace(PLAIN, pace=Pace(2, 1))), 50))
    assert summary.difference(MINUTES).value == 0


def test_the_box_shows_the_aim_or_else_the_estimate():
    design = core.design("worrywart")
    assert (minutes_on_the_box(design), minutes_on_the_box(design.boxed(minutes="20-30"))) == ("15", "20–30")


@pytest.mark.parametrize(("minutes", "found"), [("", []), ("10-15", []), ("5", ["longer"]), ("40", ["shorter"])])
def test_the_checkup_holds_a_design_to_its_minutes(minutes, found):
    problems = examine(core.design("worrywart").boxed(minutes=minutes), Work(), games=100).problems
    assert [each.reading.subject for each in problems if each.id == "minutes"] == found


def test_the_checkup_says_with_how_many_players_a_game_is_too_long():
    design = PLAIN.boxed(players="2,6", minutes="10-18")
    problems = examine(design, Work(), games=100, learners=False).problems
    assert [each.players for each in problems if each.id == "minutes"] == [(6,)]
