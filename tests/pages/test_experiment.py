"""The check-up, Compare, the views of Experiment and the scorecard, without a browser."""

import json
import re
import time

import pytest

import core
from core.analysis.checkup.examination import examine
from core.analysis.summary import simulate
from core.engine.running.runner import Run, Work
from pages.ui.tabs.simulate.headlines import headlines
from tests.pages.test_pages import at, bench, charts, click, opened, run

PATIENCE = {"name": "Patience", "when": "waits", "effect": "gain_points", "amount": 2}


def texts(app):
    return " ".join(each.value for kind in ("markdown", "caption", "subheader") for each in app.get(kind))


def tiles_of(app):
    return json.loads(charts(app))["html"].partition("<figure>")[0]


def rested(app, name):
    """Once the background work has ended, and the page shows it."""
    while any(each.running for each in bench(app, name).tasks.values()):
        time.sleep(0.02)
    return run(app)


def test_the_app_opens_on_mixed_bots_and_a_link_keeps_its_own():
    assert set(bench(opened("stressor", tab="rules"), "stressor").design.bots) == {"mixed"}
    assert set(bench(opened("stressor", bot="eager", tab="rules"), "stressor").design.bots) == {"eager"}


def test_the_charts_do_not_wait_for_the_check_up_and_a_suggestion_is_one_click():
    app = at("worrywart", "simulate", changes={"turns": 31})
    assert "Looking…" in texts(app)
    assert "How many turns" in charts(app)
    rested(app, "worrywart")
    click(rested(click(app, "**The Protagonist is kept waiting"), "worrywart"), "Try it")
    assert bench(app, "worrywart").design.params.mercy == 6
    said = texts(rested(app, "worrywart"))
    assert "A clean bill" in said and re.search("Cured:.*kept waiting.*Nothing is new", said)


def test_a_finding_opens_a_game_that_says_where_it_came_from():
    app = click(rested(at("worrywart", "simulate"), "worrywart"), "**The Protagonist is kept waiting")
    play = bench(click(app, "Watch a game"), "worrywart").playing.play
    assert "kept waiting" in play.table.state.sitting.origin
    assert play.record.match().result().longest_drought > 8


def test_a_rule_of_ones_own_gets_a_first_look_at_once_and_then_learners():
    app = at("stressor", "simulate", changes={"nights": 2, "clauses": [PATIENCE]})
    assert "A first look" in tiles_of(app)
    tiles = tiles_of(rested(app, "stressor"))
    assert "learners, who practised these very rules" in tiles and "first look" not in tiles


def test_a_headline_gives_both_figures_where_learners_disagree():
    design = core.design("stressor", {"hour_points": "1,2,4,9", "nights": 2})
    summary, found = simulate(Run((design,), 2000)), examine(design, Work(), games=400)
    assert "once players know it" in headlines(summary, False, found, False)
    assert "once players know it" not in headlines(simulate(Run((design.seated("eager"),), 200)), False, found, False)


def test_a_headline_is_one_number_and_the_page_says_who_plays():
    tiles = tiles_of(rested(at("stressor", "simulate"), "stressor"))
    assert "mixed bots, drawn from eager and flusher" in tiles
    assert re.findall(r"[\d.]+", re.search("<summary>(.*?)</summary>", tiles)[1]) == [re.search("<b>(.*?)<", tiles)[1]]


def test_stalls_lead_the_headlines():
    tiles = tiles_of(at("vesuvio", "simulate", changes={"mine_uses": 1, "eruption_threshold": 85}))
    assert tiles.index("Stalled games") < tiles.index("Eruption round")


def test_pinning_a_baseline_does_not_stop_a_run():
    app = click(at("worrywart", "simulate", changes={"turns": 500}, games=5_000_000), "Play 5,000,000")
    task = bench(click(app, "Pin as baseline"), "worrywart").tasks["simulate"]
    assert not task.cancelled
    click(app, "Cancel")


def test_compare_says_what_changed_once_and_in_words():
    app = at("vesuvio", "experiment", "compare", changes={"mine_uses": 2, "slopes": "3-9:2,8-17:4"})
    assert texts(app.tabs[2]).count("2 digs empty a mine") == 1
    assert "3-9" not in texts(app)


@pytest.mark.parametrize(
    ("section", "view", "control"),
    [("sweep", "tune", "Settings to vary"), ("seek", "tune", "Targets"), ("tournament", "strategy", "Bots")],
)
def test_a_link_to_one_of_the_seven_views_lands_on_it(section, view, control):
    app = at("stressor", "experiment", section)
    (views,) = (each for each in app.get("button_group") if each.label == "Section")
    assert (len(views.options), views.value) == (4, view)
    assert control in [each.label for each in app.multiselect]


@pytest.mark.parametrize(
    ("tab", "section", "view"),
    [
        ("experiment", "playtests", ("notebook", "playtests")),
        ("claims", "", ("experiment", "claims")),
        ("components", "", ("rules", "deck")),
        ("components", "points", ("rules", "points")),
    ],
)
def test_a_link_to_a_tab_that_has_moved_opens_the_same_view(tab, section, view):
    for app in [at("stressor", tab, section)] if section else [at("stressor", tab), opened("stressor", tab=tab)]:
        (sections,) = (each for each in app.get("button_group") if each.label == "Section")
        assert (bench(app, "stressor").scene.tab, sections.value) == view


def test_claims_lead_with_a_scorecard_that_has_no_green():
    app = at("worrywart", "claims")
    assert app.subheader[0].value.startswith("Holds: 1")
    assert not any("green" in each.label for each in app.expander)
