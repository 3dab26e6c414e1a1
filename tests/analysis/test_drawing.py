"""A chart is read back as a person would read it: from its shapes, against the ticks along its edges."""

import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.charts import Chart, HeatMap, Series
from core.analysis.drawing.heat import heat_map
from core.analysis.drawing.picks import clicked
from core.analysis.drawing.plot import plot
from core.analysis.estimates import UNDEFINED, Estimate


def about(value, reach=0.5):
    return Estimate(value, value - reach, value + reach, 100)


def drawn(*series, unit="points", **more):
    return fromstring(plot(Chart("Title", "Across", "Up", series, unit, **more), 0))


def ticks(chart, side):
    spans = chart.find(f"div[@class='ticks {side}']")
    return {float(re.sub("[%,]", "", each.text).replace("−", "-")): float(each.get("style")[5:-1]) for each in spans}


def read(chart, look, side):
    """For each shape, the least and the most that it reaches on one axis."""
    values, places = zip(*ticks(chart, side).items(), strict=True)
    scale = np.polyfit(places, values, 1)
    for shape in chart.iterfind(f".//path[@class='{look}']"):
        corners = np.array(re.findall(r"([\d.]+),([\d.]+)", shape.get("d")), float)
        assert 0 <= corners.min() <= corners.max() <= 100
        reached = np.polyval(scale, 100 - corners[:, 1] if side == "left" else corners[:, 0])
        yield reached.min(), reached.max()


@given(st.lists(st.floats(-1000, 1000), min_size=1, max_size=5), st.booleans())
def test_bars_and_whiskers_end_at_their_figures(values, sideways):
    chart = drawn(Series("A", {f"n{place}": about(value) for place, value in enumerate(values)}), sideways=sideways)
    side, within = "below" if sideways else "left", (max(map(abs, values)) + 1) / 500
    ends = [(min(value, 0), max(value, 0)) for value in values]
    assert np.allclose(list(read(chart, "bars", side)), ends, atol=within)
    assert np.allclose(list(read(chart, "whisker", side)), [(v - 0.5, v + 0.5) for v in values], atol=within)


def test_shares_are_percentages_and_a_guide_above_every_bar_is_in_the_chart():
    chart = drawn(Series("A", {"x": about(0.2, 0.01)}), unit="share", guide=(0.5, "even"))
    assert np.allclose([*read(chart, "bars", "left"), *read(chart, "guide", "left")], [(0, 20), (50, 50)], atol=0.1)


def test_a_score_below_zero_has_its_tick_and_its_tip_and_a_bar_that_stands_apart_has_neither():
    scores = Series("Players", {score: about(2) for score in range(-3, 3)}, picks={-3: 0})
    chart = drawn(scores, Series("Died", {-5: about(1)}, apart=True))
    assert list(ticks(chart, "below")) == list(range(-3, 3))
    assert np.allclose(np.mean(list(read(chart, "bars", "below")), axis=1), range(-3, 3), atol=0.01)
    assert {"Players · −3: 2.00", "Died: 1.00"} < {each.text.splitlines()[0] for each in chart.iter("title")}
    assert "“−3”" in clicked([Chart("", "", "", [scores])], 0)[1]


def test_a_baseline_stands_beside_the_design_and_hides_none_of_it():
    points = {1: about(2), 2: about(3)}
    chart = drawn(Series("Mine", points), Series("Baseline", points, baseline=True))
    for theirs, mine in zip(read(chart, "bars baseline", "below"), read(chart, "bars", "below"), strict=True):
        assert theirs[0] < theirs[1] == pytest.approx(mine[0], abs=0.01)


def test_a_line_is_broken_and_crossed_where_there_is_no_figure():
    points = {0.5: about(7), 1: about(8), 1.5: UNDEFINED, 2: about(9), 2.5: about(12)}
    chart = drawn(Series("A", points, "line", picks={1.5: 2}))
    assert np.allclose(list(read(chart, "line", "left")), [(7, 8), (9, 12)], atol=0.01)
    assert np.allclose(list(read(chart, "band", "left")), [(6.5, 8.5), (8.5, 12.5)], atol=0.01)
    assert [each.text for each in chart.iter("text")] == ["×"]


@pytest.mark.parametrize("style", ["bars", "line"])
@pytest.mark.parametrize("value", [0, 1e-12, -4, 1e7])
def test_one_point_with_no_interval_is_drawn(style, value):
    chart = drawn(Series("A", {3: Estimate(value, None, None, 1)}, style))
    assert list(ticks(chart, "below")) == [3]
    assert min(ticks(chart, "left")) <= value + 1e-9
    assert len(chart.findall(f".//path[@class='{style}']")) == 1


def test_bars_stay_visible_over_a_wide_range_and_rounding_noise_is_no_bar():
    wide = drawn(Series("A", {x: about(1) for x in (0, 1, 2, 500, 20_000)}))
    assert min(right - left for left, right in read(wide, "bars", "below")) > 20_000 / 250
    noise = drawn(Series("A", {"x": about(5e-17, 0), "y": about(0, 0)}))
    assert np.allclose(list(read(noise, "bars", "left")), 0, atol=1e-6)


def test_names_that_would_collide_on_a_phone_turn_the_chart_and_stay_text():
    few, many = (drawn(Series("A", {f"<b>Name{n}": about(1) for n in range(count)})) for count in (3, 9))
    assert (few.get("class"), many.get("class")) == ("chart", "chart sideways")
    assert many.find("div[@class='names left']")[8].text == "<b>Name8"


def test_each_cell_of_a_heat_map_is_under_its_own_labels():
    heat = HeatMap("", "X", "Y", ["a", "b", "c"], ["low", "high"], [*map(about, range(5)), "It cannot be"], "points")
    chart = fromstring(heat_map(heat, 0))
    cells = chart.find("div[@class='marks cells']")
    assert [each.text for each in chart.find("div[@class='names left']")] == ["high", "low"]
    assert ["".join(each.itertext()) for each in cells] == ["1.00", "3.00", "×", "0.00", "2.00", "4.00"]
    assert [clicked([heat], int(each.get("data-pick")))[0] for each in cells] == [1, 3, 5, 0, 2, 4]
    assert cells[1].get("title").startswith("X b, Y high: 3.00")


def test_whiskers_are_left_out_when_a_baseline_makes_too_many():
    mine = Series("Mine", {x: about(2) for x in range(40)})
    alone, paired = drawn(mine), drawn(mine, Series("Baseline", mine.points, baseline=True))
    assert [len(chart.findall(".//path[@class='whisker']")) for chart in (alone, paired)] == [40, 0]


def test_the_legend_has_every_colour_of_a_series():
    points = {"a": about(1), "b": about(2)}
    chart = drawn(Series("Mine", points, tone=[2, 3]), Series("Baseline", points, tone=[2, 3], baseline=True))
    for key, look in zip(chart.iter("i"), ("bars baseline", "bars"), strict=True):
        bars = {each.get("color") for each in chart.iterfind(f".//path[@class='{look}']")}
        assert set(re.findall(r"#\w+", key.get("style"))) == bars
