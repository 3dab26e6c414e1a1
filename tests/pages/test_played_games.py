"""What a game at the table leaves in the Notebook: who played, the playtest, and the story."""

import re

import core
from core.analysis.playtests.evidence import weigh_playtests
from core.analysis.playtests.noted import playtest_of
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.formats.record import GameRecord
from core.play.state import A_BOT
from pages.ui.games import worrywart
from tests.pages.at_table import alone, do, seated


def test_an_earlier_line_is_corrected_in_place():
    play = seated("worrywart", range(4))
    for _ in range(3):
        page = do(play, "step")
    assert {'data-field="line:1"', 'data-field="opening:2"'} <= set(re.findall(r'data-field="[^"]*"', page))
    do(play, "type", typed={"line:1": "Better"})
    assert (play.position, play.record.lines) == (3, {1: "Better"})


def test_bots_play_a_persons_seat_only_when_asked_twice_and_that_is_no_playtest():
    play = seated("stressor", nights=1, turns=3)
    do(play, "move", play.match.legal()[-1])
    before = play.record
    do(play, "start")
    do(play, "end")
    assert (play.position, play.record) == (len(before.moves), before)
    assert "Let a bot make it" in do(play, "step")
    assert ("Let bots finish it" in do(play, "end"), play.record) == (True, before)
    assert "Player 1&#39;s bot" in do(play, "finish")
    assert "no playtest" in do(play, "playtest")
    assert before.moves in [each.record.moves for each in play.playing.notebook.games()]
    assert play.playing.notebook.playtests() == []


def test_a_takeover_does_not_rewrite_who_did_what():
    play = alone(GameRecord(core.design("stressor", {"nights": 1}), frozenset([0]), 5, names=("Ann",)))
    do(play, "move", play.match.legal()[-1])
    page = do(play, "seat:0", A_BOT)
    assert ("Ann is dealt" in page, "Bot 1 is dealt" in page) == (True, False)
    do(play, "end")
    do(play, "back")
    do(play, "take_over")
    do(play, "end")
    assert "no playtest" in do(play, "playtest")


def test_another_ending_replaces_the_playtest_even_after_the_game_is_opened_again():
    play = seated("worrywart", range(4))
    stop = play.match.legal()[-1]
    for act, value in (("step", None), ("move", stop), ("playtest", None), ("undo", None), ("move", 0)):
        do(play, act, value)
    do(play, "move", stop)
    do(play, "playtest")
    for saved in play.playing.notebook.games():
        play.playing.reopen(saved)
        assert "It is in your Notebook" in do(play, "playtest")
    assert (len(play.playing.notebook.games()), len(play.playing.notebook.playtests())) == (2, 1)


def test_a_short_story_is_set_beside_simulated_ones_of_its_own_length():
    design, real = core.design("worrywart"), []
    for seed, turns in enumerate((0, 5, 6, 8, 8, 60)):
        match = Match(design, seed).replay([worrywart.FLIP] * turns)
        real.append(playtest_of(match.replay(match.legal()[-1:]), range(4)))
    checks = weigh_playtests(Run((design,), 2000), real, Work()).checks
    assert (len(checks), [check.text for check in checks if check.differs], real[0].figures) == (4, [], {})
    rigged = [each.model_copy(update={"figures": each.figures | {"protagonist_turns": (5,)}}) for each in real[1:4]]
    assert any(check.differs for check in weigh_playtests(Run((design,), 2000), rigged, Work()).checks)


def test_the_story_goes_as_far_as_the_table_and_a_new_line_of_play_starts_blank():
    play = seated("worrywart", range(4))
    settle, stop = play.match.legal()[1], play.match.legal()[-1]
    for turn in (1, 2):
        do(play, "step")
        do(play, "type", typed={f"line:{turn}": f"Said {turn}!"})
    do(play, "move", stop)
    do(play, "undo")
    do(play, "save:story", typed={"opening:0": "Typed at the click"})
    assert [part in play.file[1] for part in ("Said 2!", "Typed at the click", "stop", "\\")] == [
        True,
        True,
        False,
        False,
    ]
    do(play, "back")
    do(play, "move", settle)
    assert play.record.lines == {1: "Said 1!"}
