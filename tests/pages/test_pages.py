"""Every page and tab, run without a browser."""

import json
import time

import pytest
from streamlit.testing.v1 import AppTest

import core
from core.engine.running.tasks import UNASKED
from core.formats.link import Scene, read_link, write_token
from core.registry import NAMES, find_game
from pages.ui.parts.controls import is_notation
from tests.browser.driver import ROOT

SECTIONS = {
    "simulate": ["results", "shape", "figures"],
    "experiment": ["compare", "tune", "sweep", "ranking", "seek", "tournament", "skill", "best-play", "claims"],
    "rules": ["", "components", "stones", "equipment", "points", "powers"],
    "notebook": ["versions", "playtests", "report", "history"],
}


def opened(name, **query):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120).switch_page(f"pages/{name}.py")
    app.query_params.update(query)
    return run(app)


def unfolded(app):
    for group in app.sidebar.expander:
        app.session_state[group.key] = True
    return run(app)


def run(app):
    app.run()
    assert not app.exception
    return app


def at(name, tab, section="", changes=None, bots=(), games=200):
    return opened(name, d=write_token(Scene(core.design(name, changes, bots=bots), games, 0, tab, section)))


def bench(app, name):
    return app.session_state[f"bench:{name}"]


def click(app, label):
    next(button for button in app.button if button.label.startswith(label)).click()
    return run(app)


def charts(app):
    sent = next(each.proto.json for each in app.get("bidi_component") if "figcaption" in each.proto.json)
    return json.dumps(json.loads(sent)[0] | {"stamp": None})


def test_home_leads_into_each_game():
    app = run(AppTest.from_file(ROOT / "app.py", default_timeout=60))
    assert [heading.value for heading in app.subheader] == ["Worrywart", "Stressor", "Vesuvio"]
    assert len(app.get("page_link")) == 6


@pytest.mark.parametrize("name", NAMES)
def test_every_tab_and_section_opens(name):
    app = at(name, "play")
    assert [tab.label for tab in app.tabs] == ["Play", "Simulate", "Experiment", "Rules", "Notebook"]
    for tab in ("play", "simulate", "experiment", "rules", "notebook"):
        for section in SECTIONS.get(tab, [""]):
            bench(app, name).update(tab=tab, section=section)
            assert not run(app).error, (tab, section)


@pytest.mark.parametrize("name", NAMES)
def test_every_setting_has_a_control_with_help(name):
    sidebar = unfolded(at(name, "rules")).sidebar
    controls = {
        each.key.split(":")[2]: each
        for kind in ("slider", "toggle", "selectbox", "button_group")
        for each in sidebar.get(kind)
        if ":side:" in each.key
    }
    assert controls.keys() == {key for key, each in find_game(name).params.settings().items() if not is_notation(each)}
    assert not sidebar.text_input
    assert all(each.help for each in controls.values())


def test_a_slider_changes_the_charts_and_is_marked_until_reset():
    app = at("stressor", "simulate")
    before = charts(app)
    app.slider(key="stressor:side:multiplier").set_value(3.0)
    run(app)
    assert charts(app) != before
    assert "changed" in app.slider(key="stressor:side:multiplier").label
    assert charts(click(app, "Reset")) == before


def test_a_baseline_is_overlaid_and_described():
    app = click(at("vesuvio", "simulate"), "Pin as baseline")
    assert "No difference" in charts(app)
    app.slider(key="vesuvio:side:eruption_threshold").set_value(40)
    assert "rounds later" in charts(run(app))
    assert "Baseline" in charts(app)


def test_an_impossible_design_names_the_setting_and_the_rest_survive():
    app = unfolded(at("stressor", "simulate", changes={"multiplier": 3, "players": 6}))
    app.slider(key="stressor:side:turns").set_value(6)
    assert "Lower “Players”, “Starting hand” or “Turns a night”" in unfolded(app).error[0].value
    app.slider(key="stressor:side:players").set_value(2)
    assert not run(app).error
    assert bench(app, "stressor").design == core.design("stressor", {"multiplier": 3, "players": 2, "turns": 6})


def test_shortening_a_tier_moves_the_slopes():
    app = unfolded(at("vesuvio", "components"))
    app.slider(key="vesuvio:components:tier_lengths:2").set_value(4)
    assert not unfolded(app).error
    assert bench(app, "vesuvio").design.params.slopes == "3-22:2,14-28:4"
    assert not [each for each in app.sidebar.slider if "tier_lengths" in each.key]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("vesuvio", {"eruption_threshold": 150, "players": 1}),
        ("worrywart", {"turns": 1, "protagonist_cards": 1}),
        ("stressor", {"nights": 1, "turns": 1, "players": 1}),
    ],
)
def test_empty_results_are_explained_and_never_nan(name, changes):
    app = at(name, "simulate", changes=changes, games=1)
    for section in ("results", "shape"):
        bench(app, name).update(section=section)
        assert not any(word in charts(run(app)) for word in ("NaN", "nan%", "Infinity", "None"))
    assert "pb-empty" in charts(app)


def test_a_notable_game_opens_in_play_as_it_was_simulated():
    app = click(at("vesuvio", "simulate", bots="plodder"), "A wipe-out")
    found = bench(app, "vesuvio")
    assert (found.scene.tab, found.playing.play.position, found.playing.play.record.match().result().wiped_out) == (
        "play",
        0,
        1,
    )


def test_a_link_starts_no_long_work_and_long_work_can_be_cancelled():
    app = at("vesuvio", "simulate", bots="search", games=5000)
    assert "simulate" not in bench(app, "vesuvio").tasks
    task = bench(click(app, "Play 5,000 games"), "vesuvio").tasks["simulate"]
    assert task.running
    click(app, "Cancel")
    while task.running:
        time.sleep(0.05)
    assert (task.cancelled, task.done < 1) == (True, True)


def test_a_crowded_server_shows_a_first_look_which_settles_by_itself(monkeypatch):
    with monkeypatch.context() as patch, UNASKED.turn(print):
        patch.setattr("pages.ui.widgets.tasks.is_crowded", lambda: True)
        app = at("worrywart", "simulate", changes={"turns": 7}, games=5001)
        assert any("smaller sample" in each.value for each in run(app).caption)
        assert "2,000 games" in charts(app)
    assert bench(app, "worrywart").tasks["simulate"].wait(60)
    assert "5,001 games" in charts(run(app))
    assert not any("smaller sample" in each.value for each in app.caption)


def test_a_slider_stops_the_work_that_it_supersedes():
    app = click(at("worrywart", "simulate", changes={"turns": 500}, games=5_000_000), "Play 5,000,000")
    task = bench(app, "worrywart").tasks["simulate"]
    app.slider(key="worrywart:side:mercy").set_value(2)
    run(app)
    assert task.cancelled


def test_a_search_bot_gets_a_fitting_number_of_games():
    app = unfolded(opened("vesuvio", tab="rules"))
    app.toggle(key="vesuvio:automatic").set_value(False)
    unfolded(app).selectbox(key="vesuvio:bot").set_value("search")
    assert bench(run(app), "vesuvio").scene.games == 100


def test_a_link_says_what_it_loaded():
    app = opened("vesuvio", eruption_threshold="30", rifts="many", games="10")
    assert "rifts must be a whole number" in app.error[0].value
    assert any("Eruption threshold 30 (not 20)" in each.value for each in app.markdown)
    assert "Nothing was loaded" in opened("vesuvio", d="1.abc").error[0].value


def test_the_story_goes_into_a_link_only_when_ticked():
    app = at("worrywart", "play")
    play = bench(app, "worrywart").playing.play
    play.shared.write("opening:0", "A secret")

    def shared():
        app.session_state["worrywart:share"] = True
        app.session_state["worrywart:share-view"] = True
        return read_link(run(app).code[0].value, find_game("worrywart")).record.openings

    assert shared() == {}
    app.checkbox[0].check()
    assert shared() == {0: "A secret"}


def test_two_visitors_share_nothing():
    first, second = opened("worrywart", tab="rules"), opened("worrywart", tab="rules")
    first.slider(key="worrywart:side:mercy").set_value(3)
    assert [bench(run(app), "worrywart").design.params.mercy for app in (first, second)] == [3, 0]
