"""The design that you get is the one that you chose, and a comparison is of the designs that you named."""

import re
from dataclasses import replace
from functools import partial

import pytest

import core
from core.analysis.seek import Target
from core.analysis.studies import studies_of
from core.formats.link import Scene, write_token
from core.registry import NAMES, find_game
from pages.ui.bench.designs import IN_USE, WRITTEN
from tests.pages.test_experiment import rested, texts
from tests.pages.test_pages import at, bench, click, opened, run

worrywart = partial(core.design, "worrywart")


def labelled(app, kind, label):
    return next(each for each in app.get(kind) if each.label == label)


def compared(app, name):
    return bench(app, name).tasks["compare"].found.summary.run.designs


def test_each_of_seeks_proposals_is_adopted_whole():
    app = at("worrywart", "experiment", "seek")
    mine = bench(rested(click(app, "Seek"), "worrywart"), "worrywart")
    designs = [proposal.design for proposal in mine.tasks["seek"].found.proposals]
    assert len({frozenset(design.params.differences(mine.design.params)) for design in designs}) > 1
    for place in [*range(len(designs)), 0]:
        app.button(key=f"adopt-{place}").click()
        assert bench(run(app), "worrywart").design.params == designs[place].params
        assert (app.button(key=f"adopt-{place}").label, len(app.warning)) == ("In use", 0)


def test_a_sweep_adopts_the_point_that_was_picked_and_nothing_else():
    app = at("worrywart", "experiment", "sweep")
    labelled(app, "multiselect", "Settings to vary").set_value(["mercy", "villains"])
    assert run(app).button(key="adopt").disabled
    labelled(app, "selectbox", "A point").set_value("Mercy 3 and Villains 5")
    assert bench(run(app), "worrywart").design == worrywart()
    assert bench(click(app, "Adopt"), "worrywart").design == worrywart({"mercy": 3, "villains": 5})


@pytest.mark.parametrize("tab", ["simulate", "experiment"])
def test_a_kept_design_is_played_by_todays_bots_unless_the_bots_are_what_is_compared(tab):
    app = click(at("stressor", "simulate", changes={"nights": 2}, bots="eager"), "Pin as baseline")
    mine = bench(app, "stressor")
    assert [version.design for version in mine.notebook.versions()] == [mine.design]
    mine.update(tab=tab)

    def played():
        run(app)
        designs = mine.tasks[tab].found.run.designs if tab == "simulate" else compared(app, "stressor")
        return [(design.params.nights, design.bots[0]) for design in designs]

    mine.seat(["random"])
    assert played() == [(2, "eager"), (2, "random")]
    mine.change({"nights": 3})
    assert played() == [(2, "random"), (3, "random")]


def test_a_link_to_two_versions_opens_that_pair_for_somebody_who_has_others_of_those_names():
    app = at("worrywart", "experiment", "compare")
    mine = bench(app, "worrywart")
    for name, mercy in (("One", 1), ("Two", 2), ("Three", 3)):
        mine.change({"mercy": mercy})
        mine.keep_version(name)
    labelled(run(app), "multiselect", "Compare").set_value(["Two"])
    labelled(app, "selectbox", "With").set_value("One")
    pair = (worrywart({"mercy": 1}), worrywart({"mercy": 2}))
    assert compared(run(app), "worrywart") == pair
    mine.notebook.revise(mine.notebook.versions()[1], name="Second")
    other = opened("worrywart", d=write_token(mine.designs.renamed()))
    assert (labelled(other, "selectbox", "With").value, compared(other, "worrywart")) == ("One", pair)
    assert "**Second.**" in texts(other)
    for name in ("One", "Second"):
        bench(other, "worrywart").notebook.keep(worrywart({"mercy": 9}), name)
    assert compared(run(other), "worrywart") == pair
    assert bench(other.button(key="open-compared-1").click().run(), "worrywart").design == pair[1]


def test_an_old_links_baseline_and_variants_are_compared_as_they_were():
    designs = [worrywart({"mercy": mercy}) for mercy in (1, 2, 3, 4)]
    scene = Scene(designs[1], 100, 0, "experiment", "compare", designs[0], {WRITTEN: designs[2], IN_USE: designs[3]})
    assert compared(opened("worrywart", d=write_token(scene)), "worrywart") == tuple(designs)


def test_a_report_has_only_its_own_designs_words_until_others_are_asked_for():
    app = at("worrywart", "notebook", "report")
    labelled(app, "text_area", "Summary").set_value("About the first")
    bench(run(app), "worrywart").change({"mercy": 2})
    assert labelled(run(app), "text_area", "Summary").value == ""
    assert labelled(click(app, "Start from the words"), "text_area", "Summary").value == "About the first"


@pytest.mark.parametrize("name", NAMES)
def test_sweep_and_seek_open_on_a_question_worth_asking(name):
    """The figure moves, the written rules miss the targets, and a link's own question stays."""
    game, question = find_game(name), studies_of(find_game(name)).first_question
    app = at(name, "experiment", "sweep", bots=game.believable_bot, games=1000)
    figures = [point.metrics[question.watch].value for point in bench(app, name).tasks["sweep"].found]
    assert max(figures) > 1.5 * min(figures)
    written = core.simulate(core.design(name, bots=game.believable_bot), games=300).metrics
    assert "unmet" in [Target(each, *ends).status(written[each]) for each, ends in question.targets.items()]
    bench(app, name).update(section="seek")
    assert labelled(run(app), "multiselect", "Targets").value == list(question.targets)
    asked = replace(bench(app, name).scene, section="sweep", choices={"sweep.steps": 2})
    assert labelled(opened(name, d=write_token(asked)), "selectbox", "Figure to watch").value == game.headlines[0]


@pytest.mark.parametrize("tab", ["simulate", "experiment", "rules"])
def test_a_caveat_stands_once_on_a_page(tab):
    design = core.design("stressor", {"clauses": [{"name": "Talk", "text": "Players may chat."}]})
    scene = Scene(design, 100, 0, tab, "", core.design("stressor"), {"Short": design.changed({"nights": 2})})
    app = opened("stressor", d=write_token(scene))
    if tab == "simulate":
        click(rested(app, "stressor"), "**")
    page = texts(app) + "".join(each.proto.json for each in app.get("bidi_component"))
    (caveat,) = design.blind_spots
    assert page.count(max(re.findall("[a-z ]+", caveat), key=len)) == 1


def test_a_success_message_goes_with_the_design_that_it_was_about():
    app = at("stressor", "notebook", "playtests")
    labelled(app, "text_input", "Notes").set_value("Fun")
    assert click(app, "Add this game").success[0].value.startswith("Added.")
    bench(app, "stressor").change({"nights": 3})
    assert not run(app).success
