"""The kit follows every setting and clause."""

import re
from html import unescape

import pytest

import core
from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.errors import InputError
from core.formats.kit import kit
from core.registry import NAMES, find_game

# Settings that matter only beside another, and one that is about simulating and not about play.
BESIDE = {
    "handicap_seat": {"handicap": "red"},
    "ending_suit": {"ending_rank": "ace"},
    "ending_from": {"ending_rank": "ace"},
}
TEXTS = {
    "tier_lengths": "12,12,11",
    "slopes": "3-22:2",
    "fixed_tiles": "1:1",
    "deck": "joker:2",
    "hour_points": "9,1",
}
TEXTS |= dict.fromkeys(("green", "orange", "red"), "3x9")
NOT_AT_THE_TABLE = {("worrywart", "turns")}


def own_pages(design):
    """All but the rulebook, which has its own tests."""
    return studies_of(design.game).kit_pages(design)


def text_of(page):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page)).split())


def aid_and_sheet(game, changes=None, idea=None):
    design = core.design(game, changes)
    return map(text_of, own_pages(design.with_idea(idea) if idea else design)[:2])


@pytest.mark.parametrize("name", NAMES)
def test_every_setting_shows_outside_the_rulebook(name, monkeypatch):
    monkeypatch.setattr("core.games.vesuvio.studies.aid.rounds_needed", lambda *_: 10)  # or it could hide a lack
    unseen = []
    for key, setting in find_game(name).params.settings().items():
        if setting.role == "model" or (name, key) in NOT_AT_THE_TABLE:
            continue
        before, changed = core.design(name, BESIDE.get(key)), []
        others = [value for value in setting.options or [TEXTS[key]] if value != setting.default]
        for value in others[:2] + others[-1:]:
            try:
                changed.append(own_pages(before.changed({key: value})) != own_pages(before))
            except InputError:
                continue
        unseen += [key] * (not changed or not all(changed))
    assert unseen == []


@pytest.mark.parametrize("name", NAMES)
def test_the_rules_of_every_idea_are_on_the_aid(name):
    for idea in (game := find_game(name)).ideas:
        design = Design.of(game).with_idea(idea.id)
        aid, words = text_of(own_pages(design)[0]), design.params.vocabulary()
        assert [entry.name for entry in design.params.own_entries if entry.text(words) not in aid] == []


def test_the_aid_lists_only_what_the_design_has():
    aid, _ = aid_and_sheet("vesuvio", {"slopes": "none", "rifts": 0, "mines_4": 0, "cheer": False, "equipment": False})
    assert re.findall(r"[Ss]lide|slope|rift|Dig on a 4|Cheer|pick|Sieve", aid) == []
    aid, _ = aid_and_sheet("vesuvio", {"two_mine_choice": True})
    assert "Dig on a 2 2 Draw 2 stones from this tier, and keep 1." in aid


def test_a_clause_is_flagged_where_it_bears_and_gets_a_line_on_the_sheet():
    aid, sheet = aid_and_sheet("vesuvio", idea="first-out-bonus")
    assert "then fewest stones. But see “First out”." in aid
    assert "Points for “First out”" in sheet


def test_the_aid_says_when_its_count_of_cards_to_play_may_not_hold():
    assert "smaller hand" not in next(aid_and_sheet("stressor"))
    assert "as many cards more or fewer. But see “Pass a worry”." in next(
        aid_and_sheet("stressor", idea="pass-a-worry")
    )


def test_the_sheet_has_as_many_rounds_as_the_design_needs():
    def rounds(changes):
        return int(list(aid_and_sheet("vesuvio", changes))[1].split()[-1])

    usual, late = rounds({}), rounds({"eruption_threshold": 60})
    length = core.simulate(core.design("vesuvio", {"eruption_threshold": 60}), games=200).metrics["length_mean"]
    assert usual < late
    assert late > length.value * 1.5
    assert rounds({"eruption_threshold": 150, "max_rounds": 30}) == 36


@pytest.mark.parametrize("name", NAMES)
def test_a_kit_is_self_contained(name):
    assert not re.search(r"<link|<img|src=|url\(|@import", page := kit(core.design(name)))
    assert find_game(name).title in page


def test_the_kit_has_the_designers_numbers_and_every_piece():
    page = kit(core.design("vesuvio", {"eruption_threshold": 33, "red": "2x9:<script>alert(1)</script>"}))
    assert "the total passes 33" in page
    assert "<script>alert" not in page
    assert [page.partition("Player aid")[2].count(f'class="{piece}"') for piece in ("stone", "gear", "tile")] == [
        32,
        8,
        84,
    ]


def test_worrywarts_cards_are_printed_when_one_pack_will_not_do():
    assert 'class="card"' not in "".join(own_pages(core.design("worrywart")))
    assert (
        "".join(own_pages(core.design("worrywart", {"villains": 4, "villain_cards": 5}))).count('class="card"')
        == 13 + 4 * 5
    )
