"""The pages make no assumption about a game: Pig opens on all of them, with and without its optional parts."""

import pytest
from streamlit.testing.v1 import AppTest

from tests.pages.test_experiment import rested
from tests.pages.test_pages import SECTIONS, bench, run, unfolded


def page(bare):
    from pages.ui.shell.game_page import game_page
    from pages.ui.table.table import TableView
    from tests.games.pig import GAME
    from tests.games.pig.bare import BARE

    game_page(TableView(BARE if bare else GAME))


@pytest.mark.parametrize("bare", [False, True], ids=["whole", "bare"])
def test_every_page_of_pig_opens_and_every_experiment_runs(bare, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_MAX_GAMES", "20")
    app = run(AppTest.from_function(page, args=(bare,), default_timeout=120))
    mine = bench(app, "pig")
    mine.change({"goal": 10})
    mine.keep_version("Short")
    app.session_state["pig:share"] = True
    for tab in ("play", "simulate", "experiment", "rules", "notebook"):
        for section in SECTIONS.get(tab, [""]):
            mine.update(tab=tab, section=section)
            for button in run(app).button:
                if (button.key or "").startswith("run:"):
                    button.click()
                    rested(run(app), "pig")
            assert not [each.value for each in app.error], (tab, section)
    assert ("Try a rule of your own" in [each.label for each in unfolded(app).button]) != bare
    for label in ("Save", "Print-and-play kit", "Design file"):
        app.session_state["pig:share"] = True
        next(each for each in run(app).button if each.label == label).click()
        app.session_state["pig:share"] = True
        assert not run(app).error
    assert len(app.session_state["parcels sent"]) == 3
