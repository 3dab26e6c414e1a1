import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import core
from core.cli import main

SAMPLES = Path(__file__).parents[1] / "formats/samples"


@pytest.fixture
def run(capsys):
    def run(line, *more, code=0):
        assert main([*line.split(), *map(str, more)]) == code
        out, err = capsys.readouterr()
        assert not (out if code else err) or line.startswith(("stacks", "playtests"))  # these say what they read
        return err if code else json.loads(out) if "--json" in line else out

    return run


def test_the_public_api_is_this_and_no_more():
    assert core.__all__ == ["InputError", "claims", "compare", "design", "link", "simulate", "solve", "sweep"]
    assert all(callable(getattr(core, name)) for name in core.__all__)


def test_core_does_not_import_streamlit():
    script = (
        "import sys; from core.cli import experiments, files, imports, launch; sys.exit('streamlit' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_simulate(run):
    line = "simulate stressor --set players=2 nights=3 --bot eager:min_heart=6 --bot random --games 500 --seed 4 --json"
    found = run(line)
    assert list(found) == ["game", "params", "bots", "games", "seed", "decisions", "seconds", "metrics", "notes"]
    assert (found["params"]["nights"], found["bots"], found["games"]) == (3, ["eager:min_heart=6", "random"], 500)
    assert list(found["metrics"]["score_mean"]) == ["value", "low", "high"]
    assert run(line, "--threads", 1)["metrics"] == found["metrics"]
    assert "Average score" in run(line.removesuffix(" --json"))


def test_undefined_figures_are_null(run):
    found = run("simulate vesuvio --set eruption_threshold=150 --games 20 --json")
    assert found["metrics"]["score_mean"] == {"value": None, "low": None, "high": None}


def test_compare_is_variant_minus_base(run):
    assert (
        run("compare vesuvio --against eruption_threshold=40 --games 300 --json")["metrics"]["eruption_round_mean"][
            "low"
        ]
        > 0
    )
    assert "rounds later" in run("compare vesuvio --against eruption_threshold=40 --games 300")


def test_sweep(run, tmp_path):
    line = "sweep worrywart --vary turns=0:20:10 --vary mercy=0|2 --games 100"
    points = run(f"{line} --json --csv", tmp_path / "points.csv")["points"]
    assert [(point["params"]["turns"], bool(point["metrics"])) for point in points[::2]] == [
        (0, False),
        (10, True),
        (20, True),
    ]
    assert len((tmp_path / "points.csv").read_text("utf-8").splitlines()) == 7
    assert "Impossible" in run(line)


def test_claims_solve_tune_tournament_and_skill(run):
    claim = run("claims worrywart --json")["claims"][0]
    assert (claim["id"], claim["verdict"], {"claim", "evidence"} <= claim.keys()) == ("three_to_one", "holds", True)
    assert run("solve stressor --set nights=1 --json")["expected_score"] == pytest.approx(2.254985)
    assert "met: longest_drought_mean" in run(
        "tune worrywart --target longest_drought_mean=2.5:4.5 --move mercy --trials 20 --games 200"
    )
    assert run("tournament vesuvio --entrant gambler --entrant random --games 200 --json")["dominant"] == "gambler"
    assert "How much does skill count?" in run("skill stressor --set turns=1 nights=1 --games 200")


def test_a_link_carries_the_design_games_and_seed(run):
    link = run("link vesuvio --preset prototype-2011 --bot plodder --games 50 --seed 8").strip()
    direct = run("simulate vesuvio --preset prototype-2011 --bot plodder --games 50 --seed 8 --json")
    assert run("simulate vesuvio --json --link", link) | {"seconds": 0} == direct | {"seconds": 0}


def test_files_go_out_and_come_back(run, tmp_path):
    for what, name in [
        ("design", "d.toml"),
        ("record", "r.json"),
        ("stacks", "s.xlsx"),
        ("games", "g.csv"),
        ("kit", "k.html"),
        ("report", "p.html"),
    ]:
        run(f"export vesuvio {what} --set red=3x9:opal --games 20 --quick -o", tmp_path / name)
    assert run("simulate vesuvio --games 5 --json --design", tmp_path / "d.toml")["params"]["red"] == "3x9:opal"
    assert run("replay --json", tmp_path / "r.json")["over"]
    assert 'red = "3x9:opal"' in run("stacks vesuvio", tmp_path / "s.xlsx")
    assert "Zoë gets Hearts" in run("replay", SAMPLES / "record-v1.json")
    (tmp_path / "real.csv").write_text("score\n3\n")
    assert "cannot tell the two apart" in run("playtests vesuvio --games 500", tmp_path / "real.csv")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate vesuvius", "Did you mean 'vesuvio'?"),
        ("simulate stressor --set multiplyer=2", "Did you mean 'multiplier'?"),
        ("simulate stressor --set multiplier=2.1", "multiplier must be a number from 0.5 to 5 in steps of 0.25"),
        ("simulate stressor --set players=9", "players must be a whole number from 1 to 6"),
        ("simulate stressor --set players", "NAME=VALUE"),
        ("simulate stressor --set carry_over=2 --set starting_hand=1", "carry_over (2) cannot be more"),
        ("simulate vesuvio --set lava_timing=often", "lava_timing must be round or turn"),
        ("simulate vesuvio --preset prototype", "Did you mean 'prototype-2011'?"),
        ("simulate vesuvio --bot climer", "Did you mean 'climber'?"),
        ("simulate vesuvio --bot climber:tier=4", "tier must be a whole number from 1 to 3"),
        ("simulate vesuvio --bot camper --bot gambler", "2 bots were named for 4 seats"),
        ("simulate vesuvio --games 0", "games must be a whole number"),
        ("simulate vesuvio --games many", "--games"),
        ("simulate vesuvio --games 99999999999", "the limit is 10,000,000"),
        ("simulate vesuvio --seed -1", "seed must be"),
        ("simulate vesuvio --threads 0", "threads must be"),
        ("simulate vesuvio --design missing.toml", "Cannot read 'missing.toml'"),
        ("simulate vesuvio --preset written --link x", "only one of"),
        ("sweep vesuvio --vary treshold=1:2:1", "Did you mean"),
        ("sweep vesuvio --vary x=0:1000000000000:1", "1,000,000,000,001 designs in one sweep or seek; the limit"),
        ("sweep vesuvio --vary rifts=0:1e99999:1", "the limit is 1,000"),
        ("sweep vesuvio --vary rifts=0:inf:1", "write START:STOP:STEP"),
        ("compare vesuvio", "--against"),
        ("solve vesuvio", "has no solver"),
        ("simulat", "No such command"),
    ],
)
def test_bad_input_exits_2_with_one_plain_line(run, line, message):
    error = run(line, code=2)
    assert message in error
    assert len(error.splitlines()) == 1


def test_redirected_output_keeps_every_name_in_any_locale(tmp_path):
    (tmp_path / "stacks.csv").write_text("tier,name,value,count\nred,紅玉 é,5,3", "utf-8")
    command = [sys.executable, "-m", "core.cli", "stacks", "vesuvio", tmp_path / "stacks.csv"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert 'red = "3x5:紅玉 é"' in done.stdout.decode()
