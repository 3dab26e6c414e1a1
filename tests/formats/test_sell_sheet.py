"""The sell sheet has what publishers ask for, and only figures that speak for the design."""

import re
from html import unescape
from importlib.resources import files
from secrets import token_hex

import pytest

import core
from core.analysis.playtests.noted import Playtest
from core.analysis.summary import simulate
from core.cli import main
from core.engine.contract.design import Design
from core.formats.link import read_link
from core.formats.rulebook import reworded, rulebook_of
from core.formats.sell_sheet import Offer, sell_sheet, sheet_link, sheet_run, trouble_with_the_code
from core.language.game import game_from

HOST = "https://games.example.org"


def offer(design, *playtests):
    return Offer(simulate(sheet_run(design, 10_000, 0)), playtests)


def test_the_command_line_writes_it_with_the_box_and_a_link_that_opens_the_design(tmp_path, capsys):
    box = ["name=Ash <&> Co", "author=Kim", "minutes=20", "age=10", "players=2-4", "contact=kim@example.org"]
    line = ["export", "vesuvio", "sheet", "--set", "eruption_threshold=25", "--games", "200", "--box", *box]
    assert main([*line, "--base-url", HOST, "-o", str(tmp_path / "s.html")]) == 0
    page = (tmp_path / "s.html").read_text("utf-8")
    for said in ("Ash &lt;&amp;&gt; Co", "2–4 players", "20 minutes", "Ages 10+", "kim@", "Modran", "45 stone cards"):
        assert said in page
    assert (page.count('class="pawn"'), page.count('class="simulated"')) == (4, 3)
    opened = read_link(unescape(re.search(r'href="(https.*?)"', page)[1]), core.design("vesuvio").game).design
    assert (opened.title, opened.params.eruption_threshold) == ("Ash <&> Co", 25)
    assert "this computer" not in capsys.readouterr().err

    assert main(["export", "worrywart", "sheet", "--games", "200", "-o", str(tmp_path / "s.html")]) == 0
    assert "leads to this computer" in capsys.readouterr().err


@pytest.mark.slow
def test_a_figure_that_speaks_against_the_design_is_not_offered():
    stressor, loved, disliked = core.design("stressor"), [Playtest(fun=4), Playtest(fun=5)], [Playtest(fun=2)] * 2
    assert offer(stressor, *loved).figures["fun"][1:4:2] == ("4.5 of 5", "Playtested")
    assert "fun" not in offer(stressor, *disliked).figures
    assert "seats" in offer(stressor.changed({"rotate_first_player": True, "nights": 8})).figures
    assert (
        "seats" not in offer(core.design("vesuvio", {"handicap": "red", "action_points": 8, "green": "15x0"})).figures
    )


@pytest.mark.slow
def test_players_who_win_together_have_no_figure_for_seats():
    design = Design.of(game_from((files("core.language.templates") / "co-operative.rules").read_text("utf-8")))
    assert "seats" not in offer(design.seated("careful")).figures
    setting_up = rulebook_of(design).passages[0].text
    assert setting_up.endswith("Shuffle the supply. Deal 3 cards from the supply to each player's hand.")


def test_long_rewording_gives_way_to_the_code():
    design = core.design("stressor").boxed(name="Kept")
    wordy = reworded(reworded(design, "goal", token_hex(700)), "cards", token_hex(700))
    assert read_link(sheet_link(wordy, HOST), design.game).design == design
    assert trouble_with_the_code(wordy, HOST) == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("template", "parts"),
    [("pig", "A six-sided die"), ("drafting", "40 cards: 9 × Bread"), ("whist", "playing cards"), ("race", "A track")],
)
def test_a_designers_own_game_needs_nothing_but_its_page(template, parts):
    game = game_from((files("core.language.templates") / f"{template}.rules").read_text("utf-8"))
    design = Design.of(game)
    page = sell_sheet(offer(design.seated(game.believable_bot)), HOST)
    assert parts in page
    assert 'class="picture"' in page
    assert len(rulebook_of(design).steps) == 3
    assert page.count('class="simulated"') >= 2
