"""The form for a real game, without a browser."""

import pytest

from tests.pages.test_pages import at, bench, click


def typed(app, **numbers):
    for label, value in numbers.items():
        next(each for each in app.number_input if each.label == label.replace("_", " ")).set_value(value)
    return click(app, "Add this game")


@pytest.fixture
def app():
    return at("stressor", "notebook", "playtests", {"players": 2})


def test_a_game_is_kept_with_its_design_and_counts_only_for_those_settings(app):
    typed(app, Seat_1=11, Seat_2=14, Minutes=20)
    (saved,) = bench(app, "stressor").notebook.playtests()
    assert (saved.playtest.figures, saved.playtest.minutes) == ({"score": (11, 14)}, 20)
    bench(app, "stressor").change({"nights": 3})
    assert "Not counted here: 1 game under other settings" in [each.label for each in app.run().expander]
    next(each for each in app.button if each.label == "Open").click().run()
    assert bench(app, "stressor").design == saved.design


def test_a_missing_score_is_asked_for(app):
    assert typed(app, Seat_2=14).error[0].value == "Seat 1 has no score. Type it."
    assert bench(app, "stressor").notebook.playtests() == []
