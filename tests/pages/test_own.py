"""A designer's own game on the pages, without a browser."""

import random
import re

import pytest
from streamlit.testing.v1 import AppTest

from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER
from core.engine.playing import fitting
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.design_file import write_design
from core.formats.link import Scene, write_token
from core.formats.notebook import Notebook
from core.language.editing.edits import line_changes, respelling, with_cards
from core.language.editing.snippets import SNIPPETS, inserted
from core.language.game import game_from
from core.language.mistakes import Mistake
from core.language.showing.drawing import Drawing
from core.language.templates import TEMPLATES, find_template
from pages.ui.bench.bench import Bench
from pages.ui.games.own.shelf import read_chosen_file
from pages.ui.games.own.table import table_of
from pages.ui.games.own.writing import BLANK, Writing, blank_game
from pages.ui.table.acts import handle
from pages.ui.table.draw import render
from pages.ui.tabs.notebook.changed_lines import changed_lines
from tests.language.pages import log, start
from tests.pages.test_experiment import rested
from tests.pages.test_pages import SECTIONS, bench, run

NAME = "own-test-1"
PIG = find_template("pig").text
BAIT = "<img src=x onerror=alert(1)>"
HOSTILE = f'''"""{BAIT}

{BAIT}
"""
players = 2
goal = setting(3, 1, 5, "{BAIT}", "{BAIT}")
table.rows = piles("{BAIT}", "b")
table.word = marker()
table.dice = dice(1, sides=["{BAIT}", "x"])
each.goods = counters("{BAIT}", "b")
each.hand = pile(card("{BAIT}", kind="red;{BAIT}", text="{BAIT}", copies=2), seen_by=OWNER)


def play():
    """{BAIT}"""
    table.word = "{BAIT}"
    for player in everybody:
        player.pick(player.hand, "{BAIT}", or_else="{BAIT}")
        player.choose("{BAIT}", "b")
        say("{BAIT}")
        measure("{BAIT}", 1)
'''


def written(text):
    game = blank_game(NAME)
    writing = Writing(Bench(Scene(Design.of(game), 100, tab="write"), Notebook(game)), working=BLANK)
    writing.take(text)
    return writing


def shown(writing):
    playing = writing.bench.playing
    playing.room.wait(30)
    with playing.room.lock:
        return render(playing.room, playing.play, table_of(writing.bench.game))


def press(writing, act, value=None):
    playing, page = writing.bench.playing, shown(writing)
    sent = {"act": act, "value": value, "game": page["game"], "position": page["position"]}
    handle(playing.room, playing.play, table_of(writing.bench.game), sent)


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda each: each.name)
def test_each_legal_move_of_a_template_can_be_tapped_and_no_other(template):
    writing = written(template.text)
    writing.bench.playing.deal(writing.bench.design.seated("random"))
    device, chance, turns = writing.bench.playing.play, random.Random(0), 0
    while turns < 12 and (html := shown(writing)["html"]) and not device.match.over:
        if device.match.actor:
            press(writing, "go_on")
            continue
        offered = {int(move) for move in re.findall(r'data-act="move" data-value="(\d+)"', html)}
        assert offered == set(device.match.legal())
        press(writing, "move", chance.choice(sorted(offered)))
        turns += 1
    assert turns


def test_the_drawing_shows_a_hand_only_to_its_owner():
    match = Match(Design.of(game_from(find_template("kuhn-poker").text)), 0, 0)
    seen = [
        re.findall(
            r"<b [^>]*>(Jack|Queen|King)</b>", Drawing(match.design.params, match.view(eyes), ["A", "B"], eyes).cloth()
        )
        for eyes in (0, 1, ONLOOKER)
    ]
    assert [len(each) for each in seen] == [1, 1, 0] and seen[0] != seen[1]


def test_dice_in_a_bag_are_drawn_as_dice_and_show_their_faces_once_they_are_out():
    top = 'table.bag = pile(dice(3, sides=["Hit"], colour="red"), seen_by=NOBODY)\ntable.out = pile()'
    match = start("table.bag.deal(table.out).roll()\neverybody[0].choose(1)", top)
    drawn = Drawing(match.design.params, match.view(0), ["A", "B"]).cloth()
    assert re.findall(r'class="(\w+) large"[^>]*aria-label="([^"]*)"', drawn) == [
        ("die", "A hidden die"),
        ("die", "red Hit"),
    ]
    assert re.findall(r"<text[^>]*>([^<]*)", drawn) == ["?", "Hit"]
    assert log(match) == ["From the bag, a die goes to the out pile.", "The roll is red Hit."]


def test_no_page_puts_markup_on_the_table_or_among_the_versions():
    writing = written(HOSTILE)
    assert writing.mistake is None
    for markup in (shown(writing)["html"], changed_lines(PIG, HOSTILE)):
        assert "&lt;img" in markup and "<img" not in markup
        assert not any("img" in style for style in re.findall(r'style="([^"]*)"', markup))


def test_a_mistake_leaves_the_last_working_rules_in_play_and_offers_its_fix():
    writing = written(PIG)
    writing.take(text := PIG.replace("table.pot += die", "table.pott += die"))
    assert (writing.mistake.line, writing.bench.game.text, writing.typed) == (28, PIG, text)
    assert respelling(text, writing.mistake) == ("pott", "pot")
    writing.take(misquoted := PIG.replace('== "Roll"', '== "Rol"'))
    assert respelling(misquoted, writing.mistake) == ("Rol", "Roll")
    assert respelling(text, Mistake(28, "`pott` is odd.", "Remove it.")) is None


def test_the_game_on_the_table_goes_on_under_an_edit():
    writing = written(PIG.replace("roll(6)", "5"))
    for _ in range(2):
        press(writing, "move", writing.bench.playing.play.match.legal()[0])
    writing.take(PIG.replace("roll(6)", "7"))
    match = writing.bench.playing.play.match
    assert (len(match.moves), match.view().table.counters[0].value) == (2, 14)
    writing.take(PIG.replace("Roll", "Throw"))
    assert writing.bench.playing.play.position == 0


def test_at_first_and_after_an_edit_quick_bots_reply_and_the_next_game_has_learners_again():
    writing = written(PIG)
    playing = writing.bench.playing
    for sides in "645":
        writing.take(PIG.replace("roll(6)", f"roll({sides})"))
        assert playing.play.record.design.bots[1] == "holder" and playing.next_design(writing.bench.design).learns


def test_a_burst_of_typing_is_one_step_and_undoing_it_orders_the_browser_back():
    writing = written(PIG)
    for goal in range(50, 60):
        writing.take(PIG.replace("setting(100", f"setting({goal}"))
    writing.catch_up()
    assert writing.bench.design.params.goal == 59 and not writing.order
    assert len(writing.bench.notebook.designs()) == 2
    writing.bench.undo()
    writing.catch_up()
    assert writing.order and writing.typed == PIG and "setting(59" in writing.replaced
    assert not writing.bench.steps.past


def test_cards_take_the_place_of_a_piles_own_and_its_other_words_stay():
    text, line = with_cards(find_template("co-operative").text, "supply", ['card("Bag", place="Mill", value=2),'])
    assert text.split("\n")[line - 1 : line + 4] == [
        "table.supply = pile(",
        '    card("Bag", place="Mill", value=2),',
        "    seen_by=NOBODY,",
        "    refill_from=table.discards,",
        ")",
    ]
    added, line = with_cards(PIG, "My deck", ['card("Ace"),'])
    assert line_changes(PIG, added) == [(9, 9, 'table.my_deck = pile(\n    card("Ace"),\n    seen_by=NOBODY,\n)\n')]
    with pytest.raises(InputError, match="not a pile"):
        with_cards(PIG, "pot", ['card("Ace"),'])


@pytest.mark.parametrize("snippet", SNIPPETS, ids=lambda each: each.title)
def test_a_snippet_works_in_pig_even_if_the_cursor_was_never_placed(snippet):
    assert (text := game_from(inserted(PIG, snippet, 1)[0]).text) != PIG
    assert text.count("table.deck.shuffle()") == text.count("table.deck =")


def test_the_home_page_opens_rules_however_they_were_saved_and_names_other_files():
    for data in (PIG.encode("utf-16"), PIG.replace("\n", "\r\n").encode("utf-8-sig")):
        assert read_chosen_file(data) == {"text": PIG}
    assert read_chosen_file(b"def play(:\n") == {"text": "def play(:\n"}
    design = write_design(Design.of(game_from(PIG, NAME))).encode()
    assert read_chosen_file(design) == {"game": NAME, "text": PIG}
    for data, cause in (
        (b"Name,Cost\nMill,2\n", "under Cards"),
        (b"%PDF-1.4", "a PDF"),
        (PIG.encode() * 99, "at most"),
    ):
        with pytest.raises(InputError, match=cause):
            read_chosen_file(data)


def page(name):
    from pages.ui.shell.own_page import own_page

    own_page(name)


def test_seek_opens_without_waiting_for_learners(monkeypatch):
    fits, train = [], fitting._train
    monkeypatch.setattr(fitting, "_train", lambda fit: fits.append(fit) or train(fit))
    design = Design.of(game_from(find_template("pig").text + "\n# unseen, so nothing of it is kept\n", NAME))
    app = AppTest.from_function(page, args=(NAME,), default_timeout=120)
    choices = {"seek.targets": ["score_mean"]}
    app.query_params["d"] = write_token(Scene(design, 20, tab="experiment", section="seek", choices=choices))
    assert (design.learns, "Average score" in [each.label for each in run(app).slider], fits) == (True, True, [])


@pytest.mark.parametrize(
    "text",
    [HOSTILE, *(pytest.param(each.text, marks=pytest.mark.slow) for each in TEMPLATES)],
    ids=["hostile", *(each.name for each in TEMPLATES)],
)
def test_every_page_opens_and_every_experiment_runs(text, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_MAX_GAMES", "20")
    design = Design.of(game_from(text, NAME), bots="random")
    app = AppTest.from_function(page, args=(NAME,), default_timeout=120)
    app.query_params["d"] = write_token(Scene(design, 20, tab="write"))
    mine = bench(run(app), NAME)
    mine.keep_version("First")
    mine.adopt(design.rewritten(text.replace("\ndef play(", "bonus = setting(1, 0, 3)\n\ndef play(")))
    mine.keep_version("Second")
    mine.compare_with("First")
    for tab in ("write", "play", "simulate", "experiment", "rules", "notebook"):
        for section in SECTIONS.get(tab, [""]) if tab != "rules" else ["", "box"]:
            mine.update(tab=tab, section=section)
            for button in run(app).button:
                if (button.key or "").startswith("run:"):
                    button.click()
                    rested(run(app), NAME)
            assert not [each.value for each in app.error], (tab, section)
            assert not [each for each in app.get("html") if "<img" in each.proto.body], (tab, section)
    mine.update(tab="notebook", section="versions")
    assert any("bonus = setting" in each.proto.body for each in run(app).get("html"))
    for label in ("Save", "Print-and-play kit", "Design file"):
        app.session_state[f"{NAME}:share"] = True
        next(each for each in run(app).button if each.label == label).click()
        app.session_state[f"{NAME}:share"] = True
        assert not run(app).error
    files = {
        name: content for each in app.session_state["parcels sent"].values() for name, content in each.files.items()
    }
    assert len(files) == 3 and "<img" not in files[f"{NAME}-kit.html"]
