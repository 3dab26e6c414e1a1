"""The history merges without loss, and a project file carries it whole."""

import gzip
import json
import random
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.analysis.playtests.noted import Playtest
from core.cli import main
from core.errors import InputError
from core.formats.history import Entry, History
from core.formats.link import Scene
from core.formats.notebook import Notebook
from core.formats.project import Project, read_project, write_project
from core.formats.record import GameRecord
from core.registry import find_game

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = SAMPLES / "project-v1.json"
GAME = find_game("worrywart")
WRITTEN, KIND, SHORT = (core.design("worrywart", changes) for changes in ({}, {"mercy": 4}, {"mercy": 4, "turns": 20}))


@given(st.lists(st.tuples(st.sampled_from(["add", "revise", "merge"]), *[st.integers(0, 2)] * 2), max_size=25))
@settings(max_examples=200)
def test_copies_merge_to_the_same_entries_and_lose_only_what_was_revised(steps):
    copies, made, revised = [History() for _ in range(3)], set(), set()
    for number, (step, who, which) in enumerate(steps):
        history, entries = copies[who], list(copies[who])
        if step == "merge":
            history.merge(copies[which])
            continue
        over = entries[which % len(entries)] if entries and step == "revise" else None
        made.add(history.add("note", {"number": number}, over.id if over else ""))
        revised.add(over)
    for order in (copies, copies[::-1]):
        assert set(History(entry for history in order for entry in history)) == made - revised


def written(notebook):
    (data,) = write_project(Project(WRITTEN, notebook))
    return data


def filled():
    notebook = Notebook(GAME)
    notebook.note_design(SHORT)
    notebook.keep(KIND, "Kinder", "The Protagonist sat idle.")
    notebook.keep(SHORT, "Zoë's <short> one")
    notebook.save_game(GameRecord(KIND, frozenset([0]), moves=(0, 0), lines={1: "Did I lock it? 🦉"}), 2, None)
    notebook.attach(Scene(KIND, 100), "Check-up", ["No problem found."])
    notebook.add_playtests({"first": Playtest(figures={"protagonist_turns": (9,)}, fun=4)}, KIND)
    notebook.set_report_words(KIND, "Mercy", "Nobody waits long.")
    return notebook


def is_whole(notebook):
    assert [(each.name, each.design, each.note) for each in notebook.versions()] == [
        ("Zoë's <short> one", SHORT, ""),
        ("Kinder", KIND, "The Protagonist sat idle."),
    ]
    assert [each.design for each in notebook.designs()] == [SHORT]
    assert [(each.record.moves, each.record.lines) for each in notebook.games()] == [((0, 0), {1: "Did I lock it? 🦉"})]
    assert (notebook.checkup(KIND).lines, notebook.checkup(SHORT)) == (["No problem found."], None)
    assert [(each.design, each.playtest.fun) for each in notebook.playtests()] == [(KIND, 4)]
    assert (notebook.report_words(KIND), notebook.report_words(SHORT)) == (("Mercy", "Nobody waits long."), ("", ""))
    return not notebook.unreadable()


def test_the_frozen_samples_open_whole():
    stored = json.loads((SAMPLES / "history-v1.json").read_text("utf-8"))
    assert is_whole(Notebook(GAME, History(Entry(**each) for each in stored)))
    project = read_project(SAMPLE.read_bytes(), GAME)
    assert is_whole(project.notebook)
    assert project.design == SHORT


def test_a_project_comes_back_whole_and_adds_nothing_twice():
    notebook = filled()
    again = read_project(written(notebook), GAME).notebook
    assert is_whole(again)
    assert notebook.history.merge(again.history) == []


def test_work_done_apart_is_all_there_after_a_merge():
    mine, theirs = (read_project(SAMPLE.read_bytes(), GAME).notebook for _ in range(2))
    for notebook, who in ((mine, "Mine"), (theirs, "Theirs")):
        notebook.revise(notebook.versions()[1], note=who)
        notebook.keep(core.design("worrywart", {"turns": len(who)}), "Next")
        notebook.set_report_words(KIND, "Mercy", who)
    mine.history.merge(read_project(written(theirs), GAME).notebook.history)
    mine.history.merge(read_project(SAMPLE.read_bytes(), GAME).notebook.history)  # an older file brings nothing back
    names = {each.name: each.note for each in mine.versions()}
    assert names == {"Kinder": "Mine", "Kinder (2)": "Theirs", "Next": "", "Next (2)": "", "Zoë's <short> one": ""}
    assert mine.report_words(KIND) == ("Mercy", "Theirs\n\nMine")


def test_a_removed_version_can_be_put_back():
    notebook = filled()
    notebook.revise(notebook.versions()[0], removed=True)
    assert [each.name for each in notebook.versions()] == ["Kinder"]
    notebook.revise(notebook.versions(removed=True)[0], removed=False)
    assert is_whole(notebook)


def test_what_cannot_be_read_is_counted_and_carried():
    notebook = filled()
    strange = [Entry("a-1", "version", 1.0, "9.abc.00000000"), notebook.history.add("hologram", {"new": True})]
    notebook.history.merge(strange)
    again = read_project(written(notebook), GAME).notebook
    assert (set(strange) <= set(again.history), again.unreadable(), len(again.versions())) == (True, strange[:1], 2)


def test_only_work_that_is_in_no_file_is_unsaved_and_only_what_is_in_one_is_spare():
    notebook = filled()
    assert notebook.in_words(notebook.unsaved()) == "2 versions, 1 real game, 1 story and 1 report's summary"
    assert notebook.spare() == []
    notebook.note_filed(notebook.history, time.time())
    notebook.keep(WRITTEN, "Later")
    notebook.note_design(KIND)
    assert notebook.in_words(notebook.unsaved()) == "1 version"
    notebook.history.forget(notebook.spare())
    assert [each.design for each in notebook.designs()] == [KIND]


def test_a_project_over_the_limit_on_a_file_is_compressed_and_opens(monkeypatch):
    monkeypatch.setenv("PLAYBENCH_MAX_UPLOAD_KB", "20")
    notebook = Notebook(GAME)
    for turns in range(1, 301):
        notebook.note_design(core.design("worrywart", {"turns": turns}))
    data = written(notebook)
    assert len(data) < 20_000 < len(gzip.decompress(data))
    assert len(read_project(data, GAME).notebook.designs()) == 300
    with pytest.raises(InputError, match="cut off"):
        read_project(data[:-200], GAME)
    with pytest.raises(InputError, match="more than the limit of 400 kB"):
        read_project(gzip.compress(b" " * 500_000), GAME)


@pytest.mark.parametrize(("repetitive", "files"), [(True, 1), (False, 4)])
def test_whatever_is_saved_opens(monkeypatch, repetitive, files):
    """Many changes to a large design unpack to far more than is stored. Text that will not shrink takes more files."""
    monkeypatch.setenv("PLAYBENCH_MAX_UPLOAD_KB", "20")
    notebook, rng = Notebook(GAME), random.Random(0)
    for number in range(60):
        text = "A long design. " * 1000 if repetitive else rng.randbytes(900).hex()
        notebook.history.add("set aside", {"number": number, "text": text})
    parts, opened = write_project(Project(WRITTEN, notebook)), History()
    for part in parts:
        opened.merge(read_project(part, GAME).notebook.history)
    assert (len(parts), set(opened)) == (files, set(notebook.history))
    with pytest.raises(InputError, match="more than the limit of 2,000 kB"):
        read_project(gzip.compress(b"{" + b"\n" * 2_000_000), GAME)


def test_a_project_keeps_its_baseline():
    data = write_project(Project(SHORT, filled(), ("Kinder", KIND)))[0]
    for each in (data, (SAMPLES / "project-v2.json").read_bytes()):
        project = read_project(each, GAME)
        assert (project.design, project.baseline, is_whole(project.notebook)) == (SHORT, ("Kinder", KIND), True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1,\n', '"version": 3,\n', "newer Playbench"),
        ('"game": "worrywart",\n', '"game": "vesuvio",\n', "for Vesuvio, not Worrywart"),
        ('"kind": "story"', '"kind": 7', "damaged at"),
        ("\n  ]", "", "damaged at line"),
    ],
)
def test_a_bad_project_names_its_fault(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_project(SAMPLE.read_text("utf-8").replace(old, new).encode(), GAME)


def test_the_command_line_reads_a_project(capsys):
    assert main(["notebook", str(SAMPLE), "--json"]) == 0
    kinder, short = json.loads(capsys.readouterr().out)["versions"]
    assert (kinder["checkup"], len(kinder["playtests"])) == (["No problem found."], 1)
    assert short["changes"] == SHORT.changes_in_words(KIND.params)
    assert main(["notebook", str(SAMPLE)]) == 0
    assert "Why: The Protagonist sat idle." in capsys.readouterr().out
    assert [core.design("worrywart", file=SAMPLE, version=name) for name in (None, "Kinder")] == [SHORT, KIND]
    assert main(["link", "worrywart", "--design", str(SAMPLE), "--version", "Kindr"]) == 2
    assert "Kinder" in capsys.readouterr().err
    assert main(["notebook", str(SAMPLES / "design-v1.toml")]) == 2
    assert "a design file, not a project file" in capsys.readouterr().err
