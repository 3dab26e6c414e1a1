"""The link that welcomes, and the one that comes back, without a browser."""

import hashlib
import json
import random
import string
from dataclasses import replace
from pathlib import Path

import pytest
import segno

import core
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.link import VERSION, WELCOME, Scene, open_query, read_link
from core.formats.link_dictionary import DICTIONARY_3
from core.formats.notebook import Notebook
from core.formats.packing import pack, unpack
from core.formats.record import GameRecord
from core.formats.reply import Reply
from core.formats.sell_sheet import MODULE_MM, sheet_link
from core.language.game import game_from
from core.language.templates import TEMPLATES
from core.play.replies import file_reply, reply_link, version_for
from core.registry import NAMES, find_game
from tests.pages.test_pages import bench, click, opened

HOST = "https://playbench.example.org"
BOX = {"name": "Ash and Emeralds", "author": "R. Stone", "pitch": "Dig deep, run fast, and trust nobody."}
SAMPLE = Path(__file__).parents[1] / "formats/samples/link-v3-reply.txt"
NOTE = Reply(date="2026-03-04", name="Zoë", fun=4, note="Tense\nto the end", minutes=12)


def typical(name):
    """Three ideas from the gallery, each renamed and with a number changed."""
    design = core.design(name).boxed(**BOX)
    for idea in [each for each in design.game.ideas if each.clauses or name == "worrywart"][:3]:
        design = design.with_idea(idea.id)
    rules = design.params.values.get("clauses", [])
    edited = [rule | {"name": f"My rule {number}", "chance": 50} for number, rule in enumerate(rules)]
    return design.changed({"clauses": edited} if rules else {})


def lightly_changed(template):
    rule = '\n\ndef cheer_up(player):\n    """Whoever is last gets a point for their pains."""\n    say("Chin up!")\n'
    return Design.of(game_from(template.text.replace(template.title, "Saturday Night", 1) + rule)).boxed(**BOX)


@pytest.mark.parametrize("source", [*NAMES, *TEMPLATES], ids=lambda each: getattr(each, "name", each))
def test_a_typical_link_fits_a_code_that_a_phone_reads_from_paper(source):
    design = typical(source) if source in NAMES else lightly_changed(source)
    link = core.link(design, base_url=HOST, games=10_000)
    side = segno.make(link, error="l").symbol_size(border=0)[0]
    print(design.game.name, len(link), side)
    assert len(link) <= 500
    assert side * MODULE_MM <= 32
    scene = read_link(link, design.game)
    assert (scene.design, scene.tab) == (design, WELCOME)


def test_a_long_page_has_a_link_but_no_code():
    dice = random.Random(0)
    remarks = "".join(f"# {''.join(dice.choices(string.ascii_lowercase, k=70))}\n" for _ in range(60))
    design = Design.of(game_from(TEMPLATES[0].text + remarks))
    assert sheet_link(design, HOST) is None
    assert read_link(core.link(design, base_url=HOST, games=100), design.game).design == design


def test_the_dictionary_of_version_3_never_changes():
    assert hashlib.sha256(DICTIONARY_3).hexdigest()[:16] == "63e2615a938d2dc8"


def played(design, seed=7, moves=None):
    record = GameRecord(design.seated("random"), frozenset([0]), seed)
    return replace(record, moves=tuple(record.match().finish().moves[:moves]))


def returned(design, record, reply=NOTE):
    link = reply_link(Scene(design, 100, tab=WELCOME), record, reply, HOST)
    return open_query(design.game, [("d", link.partition("?d=")[2])]).returned


@pytest.fixture
def sent():
    return core.design("stressor", {"nights": 2}, ideas=["first-asleep"]).boxed(**BOX)


def test_a_note_is_filed_once_under_the_version_that_was_sent(sent):
    notebook, record = Notebook(sent.game), played(sent)
    for design, name in ((sent, "Sent"), (sent.changed({"nights": 3}), "Newer")):
        notebook.keep(design, name)
    back = returned(sent, record)
    assert [file_reply(notebook, *back) for _ in range(2)] == ["now", "before"]
    (saved,) = notebook.playtests()
    assert (saved.design, version_for(notebook, saved.design).name, len(notebook.versions())) == (sent, "Sent", 2)
    playtest = saved.playtest
    assert (playtest.fun, playtest.minutes, playtest.date, playtest.bots) == (4, 12, "2026-03-04", (1, 2, 3))
    assert playtest.notes == "Zoë (4 of 5): Tense\nto the end"
    assert list(playtest.figures["score"]) == list(record.match().result_record()["score"][:4])
    notebook.remove_playtest(saved.entry.thing)
    assert (file_reply(notebook, *back), notebook.playtests()) == ("removed", [])


def test_rules_that_were_never_kept_become_a_version_and_each_player_has_a_playtest(sent):
    notebook = Notebook(sent.game)
    for seed in (1, 2):
        file_reply(notebook, *returned(sent, played(sent, seed)))
    assert ([each.name for each in notebook.versions()], len(notebook.playtests())) == (["Ash and Emeralds"], 2)


@pytest.mark.parametrize("order", [1, -1])
def test_two_notes_on_one_game_make_one_playtest_in_either_order(sent, order):
    notebook = Notebook(sent.game)
    early = returned(sent, played(sent, moves=5), Reply(date="2026-03-04", note="Slow start"))
    links = [early, returned(sent, played(sent))][::order]
    assert [file_reply(notebook, *each) for each in links * 2] == ["now", "now", "before", "before"]
    (saved,) = notebook.playtests()
    assert (saved.playtest.fun, saved.playtest.minutes, bool(saved.playtest.figures)) == (4, 12, True)
    assert all(words in saved.playtest.notes for words in ("Slow start", "Tense"))


def test_a_note_that_comes_again_with_the_finished_game_keeps_the_others(sent):
    notebook, other = Notebook(sent.game), Reply(date="2026-03-04", note="Slow start")
    for reply, moves in ((other, 3), (NOTE, 5), (NOTE, None)):
        file_reply(notebook, *returned(sent, played(sent, moves=moves), reply))
    (saved,) = notebook.playtests()
    assert saved.playtest.figures
    assert [saved.playtest.notes.count(words) for words in ("Slow start", "Tense")] == [1, 1]


def test_a_game_of_a_designers_page_is_filed_under_its_text():
    design = lightly_changed(TEMPLATES[0])
    rewritten = design.rewritten(design.game.text.replace("Chin up", "Never mind"))
    notebook = Notebook(rewritten.game)
    for each, name in ((design, "Sent"), (rewritten, "Newer")):
        notebook.keep(each, name)
    file_reply(notebook, *returned(design, played(design)))
    assert version_for(notebook, notebook.playtests()[0].design).name == "Sent"


@pytest.mark.parametrize(
    "damage", [{"record": None}, {"params": {"nights": 5}}, {"reply": {"date": "2026-03-04", "fun": 9}}]
)
def test_a_damaged_note_is_refused(sent, damage):
    token = reply_link(Scene(sent, 100), played(sent), NOTE, HOST).partition("?d=")[2]
    with pytest.raises(InputError, match="damaged"):
        read_link(f"{HOST}/stressor?d={pack(unpack(token, 'link', VERSION) | damage, VERSION)}", sent.game)


def test_a_note_that_was_sent_under_version_3_opens():
    back = open_query(find_game("stressor"), [("d", SAMPLE.read_text().strip().partition("?d=")[2])]).returned
    assert (back.reply, back.design.title, back.record.match().over) == (NOTE, "Ash and Emeralds", True)


def leaves(app):
    return " ".join(json.loads(each.proto.json)[0].get("html", "") for each in app.get("bidi_component"))


def test_the_welcome_stands_before_anything_is_compiled_or_played(sent, monkeypatch):
    monkeypatch.setattr("pages.ui.shell.welcome.page.is_ready", lambda design: False)
    monkeypatch.delattr(Match, "__init__")
    app = opened("stressor", d=core.link(sent.boxed(name="<i>Ash", minutes=20), games=100).partition("?d=")[2])
    assert [button.label for button in app.button] == ["Learn it", "Play it", "See the figures"]
    told = ("&lt;i&gt;Ash", "R. Stone", "trust nobody", "4 players", "20 minutes", "after 2 nights", "First asleep. ")
    assert [words for words in told if words not in leaves(app)] == []


def test_the_way_back_from_the_figures_keeps_the_game_and_restores_the_design():
    app = click(opened("worrywart", tab="welcome"), "Play it")
    mine = bench(app, "worrywart")
    record = mine.playing.record
    assert (mine.from_link, len(record.people), record.seed > 0) == (True, 4, True)
    click(click(app, "Worrywart"), "See the figures")
    mine.change({"mercy": 2})
    click(app, "Back to the welcome")
    assert (mine.scene.tab, mine.design, mine.playing.record) == (WELCOME, core.design("worrywart"), record)
