import pytest

import core
from core.analysis.charts import Chart, Series
from core.analysis.estimates import Estimate
from core.analysis.figures import chart_figure, clicked
from core.analysis.studies import simulation_charts
from core.analysis.summary import simulate
from core.engine.running.runner import Run, Work
from core.registry import NAMES


@pytest.mark.parametrize(
    ("sizes", "words"),
    [([133, 20_000], "133 to 20,000 games"), ([500, 500, 0], "500 games"), ([1], "1 game")],
)
def test_a_chart_owns_up_to_its_smallest_sample(sizes, words):
    points = {place: Estimate(0.5, 0.4, 0.6, games) for place, games in enumerate(sizes)}
    assert Chart("", "", "", [Series("", points)]).sample == words


def test_hours_sort_by_time_against_a_baseline():
    run = Run((core.design("stressor"), core.design("stressor", {"turns": 3})), 20)
    hours = simulation_charts(simulate(run))[1]
    assert hours.labels == ["10 pm", "midnight", "12:40 am", "2 am", "3:20 am", "4 am", "never"]


@pytest.mark.parametrize("name", NAMES)
def test_every_bar_opens_a_game_and_says_which_bar_it_was(name):
    design = core.design(name)
    charts = simulation_charts(simulate(Run((design, design.seated("random")), 60)))
    for place, chart in enumerate(charts):
        for trace in (each for each in chart_figure(chart, place)["data"] if each.get("type") == "bar"):
            for code in (code for code, height in zip(trace["customdata"], trace["y"], strict=True) if height):
                example, words = clicked(charts, code)
                assert example.find(Work()) in range(60)
                assert chart.title in words
                assert ("baseline" in words) == (example.design == design)
