"""Rules that were once played otherwise than they read. The first line of each design file says what is right."""

from pathlib import Path

import pytest

import core
from core.engine.clauses.records import LONGEST_GAME, Fired
from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.engine.playing.match import Match
from core.formats.design_file import read_design
from core.formats.record import GameRecord, read_record, write_record
from core.games.vesuvio.rules.state import Status
from core.registry import find_game
from tests.games.conservation import check_conserved
from tests.games.strategies import play
from tests.games.stressor import test_house_rules as stressor
from tests.games.vesuvio import test_house as vesuvio
from tests.games.vesuvio.test_house import CHEER, END, fired, me, staged


def opened(name):
    data = (Path(__file__).with_name("sentences") / f"{name}.toml").read_bytes()
    return read_design(data, find_game(name.partition("-")[0]))


def logs(name, games=12, bots=()):
    """Each game's events, as kinds and events."""
    for index in range(games):
        events = Match(opened(name).seated(bots), 0, index).finish().events
        yield [(type(event).__name__, event) for step in events for event in step]


def firings(log):
    return [event.target for kind, event in log if kind == "Fired"]


def test_last_place_favours_no_seat():
    metrics = core.simulate(opened("stressor-last-place-3"), games=4000).metrics
    assert [metrics[f"win_share_seat_{seat}"].value for seat in range(1, 5)] == pytest.approx([0.25] * 4, abs=0.025)


@pytest.mark.parametrize(("name", "place"), [("stressor-nobody-asleep", 0), ("stressor-alone-awake", 3)])
def test_a_player_who_falls_asleep_is_not_yet_a_sleeper(name, place):
    for log in logs(name, 6):
        nights = []
        for kind, event in log:
            nights += [[]] if kind == "NightBegan" else []
            nights[-1] += [event.seat] if kind == "Slept" else []
        assert firings(log) == [sleepers[place] for sleepers in nights if len(sleepers) > place]
    assert core.simulate(opened(name), games=200).metrics[f"fired_{opened(name).params.entries[0].key}"].value > 0.1


def test_ap_left_when_a_turn_ends():
    stops = [
        (firings(log), [event.seat for kind, event in log if kind == "Stopped" and not event.gifted])
        for log in logs("vesuvio-ap-left", 3, "camper")
    ]
    assert all(paid == stopped != [] for paid, stopped in stops)


def test_debt_when_a_turn_starts():
    for log in logs("vesuvio-in-debt", 4, "saboteur"):
        assert firings(log) == [event.seat for kind, event in log if kind == "PaidDebt"] != []


@pytest.mark.parametrize(
    ("name", "first"), [("vesuvio-lava-near", "LavaAdvanced"), ("vesuvio-recent-eruption", "Erupted")]
)
def test_nothing_is_true_of_what_does_not_exist(name, first):
    kinds = [[kind for kind, _ in log] for log in logs(name)]
    assert any("Fired" in each for each in kinds)
    assert not any("Fired" in each[: each.index(first)] for each in kinds if first in each)


def test_going_home_as_one_dies_is_a_rescue():
    metrics = core.simulate(opened("vesuvio-second-life"), games=300).metrics
    assert (metrics["survival_rate"].value, metrics["fired_rescue"].value > 0.1) == (1, True)


def test_an_abort_can_be_over_the_limit():
    def after(*cards):
        rule = {"when": "fails", "effect": "gain_tokens"}
        return stressor.tokens(play(stressor.ruled(rule), "Wait", "Focus on 5♥", *cards, "Abort"))

    assert [after("Play K♣"), after("Play K♣", "Play 4♣")] == [[0, 0], [0, 1]]


def test_the_last_token_buys_the_benefit():
    paid = {"when": "uses_before", "conditions": [{"fact": "tokens", "test": "at_least", "value": 1}]}
    one = stressor.TWO_TOKENS | {"amount": 1}
    match = play(
        stressor.ruled(one, paid | {"effect": "lose_tokens"}, paid | {"name": "Buy", "effect": "gain_points"}), "Use"
    )
    assert (stressor.tokens(match), stressor.scores(match)) == ([0, 1], [1, 0])


def test_a_special_action_is_judged_before_its_ap_are_paid():
    match = staged({"when": "special_action", "effect": "gain_points", "conditions": [{"fact": "ap", "value": 8}]})
    assert me(play(match, "Use")).bonus == 1


def test_a_cheer_is_priced_by_the_cheerers_own_ap():
    match = staged({"number": "cheer_cost", "change": "set", "amount": 7, "conditions": [{"fact": "ap", "value": 8}]})
    assert vesuvio.ap(play(match, *CHEER, "Spend no more")) == 1


def test_discard_comes_before_draw():
    match = play(
        stressor.ruled({"when": "waits", "effect": "discard"}, {"name": "Then", "when": "waits", "effect": "draw"}),
        "Wait",
    )
    assert stressor.offered(match) == ["Discard 2♠", "Discard 3♠", "Discard 9♥"]
    assert stressor.hands(play(match, "Discard 2♠"))[0] == "3♠ 4♣ 9♥"


def test_cards_are_passed_face_down_and_all_at_once():
    match = play(stressor.ruled({"when": "night_starts", "effect": "pass_cards", "whom": "next"}), "Pass 2♠")
    assert stressor.offered(match) == ["Pass 5♥ to P1", "Pass K♣ to P1"]
    assert [line.text for line in match.lines(1, Voice(["A", "B"], 1))] == ["A puts a card face down for B."]
    guesses = [match.redealt(1, key) for key in range(5)]
    assert len({int(guess.state.sleepers[0].passing[1]) for guess in guesses}) > 1
    check_conserved(guesses[0])
    assert stressor.hands(play(match, "Pass K♣")) == ["3♠ 9♥ K♣", "2♠ 5♥"]


def test_a_stone_that_was_just_given_is_not_given_on():
    match = play(staged({"when": "round_ends", "effect": "give_best", "whom": "next"}), END, END, END)
    assert vesuvio.points(match) == [1, 5, 15]


def test_a_player_whom_a_rule_sends_to_sleep_has_fallen_asleep():
    rules = (
        {"when": "waits", "effect": "fall_asleep"},
        {"name": "Bonus", "when": "falls_asleep", "effect": "gain_points"},
    )
    assert stressor.scores(play(stressor.ruled(*rules), "Wait")) == [5, 0]


def test_once_a_turn_is_once_in_anybodys_turn():
    match = staged({"when": "is_hindered", "effect": "gain_points", "once": "turn"})
    match.state.geologists[2].square = 22
    play(match, "Up", "Down", "Hinder P3", "Up", "Down", "Hinder P3", END, "Down", "Hinder P3")
    assert [event.target for event in fired(match)] == [2, 2]


def test_a_landing_is_one_moment_however_many_are_there():
    match = staged(
        {"when": "meets", "effect": "gain_points"}, {"when": "meets", "effect": "lose_points", "whom": "other"}
    )
    match.state.geologists[2].square = 23
    assert [each.bonus for each in play(match, "Up").view().geologists] == [1, -1, -1]


def test_players_who_escape_together_are_all_first_out():
    players = [{"square": 22}, {}, {}]
    position = {"staged": [{"total": 20, "players": players}], "players": 3, "orange": "30x2", **vesuvio.BOARD}
    match = play(Match(Design.of(vesuvio.GAME, position, "plodder").with_idea("first-out-bonus")), "Dig")
    assert [each.bonus for each in match.view().geologists] == [0, 3, 3]


def test_points_reach_those_who_have_escaped_and_the_rest_says_in_play():
    rules = [{"when": "turn_ends", "effect": effect, "whom": "others"} for effect in ("gain_points", "drop_best")]
    match = play(staged(*rules, total=21, at=1), "Down", END)
    assert (me(match).status, me(match).bonus, len(me(match).stones)) == (Status.ESCAPED, 1, 3)
    assert "every other player in play drops" in match.design.rulebook[-1].text


def test_every_eruption_is_noticed_in_the_second_edition():
    design = core.design("vesuvio", preset="second-edition", bots=["mixed"])
    rule = {"name": "Boom", "when": "erupts", "effect": "raise_total"}
    metrics = core.simulate(design.changed({"clauses": [*design.params.clauses, rule]}), games=500).metrics
    assert metrics["fired_boom"].value == pytest.approx(1 - metrics["stall_rate"].value)


def test_a_pawn_that_a_rule_carries_reaches_a_tier_too():
    rules = (
        {"when": "special_action", "effect": "move_up", "amount": 12},
        {"when": "reaches_top", "effect": "gain_points"},
    )
    assert me(play(staged(*rules, {"when": "reaches_tier", "effect": "gain_points"}), "Use")).bonus == 2


@pytest.mark.parametrize(
    ("name", "changes", "why"),
    [
        ("vesuvio", {"when": "dies", "effect": "gain_ap"}, "that player has left play"),
        (
            "vesuvio",
            {"when": "escapes", "conditions": [{"fact": "dead"}]},
            "when a player escapes, it is never true that they are dead",
        ),
        ("vesuvio", {"when": "round_ends", "per": "ap"}, "what its amount is counted by is always 0"),
        ("vesuvio", {"when": "steps", "effect": "draw_card"}, "no card is left over"),
        ("stressor", {"when": "waits", "effect": "lose_tokens"}, "no rule gives anybody a token"),
        ("stressor", {"when": "waits", "effect": "wake"}, "that player is awake already"),
    ],
)
def test_a_rule_that_can_never_fire_opens_and_says_why(name, changes, why):
    design = core.design(name, {"clauses": [{"name": "Idle", "effect": "gain_points"} | changes]}, bots=["random"])
    (warning,) = design.params.warnings()
    assert warning.startswith("“Idle” does nothing: ") and warning.endswith(f"{why}.")
    assert not any(isinstance(event, Fired) for step in Match(design).finish().events for event in step)


def test_an_endless_game_stalls_at_a_length_that_a_record_holds():
    swapping = {"name": "Churn", "when": "plays", "effect": "swap", "amount": 5, "whom": "everyone"}
    long = {"name": "Long", "number": "cards_to_play", "change": "set", "amount": 12}
    design = core.design("stressor", {"players": 6, "nights": 14, "clauses": [swapping, long]}, bots=["flusher"])
    match = Match(design).finish()
    assert (len(match.moves), match.result().counted) == (LONGEST_GAME, 0)
    assert "has stalled" in match.lines(LONGEST_GAME, Voice("ABCDEF"))[-1].text
    assert read_record(write_record(GameRecord.of(match)).encode(), design.game).match().over
    assert core.simulate(design, games=20).metrics["stall_rate"].value > 0.5


def test_a_turn_that_never_ends_in_vesuvio_stalls_too():
    match = staged({"when": "steps", "effect": "gain_points"}, total=21)
    match.state.moves_made = LONGEST_GAME - 1
    assert (play(match, "Up").over, match.result().stalled, me(match).score) == (True, 1, None)


def test_a_sentence_names_a_ceiling_that_it_can_meet():
    params = core.design(
        "vesuvio", {"clauses": [{"name": "Rush", "number": "action_points", "change": "times", "amount": 5}]}
    ).params
    assert params.describe(params.clauses[0]).endswith("multiplied by 5, but never over 16.")


def test_more_effects_than_can_wait_are_a_stall_and_none_is_dropped_in_silence():
    rules = [{"name": f"R{n}", "when": "night_starts", "effect": "pass_cards", "whom": "others"} for n in range(4)]
    matches = [Match(core.design("stressor", {"players": 6, "clauses": rules[:n]}, bots=["eager"])) for n in (3, 4)]
    assert [match.over and match.result().stalled for match in matches] == [False, 1]
