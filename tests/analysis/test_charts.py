import pytest

from core.analysis.charts import Chart, Series
from core.analysis.estimates import Estimate


@pytest.mark.parametrize(
    ("sizes", "words"),
    [([133, 20_000], "133 to 20,000 games"), ([500, 500, 0], "500 games"), ([1], "1 game")],
)
def test_a_chart_owns_up_to_its_smallest_sample(sizes, words):
    points = {place: Estimate(0.5, 0.4, 0.6, games) for place, games in enumerate(sizes)}
    assert Chart("", "", "", [Series("", points)]).sample == words
