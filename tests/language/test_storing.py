"""Whatever is stored of a designer's game holds its text, and a path stands for a game's name."""

import json
import pickle
from pathlib import Path

import pytest

import core
from core.analysis.studies import simulation_charts
from core.analysis.summary import played
from core.cli import main
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.errors import InputError
from core.formats.design_file import read_design, write_design
from core.formats.link import Scene, read_link, write_link
from core.formats.notebook import Notebook, design_id
from core.formats.pairing import changes_from, on_equal_terms
from core.formats.project import Project, read_project, write_project
from core.formats.record import GameRecord, read_record, write_record
from core.language.game import game_from
from core.registry import find_game, game_in, game_in_link
from tests.language.pages import FOLDER, page, stored, template

PIG = template("pig", "holder:at=25", goal=30)
EDITED = PIG.rewritten(PIG.game.text.replace("roll(6)", "roll(4)  # ''' \\\\ \"\"\" é"))
BLANK = game_from("def play():\n    pass\n", PIG.game.name)
SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


def test_a_rewritten_design_keeps_its_name_and_whatever_still_applies():
    assert (EDITED.game.name, EDITED.params.goal, EDITED.bots) == (PIG.game.name, 30, PIG.bots)
    assert changes_from(PIG, EDITED) == ["The rules changed at line 24"] and design_id(PIG) != design_id(EDITED)
    assert PIG.rewritten(PIG.game.text.replace("setting(100, 10", "setting(60, 10")).params.goal == 60
    narrower = PIG.rewritten(PIG.game.text.replace("100, 10,", "100, 50,").replace("holder", "keeper"))
    assert (narrower.params.goal, narrower.chosen) == (100, ())


def test_texts_with_other_settings_measures_and_bots_can_be_compared():
    other = PIG.rewritten(stored("goofspiel").game.text).seated("random")
    designs = on_equal_terms([PIG, other], other)
    assert changes_from(*designs) and simulation_charts(played(Run(designs, 20), Work()))


@pytest.mark.parametrize("design", [PIG, EDITED], ids=["plain", "odd"])
def test_files_give_back_their_own_text(design):
    notebook, record = Notebook(design.game), GameRecord.of(Match(design, 1).finish())
    notebook.keep(PIG, "First")
    (project,) = write_project(Project(design, notebook))
    files = write_design(design).encode(), write_record(record).encode(), project
    assert all(game_in(data) is design.game for data in files)
    assert read_design(files[0], BLANK) == design and read_record(files[1], BLANK) == record
    assert (read_project(project, BLANK).design, read_project(project, BLANK).version("First")) == (design, PIG)


def test_a_link_holds_the_text_of_each_of_its_designs():
    scene = Scene(EDITED, 100, baseline=PIG, record=GameRecord.of(Match(PIG, 1).finish()))
    assert read_link(url := write_link(scene, "http://localhost"), BLANK) == scene and game_in_link(url) is EDITED.game
    assert core.design("own", link=url) == EDITED


def test_a_newer_language_and_a_mistake_are_refused_by_name():
    text = write_design(PIG)
    for changed, words in (
        (("rules_version = 1", "rules_version = 2"), "newer Playbench"),
        (("roll(6)", "rol(6)"), "Line 24"),
    ):
        for read in (game_in, lambda data: read_design(data, BLANK)):
            with pytest.raises(InputError, match=words):
                read(text.replace(*changed).encode())


def test_games_stored_under_the_first_language_replay_as_they_did():
    for sample in json.loads((SAMPLES / "records-language-v1.json").read_text("utf-8")):
        match = read_record(data := json.dumps(sample["record"]).encode(), game_in(data)).match()
        assert [match.result().score, match.view().winners] == sample["outcome"]


def test_a_name_from_a_link_or_a_table_opens_no_file():
    with pytest.raises(InputError, match="Unknown game"):
        find_game(str(FOLDER / "pig.rules"))
    with pytest.raises(InputError, match="not the name of a designer's game"):
        find_game("stressor", PIG.game.text)


def test_a_path_stands_for_a_games_name(tmp_path):
    path = FOLDER / "pig.rules"
    (tmp_path / "tuned.toml").write_text(write_design(PIG.seated("random")), "utf-8")
    assert core.design(path, file=tmp_path / "tuned.toml") == stored("pig", goal=30)
    assert pickle.loads(pickle.dumps(core.design(path))) == core.design(str(path))
    (tmp_path / "bad.rules").write_bytes("def play():\r\n    wni()\r\n".encode("utf-16"))
    with pytest.raises(InputError, match=r"bad\.rules, line 2: `wni` is not known"):
        core.design(tmp_path / "bad.rules")


def test_a_tournament_at_a_page_that_keeps_no_score_gives_the_wins(tmp_path, capsys):
    body = "p = everybody[0]\nwin(p if p.choose(0, 1) else p.left)"
    (path := tmp_path / "race.rules").write_text(page(body, rest="@bot\ndef keen(player):\n    return 1"), "utf-8")
    assert main(["tournament", str(path), "--entrant", "keen", "--entrant", "random", "--games", "99", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["dominant"] == "keen" and list(found["bots"]["keen"]) == ["win_share"]


def test_the_command_line_takes_a_path(capsys):
    def run(*words):
        assert main([*map(str, words)]) == 0
        return capsys.readouterr().out

    path, link = FOLDER / "pig.rules", write_link(Scene(EDITED.seated("random"), 50), "http://localhost")
    found = json.loads(run("simulate", path, "--set", "goal=50", "--bot", "random", "--games", 50, "--json"))
    assert {"score_mean", "win_share_seat_1", "length_mean", "stall_rate"} <= found["metrics"].keys()
    by_path, by_link = (json.loads(run("simulate", game, "--link", link, "--json")) for game in (path, "own"))
    assert by_path["params"]["goal"] == by_link["params"]["goal"] == 30 and by_path["metrics"] != by_link["metrics"]
