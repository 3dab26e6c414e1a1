"""What a table says has happened."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

import core
from core.engine.contract.game import TEACHER, Voice
from core.engine.playing.match import Match
from core.formats.record import GameRecord
from core.play.recap import recap
from core.play.shared import SharedMatch
from pages.ui.widgets.pieces import literal
from tests.pages.at_table import alone, do, seated


def test_a_person_sees_that_they_fell_asleep_and_then_what_the_bots_did():
    games = (Match(core.design("stressor"), seed).finish() for seed in range(99))
    whole = next(match for match in games if any("Player 1 falls" in line.text for line in told(match, 4)))
    play = alone(replace(GameRecord.of(whole), people=frozenset([0])), 3)
    page = do(play, "move", whole.moves[3])
    assert (play.position, "Let the bots play" in page) == (4, True)
    assert "Player 1 falls asleep" in news(page)
    page = do(play, "go_on")
    assert play.position > 8
    assert re.search("Player 1 falls asleep.*Player 2.*Night 2 begins", news(page))


def told(match, step):
    return match.lines(step, Voice(GameRecord.of(match).player_names))


def news(page):
    return re.search(r'class="news".*?</ol>', page)[0]


def test_the_log_says_what_it_leaves_out_and_shows_it():
    play = seated("stressor")
    page = do(play, "finish")
    assert (f"Show the {play.position - 40} earlier moves" in page, "Night 1 begins" in page) == (True, False)
    assert "Night 1 begins" in do(play, "log")


def test_the_summary_of_rivals_turns_tells_every_cheer_and_hinder_whole():
    kinds = set()
    for seed in range(4):
        whole = Match(core.design("vesuvio", bots="saboteur"), seed).finish()
        shared = SharedMatch(replace(GameRecord.of(whole), people=frozenset([0])))
        own = [step for step, seat in enumerate(whole.actors, 1) if seat == 0]
        for first, following in pairwise(own):
            shared.seek(following - 1)
            happened = [
                line.text
                for step in range(first, following)
                for line in shared.match.lines(step, shared.voice_at(step, 0))
            ]
            meddling = [text for text in happened if re.search("cheers|hands over|hinders", text)]
            summary = [line.text for line in recap(shared, first, 0)]
            assert [text for text in summary if text in meddling] == meddling
            kinds |= {text.split()[2] for text in meddling}
    assert kinds == {"cheers", "hands", "hinders"}


def test_the_summary_tells_how_a_short_turn_began():
    whole = Match(core.design("vesuvio", {"players": 2, "action_points": 2, "equipment": False}), 1).finish()
    turns = [list(moves) for _, moves in groupby(range(1, len(whole.moves) + 1), lambda step: whole.actors[step - 1])]
    short = next(moves for moves in turns[1:] if len(moves) == 2)
    shared = SharedMatch(GameRecord.of(whole), short[-1])
    assert told(whole, short[0])[0].text in [line.text for line in recap(shared, short[0] - 1, TEACHER)]


def test_a_hostile_name_stays_text_and_turns_nothing_round():
    names = ("דנה", "<img src=x>", "\u202eAnn", "דנה")
    page = do(alone(GameRecord(core.design("stressor"), frozenset([0]), names=names)), "nothing")
    assert ("<img" in page, "\u202e" in page, "\u2068דנה\u2069 is dealt" in page, "(4)" in page) == (
        False,
        False,
        True,
        True,
    )


def test_markdown_is_disarmed():
    assert literal("**a** [b](c) <i> $x$ snake_case") == r"\*\*a\*\* \[b\](c) \<i\> \$x\$ snake_case"
    assert ":smile:" not in literal(":smile:")
