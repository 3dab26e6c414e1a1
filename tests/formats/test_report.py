"""The report makes the case in order, and in words."""

import re
from dataclasses import replace
from functools import cache

import pytest

import core
from core.analysis.case import _outcomes, build_case
from core.analysis.charts import GREY, PALETTE
from core.analysis.playtests.noted import Playtest
from core.cli import main
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work
from core.errors import InputError
from core.formats.changes import changes_to_read
from core.formats.report import Telling, report
from core.language.game import game_from
from core.language.templates import find_template

VESUVIO = core.design("vesuvio")
REAL = [Playtest(figures={"score": (9, 4, 0, 6)}, fun=5, notes="<b>Tense</b> to the end")]


@pytest.fixture(autouse=True)
def small_checkups(monkeypatch):
    monkeypatch.setenv("PLAYBENCH_MAX_GAMES", "400")


@cache
def case_of(before, after, real=False):
    return build_case(Run((before, after), 400), ([], REAL * real), Work(), learners=False)


def text_of(case, **told):
    return report(case, Telling(**told))


def figures_in(page):
    return re.findall(r'<div class="chart[ "].*?</figure>', page, re.DOTALL)


@pytest.fixture
def later():
    return case_of(VESUVIO, VESUVIO.changed({"eruption_threshold": 40}), True)


def test_it_opens_with_the_designers_words_and_three_figures_and_has_the_rest_in_an_appendix(later):
    page = text_of(later, title="A <later> eruption", summary="It was </script> over too soon.")
    assert re.findall(r"<h[12]>(.*?)</h", page) == [
        "A &lt;later&gt; eruption",
        "What changed",
        "The check-up",
        "At the table",
        "Appendix",
        "What it does",
        "Problems, before and after",
        "On the board",
        "In charts",
        "Real playtests",
        "Every figure",
    ]
    assert page.index("It was &lt;/script&gt; over") < page.index("rounds later")
    first_page = page.partition("<h1>Appendix")[0]
    assert re.findall("<h3>(.*?)<", first_page) == ["Eruption round", "Players who escape", "Wipe-outs"]
    assert "<h3>Average score" in text_of(later, figures=["score_mean"]).partition("<h1>Appendix")[0]
    assert "&lt;b&gt;Tense" in page
    assert "Tense" not in text_of(later, notes=False)
    assert not re.search(r"<link|<img|src=|url\(|@import|eruption_threshold", page)


def test_the_heat_maps_stand_side_by_side_and_an_unchanged_board_stands_once(later):
    page = text_of(later)
    assert (page.count('class="mountain"'), page.count("The same before and after")) == (5, 1)


def test_the_designer_chooses_the_charts(later):
    assert len(figures_in(text_of(later, charts=["does it erupt"]))) == len(figures_in(text_of(later, charts=[]))) + 1
    with pytest.raises(InputError, match="Unknown chart"):
        text_of(later, charts=["lava lamps"])


def test_only_the_earlier_design_is_grey(later):
    page = text_of(later, charts=[chart.title for chart in later.charts])
    bars = re.findall(r'<title>([^<]*)</title><path [^>]*></path><path d="[^"]*" color="(#\w+)"', page)
    assert {tip[:6] for tip, colour in bars if colour == PALETTE[GREY]} == {"Before"}


def test_a_mine_keeps_its_place_in_the_chart_when_its_cost_changes_and_house_rules_are_told():
    page = text_of(case_of(VESUVIO, VESUVIO.changed({"mine_2_cost": 1}).with_idea("first-out-bonus")), charts=["mines"])
    assert [figure.count("<span>Marked") for figure in figures_in(page)] == [3]
    assert "they gain 3 points" in page


def test_a_problem_is_new_one_way_and_gone_the_other():
    designs = VESUVIO, VESUVIO.changed({"eruption_threshold": 150})
    forth, back = (
        next(each for each in case_of(*pair).outcomes if "stall" in each.problem.id)
        for pair in (designs, designs[::-1])
    )
    assert (forth.fate, back.fate) == ("new", "gone")
    assert (forth.before, forth.after) == (back.after, back.before)


def test_a_figure_that_crosses_its_threshold_within_noise_is_neither_new_nor_gone(later, monkeypatch):
    found = later.checkups[0]
    problem, clean = found.problems[0], replace(found, problems=[])
    monkeypatch.setattr("core.analysis.case._read_again", lambda *_: problem.reading)
    pairs = [(clean, replace(found, problems=[problem])), (replace(found, problems=[problem]), clean)]
    assert [_outcomes(*pair, Work())[0].fate for pair in pairs] == ["borderline", "unclear"]


def test_other_bots_are_a_change():
    page = text_of(case_of(VESUVIO, VESUVIO.seated("gambler")))
    assert "Other bots play: gambler in every seat" in page


def test_with_no_change_it_describes_the_design_alone():
    page = text_of(case_of(VESUVIO, VESUVIO.boxed(name="Ash"), True))
    assert re.findall(r"<h[12]>(.*?)</h", page)[:3] == ["Ash: how it plays", "The game", "The check-up"]
    assert page.partition("<h1>Appendix")[0].count("<h3>") == 3
    assert not re.search("Before|After|→|Remains", page)


def test_a_rewritten_page_is_told_by_the_paragraphs_that_changed():
    before = Design.of(game_from(find_template("drafting").text))
    after = before.rewritten(before.game.text.replace("Take 2 points from a rival", "Steal from a rival"))
    assert changes_to_read(after, before)[1:] == ["<b>Magpie. </b>Now: Steal from a rival of your choice."]


def test_every_hour_is_in_order_when_the_night_has_more_turns():
    design = core.design("stressor")
    page = text_of(case_of(design, design.changed({"turns": 5})))
    axes = [re.findall("<span>([^<]+)", figure) for figure in figures_in(page)]
    hours = next(labels for labels in axes if "10 pm" in labels)
    assert hours[:3] == ["10 pm", "11:36 pm", "midnight"]


def test_the_command_line_takes_words_and_real_games(tmp_path, capsys):
    (tmp_path / "real.csv").write_text("sitting,protagonist turns\n1,7\n")
    line = ["export", "worrywart", "report", "--set", "mercy=3", "--games", "200", "--title", "Mercy", "--quick"]
    assert main([*line, "--playtests", str(tmp_path / "real.csv"), "-o", str(tmp_path / "r.html")]) == 0
    assert "Read 1 game" in capsys.readouterr().err
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<h1>Mercy</h1>" in page
    assert "After: 1 game" in page
