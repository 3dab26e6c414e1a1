from xml.etree.ElementTree import fromstring

import pytest

import core
from core.analysis.charts import Chart, Series, Source
from core.analysis.drawing.picks import clicked
from core.analysis.drawing.plot import plot
from core.analysis.estimates import Estimate
from core.analysis.studies import simulation_charts
from core.analysis.summary import simulate
from core.engine.running.runner import Run, Work
from core.games.vesuvio.studies.charts import board_charts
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
    opened = 0
    for place, chart in enumerate(charts):
        for point in fromstring(plot(chart, place)).iterfind(".//g[@data-pick]") if chart.series else ():
            example, words = clicked(charts, int(point.get("data-pick")))
            assert example.find(Work()) in range(60)
            assert chart.title in words
            assert ("baseline" in words) == (example.design == design) == point[0].text.startswith("Baseline")
            opened += 1
    assert opened > 20


@pytest.mark.parametrize(("players", "name"), [(4, "even"), (3, "even for this design")])
def test_the_even_share_says_whose_it_is_where_the_baseline_has_other_seats(players, name):
    run = Run((core.design("stressor"), core.design("stressor", {"players": players, "nights": 2})), 20)
    (guide,) = [chart.guide for chart in simulation_charts(simulate(run)) if chart.guide]
    assert guide == (pytest.approx(1 / players), name)


@pytest.mark.parametrize("slopes", ["none", "3-22:2"])
def test_the_mountains_key_names_slopes_only_where_there_are_some(slopes):
    (board,) = board_charts(Source(simulate(Run((core.design("vesuvio", {"slopes": slopes}),), 1))))
    assert ("slopes" in board.note) == (slopes != "none")
