"""Undo, what is kept, what a link restores, and the Notebook, without a browser."""

import json
import time
from dataclasses import replace
from pathlib import Path

import pytest

import core
from core.formats.design_file import write_design
from core.formats.history import History
from core.formats.link import Scene, read_link, write_link, write_token
from core.formats.notebook import Notebook
from core.formats.project import Project, write_project
from core.formats.record import GameRecord, write_record
from core.registry import find_game
from pages.ui.bench.bench import Bench
from pages.ui.bench.desk import SET_ASIDE, open_desk, take_in_autosave, write_desk
from pages.ui.bench.saving import open_file
from tests.pages.test_experiment import rested, texts
from tests.pages.test_pages import at, bench, charts, click, opened, run

SAMPLES = Path(__file__).parents[1] / "formats/samples"


def fresh(name, notebook=None):
    return Bench(Scene.fresh(find_game(name)), notebook or Notebook(find_game(name)))


def flip(bench, times=1):
    for _ in range(times):
        bench.playing.play.make([bench.playing.play.match.legal()[0]], bench.playing.play.position)
        bench.playing.save_play()


def test_every_change_of_design_is_undone_and_redone_and_stays_in_the_history():
    mine = fresh("stressor")
    designs = [mine.design]
    for change in (
        lambda: mine.change({"nights": 3}),
        lambda: mine.seat(["random"]),
        lambda: mine.use(designs[0].params),
    ):
        change()
        designs.append(mine.design)
    mine.change({"players": 6, "turns": 6, "starting_hand": 5})
    assert mine.problem
    for design in reversed(designs):
        mine.undo()
        assert (mine.design, mine.problem) == (design, "")
    mine.redo()
    assert mine.design == designs[1]
    mine.change({"nights": 2})
    assert (mine.steps.future, {each.design for each in mine.notebook.designs()}) == ([], {*designs, mine.design})


def test_an_opened_game_keeps_its_own_rules_though_no_move_was_made():
    mine = fresh("stressor")
    mine.playing.follow(mine.design, 0, False)
    record = GameRecord(mine.design.changed({"players": 3}).seated("mixed"), frozenset([0]), 7)
    open_file(mine, write_record(record).encode())
    mine.change({"nights": 2})
    mine.playing.follow(mine.design, 0, False)
    assert mine.playing.record == record


@pytest.mark.parametrize(("played", "next_time"), [("mixed", "learner"), ("flusher", "flusher")])
def test_after_a_reload_a_design_with_a_new_rule_gets_learners_unless_bots_were_picked(played, next_time):
    mine = fresh("stressor")
    mine.playing.load(replace(mine.scene, record=GameRecord(mine.design.seated(played), frozenset([0]))))
    assert set(mine.playing.next_design(mine.design.with_idea("first-asleep")).bots) == {next_time}


def test_every_part_of_a_design_is_carried_wherever_a_design_goes():
    mine = fresh("vesuvio")
    written, position = mine.design, {"total": 4, "players": [{"square": "A1", "cards": ["dynamite"]}]}
    design = written.with_idea("new-equipment-card").with_idea("first-out-bonus").with_idea("fixed-tiles")
    design = design.changed({"slide_reach": 3, "unspent_ap": "saved", "rope.copies": 0, "staged": [position]})
    open_file(mine, write_design(design).encode())
    mine.keep_version("All of it")
    mine.playing.start(GameRecord(design, frozenset([0])))
    flip(mine)
    mine.use(written.params)
    reloaded, other = fresh("vesuvio", Notebook(mine.game, History(mine.history))), fresh("vesuvio")
    assert open_desk(reloaded, json.dumps(write_desk(mine)))
    reloaded.undo()
    open_file(other, *write_project(Project(reloaded.design, reloaded.notebook)))
    (version,), (game,) = other.notebook.versions(), other.notebook.games()
    linked = read_link(write_link(other.scene, "https://example.org"), mine.game)
    assert {reloaded.design, other.design, version.design, linked.design} == {design}
    assert game.record.design == design.seated(design.bots)  # a record says who played
    said = " ".join(version.design.changes_in_words())
    assert all(word in said for word in ("dynamite", "First out", "Fixed", "slide", "saved", "rope", "staged"))


def test_a_phone_has_each_key_slider_once():
    app = at("stressor", "simulate")
    bench(app, "stressor").browser.narrow = True
    labels = [each.label for each in run(app).slider]
    assert labels.count("Limit multiplier") == 1
    bench(app, "stressor").update(tab="rules")
    assert "Limit multiplier" in [each.label for each in run(app).sidebar.slider]


def test_a_typed_number_of_games_outlasts_a_change_of_bot():
    app = opened("stressor", tab="rules")
    for games in (777, 20_000):  # the second is the usual number
        app.session_state[app.sidebar.expander[-1].key] = True
        run(app).number_input(key="stressor:games").set_value(games)
        mine = bench(run(app), "stressor")
        for bot in ("search", "eager"):
            mine.seat([bot])
            assert mine.scene.games == games


def test_a_used_name_replaces_no_version():
    mine = fresh("worrywart")
    for mercy in (2, 3):
        mine.change({"mercy": mercy})
        mine.keep_version("Kind")
    assert [(name, design.params.mercy) for name, design in mine.designs.items()][:-1] == [("Kind (2)", 3), ("Kind", 2)]


def test_a_touched_game_outlasts_any_number_of_others_and_two_tabs_keep_both_their_lines():
    mine = fresh("worrywart")
    mine.playing.start(GameRecord(mine.design, frozenset(range(4))))
    flip(mine, 2)
    other = fresh("worrywart")
    other.history.merge(mine.history)
    assert open_desk(other, json.dumps(write_desk(mine)))
    other.playing.play.shared.write("line:1", "Theirs")
    other.playing.save_play()
    flip(mine)
    for seed in range(3):
        mine.playing.start(GameRecord(mine.design, seed=seed))
    mine.history.merge(other.history)
    assert [(len(each.record.moves), each.record.lines) for each in mine.playing.earlier_games()] == [
        (3, {}),
        (2, {1: "Theirs"}),
    ]


def test_the_frozen_desk_opens_with_its_game_and_its_setting_in_error():
    mine = fresh("stressor")
    assert open_desk(mine, (SAMPLES / "desk-v1.json").read_text("utf-8"))
    assert (mine.design.params.nights, mine.values["turns"], len(mine.steps.past), mine.playing.play.record.seed) == (
        3,
        6,
        1,
        9,
    )
    assert mine.problem


def test_a_released_autosave_joins_the_history_once_and_a_damaged_half_is_set_aside():
    token = (SAMPLES / "link-v1.txt").read_text("utf-8").strip().partition("d=")[2]
    mine, text = fresh("vesuvio"), f"{token} {token[:-1]}"
    scene = read_link(f"/vesuvio?d={token}", mine.game)
    assert take_in_autosave(mine, text, resume=True)
    assert not take_in_autosave(mine, text, resume=True)
    assert mine.playing.within(mine.scene) == scene
    assert [each.record for each in mine.notebook.games()] == [scene.record]
    assert {each.name: each.design for each in mine.notebook.versions()} == scene.variants
    assert [entry.body["text"] for entry in mine.history.of(SET_ASIDE)] == [text]


def test_a_shared_sweep_opens_as_the_same_chart_and_experiment_keeps_its_view():
    app = at("worrywart", "experiment", "sweep")
    app.select_slider(key="worrywart:sweep.range.mercy").set_range(2, 5)
    app.selectbox(key="worrywart:metric").set_value("longest_silence_mean")
    chart, mine = charts(run(app)), bench(app, "worrywart")
    assert charts(opened("worrywart", d=write_token(mine.scene))) == chart
    for tab in ("rules", "experiment"):
        mine.update(tab=tab)
        run(app)
    assert charts(app) == chart


def test_the_frozen_link_restores_its_controls_and_odd_ones_fall_back():
    scene = read_link((SAMPLES / "link-v2.txt").read_text("utf-8"), find_game("worrywart"))
    assert opened("worrywart", d=write_token(scene)).select_slider[0].value == (2, 5)
    odd = {"sweep.vary": ["turns"] * 2, "sweep.range.turns": [1], "sweep.steps": 9.5, "sweep.games": -1, "metric": {}}
    app = opened("worrywart", d=write_token(replace(scene, choices=odd)))
    assert charts(app) == charts(opened("worrywart", d=write_token(replace(scene, choices={"sweep.steps": 9}))))


def test_a_version_gets_its_changes_its_check_up_and_the_results_found_before_it_was_kept():
    app = at("worrywart", "experiment", "sweep", changes={"mercy": 6})
    mine = bench(app, "worrywart")
    mine.update(tab="notebook")
    run(app).text_input(key="worrywart:version-1-name").set_value("Kind")
    app.text_input(key="worrywart:version-1-note").set_value("Too long a wait")
    rested(click(app, "Keep version"), "worrywart")
    card = " ".join(each.proto.body for each in app.get("html"))
    assert all(part in card for part in ("Too long a wait", "at most 6 turns", "No problem found"))
    assert "Only this browser has 1 version" in texts(app)
    assert [each.title.split()[0] for each in mine.notebook.results(mine.design)] == ["Check-up", "Sweep"]
    assert "**Your design.** The Protagonist waits at most 6 turns" in texts(click(app, "Compare"))
    assert "Only this browser" not in texts(click(app, "Later"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tab", "section", "title"),
    [
        ("simulate", "", "Headline"),
        ("claims", "", "Claims"),
        ("experiment", "compare", "Compared"),
        ("experiment", "ranking", "What matters"),
        ("experiment", "seek", "Seek"),
        ("experiment", "tournament", "Tournament"),
    ],
)
def test_each_experiment_leaves_its_result_with_the_version(tab, section, title):
    app = at("stressor", tab, section, changes={"nights": 2, "players": 2})
    mine = bench(app, "stressor")
    mine.keep_version("Short")
    for button in [each for each in app.button if (each.key or "").startswith("run:")]:
        button.click()
    run(app)
    while any(task.running for task in mine.tasks.values()):
        time.sleep(0.05)
    run(app)
    assert any(each.title.startswith(title) and each.lines[0] for each in mine.notebook.results(mine.design))


def test_opening_a_project_adds_to_the_notebook_and_takes_its_design_only_on_an_empty_bench():
    data, empty, busy = (SAMPLES / "project-v1.json").read_bytes(), fresh("worrywart"), fresh("worrywart")
    busy.change({"turns": 9})
    busy.keep_version("Mine")
    assert open_file(empty, data).startswith("Added 2 versions, 1 real game, 1 story")
    assert "already had all" in open_file(empty, data)
    assert (empty.design, empty.notebook.unsaved()) == (core.design("worrywart", {"mercy": 4, "turns": 20}), [])
    open_file(busy, data)
    assert (busy.design.params.turns, len(busy.notebook.versions()), len(busy.notebook.unsaved())) == (9, 3, 1)


def test_an_opened_project_has_its_baseline_pinned():
    mine = fresh("worrywart")
    open_file(mine, (SAMPLES / "project-v2.json").read_bytes())
    assert (mine.designs.baseline, mine.scene.baseline) == ("Kinder", core.design("worrywart", {"mercy": 4}))


def test_only_what_the_browser_received_counts_as_saved():
    app = at("worrywart", "notebook")
    mine = bench(app, "worrywart")
    mine.keep_version("First")
    (parcel,) = click(run(app), "Save").session_state["parcels sent"].values()
    assert "Only this browser has 1 version" in texts(app)
    later = mine.keep_version("Second")
    parcel.received()
    assert mine.notebook.unsaved() == [later.entry]
