import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.link import Scene, open_query, read_link, write_link, write_token
from core.formats.link_dictionary import DICTIONARY_3
from core.formats.record import GameRecord
from core.registry import NAMES, find_game
from tests.games.strategies import designs

HOST = "https://playbench.example.org/games"
VESUVIO = find_game("vesuvio")
LINK = core.link("vesuvio", base_url=HOST)


def signed(body, version=1):
    text = f"{version}.{base64.urlsafe_b64encode(zlib.compress(body, wbits=-15)).decode().rstrip('=')}"
    return f"{HOST}/vesuvio?d={text}.{zlib.crc32(text.encode()):08x}"


def content(link):
    return json.loads(
        zlib.decompressobj(-15, DICTIONARY_3).decompress(base64.urlsafe_b64decode(link.split(".")[-2] + "=="))
    )


def test_the_frozen_version_1_link():
    scene = read_link((Path(__file__).parent / "samples/link-v1.txt").read_text(), VESUVIO)
    assert (scene.design.params.eruption_threshold, scene.design.bots) == (30, ("climber:tier=2", "gambler"))
    assert (scene.games, scene.seed, scene.tab, scene.section, scene.position, scene.viewer) == (
        4000,
        12,
        "experiment",
        "compare",
        9,
        1,
    )
    assert (scene.baseline.params.eruption_threshold, scene.variants["Fast ⚡"].params.action_points) == (20, 6)
    assert (scene.record.names, scene.record.people, scene.record.match().result().score[:2]) == (
        ("Ann", "Bo"),
        {0},
        [19, 14],
    )


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_a_link_restores_the_whole_scene(name, data):
    design = data.draw(designs(game := find_game(name)))
    match = Match(design.seated(design.bots), 3, 4)
    record = replace(
        GameRecord.of(match.replay(match.legal()[:1])),
        people=frozenset([0]),
        lines={1: data.draw(st.text(max_size=50))},
    )
    scene = Scene(design, 123, 2**53 - 1, "play", "", data.draw(designs(game)), {"<b>": design}, record, 1, 0)
    assert read_link(write_link(scene, HOST), game) == scene


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_settings_take_under_600_characters_and_spell_out_every_default(name, data):
    design = data.draw(designs(game := find_game(name), clauses=False))
    link = core.link(design.seated([data.draw(st.sampled_from(game.bots)).name for _ in design.bots]), base_url=HOST)
    assert len(link) < 600
    assert content(link)["params"].keys() == game.params.settings().keys()


def test_bot_options_are_spelled_out_too():
    assert content(core.link(core.design("stressor", bots="eager")))["bots"] == ["eager:min_heart=1,from_turn=1"]


@pytest.mark.parametrize(
    "extra", ["&utm_source=chat&fbclid=x", "&amp;igshid=1", "?si=abc", ").", "&never_heard_of=1", "#top"]
)
def test_what_chat_apps_add_is_ignored(extra):
    assert read_link(LINK + extra, VESUVIO) == read_link(LINK, VESUVIO)


def test_every_cut_and_every_edit_is_noticed():
    token = write_token(Scene.fresh(VESUVIO))
    damaged = [token[:n] for n in range(len(token))] + [
        token[:n] + "10"[c == "1"] + token[n + 1 :] for n, c in enumerate(token)
    ]
    for each in damaged:
        opened = open_query(VESUVIO, [("d", each)])
        assert (opened.scene, len(opened.problems)) == (None, 1)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (signed(b"{}", 4), "newer Playbench"),
        (signed(json.dumps(content(LINK) | {"rules_version": 3}).encode()), "rules version is '3'"),
        (signed(json.dumps(content(LINK) | {"bots": ["search:budget=999999"]}).encode()), "the limit is 10,000"),
        (signed(b"[" * 100_000), "nested too deeply"),
        (signed(b" " * 20_000_000), "unpacks to more than"),
        (LINK + "x" * 70_000, "too long"),
        (LINK + "&players=2", "added to a full link"),
        (core.link("stressor").replace("/stressor", "/vesuvio"), "for Stressor, not Vesuvio"),
        (core.link("stressor"), "not a link to Vesuvio"),
    ],
    ids=range(9),
)
def test_a_bad_link_says_what_is_wrong(link, message):
    with pytest.raises(InputError, match=message):
        read_link(link, VESUVIO)


def test_a_link_cannot_ask_for_more_games_than_the_host_allows(monkeypatch):
    token = write_token(Scene.fresh(VESUVIO))
    monkeypatch.setenv("PLAYBENCH_MAX_GAMES", "500")
    opened = open_query(VESUVIO, [("d", token)])
    assert (opened.scene.games, "the limit here is 500" in opened.problems[0]) == (500, True)


def test_a_hand_typed_link_loads_what_it_can():
    query = [("eruption_threshold", "30"), ("playrs", "2"), ("rifts", "-1"), ("bot", "gambler"), ("utm_medium", "x")]
    opened = open_query(VESUVIO, query)
    assert opened.scene.design == core.design("vesuvio", {"eruption_threshold": 30}, bots="gambler")
    assert opened.problems == [
        "Unknown setting 'playrs'. Did you mean 'players'?",
        "rifts must be a whole number from 0 to 60, not '-1'.",
    ]


@pytest.mark.parametrize("name", NAMES)
def test_no_setting_is_mistaken_for_tracking(name):
    game = find_game(name)
    assert all(open_query(game, [(setting, "?!")]).problems for setting in game.params.settings())
