"""The box, the pace and the rulebook's words in the app, without a browser."""

import pytest

from core.analysis.playtests.noted import Playtest
from core.engine.contract.pace import Pace
from tests.pages.test_pages import at, bench, click, run


def typed(app, label, text):
    next(each for each in (*app.text_input, *app.text_area) if each.label == label).set_value(text)
    return run(app)


def estimate(app):
    return next(each.value for each in app.caption if each.value.startswith("Estimated"))


def test_each_part_of_the_box_is_a_step_of_undo_and_a_bad_one_is_refused():
    app = typed(typed(at("worrywart", "rules", "box"), "Name", "Fret"), "Minutes", "10 min")
    assert (app.title[0].value, bench(app, "worrywart").design.box.minutes) == ("Fret", "10")
    assert "cannot be played with 1 player" in typed(app, "Players", "1-4").error[0].value
    box = bench(click(app, "Undo"), "worrywart").design.box
    assert (box.name, box.minutes, box.players) == ("Fret", "", "")


def test_a_timed_game_sets_the_pace_until_it_is_removed():
    app = at("worrywart", "rules", "box")
    work = bench(app, "worrywart")
    assert "a stated pace" in estimate(app)
    work.add_playtests({"first": Playtest(minutes=40)}, work.design)
    assert "fitted to 1 timed game: 40 with 4 players" in estimate(run(app))

    work.update(section="rules")
    work.change({"mercy": 3})
    assert bench(click(run(app), "Undo"), "worrywart").design.pace.factor == pytest.approx(3, abs=0.1)

    work.update(section="box")
    work.notebook.remove_playtest(work.notebook.playtests()[0].entry.thing)
    assert bench(run(app), "worrywart").design.pace == Pace()


def test_words_are_flagged_when_their_rule_changes_until_the_designer_answers():
    app = at("stressor", "rules")
    app.session_state["stressor:reword"] = True
    typed(run(app), "Your words", "Sleep for seven nights.")
    assert not app.warning
    bench(app, "stressor").change({"nights": 3})
    assert "“The goal”" in run(app).warning[0].value
    assert not click(app, "Mine are still right").warning
    assert bench(app, "stressor").design.box.wording[0].text == "Sleep for seven nights."
