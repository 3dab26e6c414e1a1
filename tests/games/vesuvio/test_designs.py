"""Edited decks, staged positions and the ideas; and what the cheap bots make of them."""

import pytest

import core
from core.engine.clauses.clause import Card, Clause, Condition
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.errors import InputError
from core.formats.design_file import read_design, write_design
from core.formats.link import Scene, read_token, write_token
from core.games.vesuvio import GAME
from core.games.vesuvio.rules.events import Equipped, Stepped
from core.games.vesuvio.rules.house.cards import ICE_PICK, ROPE, WRITTEN
from tests.games.conservation import check_conserved
from tests.games.random_clauses import with_random_clauses
from tests.games.strategies import wander

VESUVIO = Design.of(GAME, bots="prospector")
BOOTS = Card(name="boots", clauses=(Clause(number="action_points", change="more", amount=2),))
POSITION = {
    "total": 24,
    "lava": 4,
    "round": 5,
    "to_move": 2,
    "players": [
        {"square": "a1", "stones": [{"tier": "red", "worth": 15}], "cards": ["lava suit"]},
        {"square": 9, "debt": 1},
    ],
}


def figure(design, metric, games=300):
    return core.simulate(design, games=games).metrics[metric].value


def picks(design):
    return [
        design.params.cards[e.card].name for step in Match(design).finish().events for e in step if type(e) is Equipped
    ]


def test_the_characters_like_a_card_as_they_do_the_written_one_that_it_resembles():
    crampons = Card(name="crampons", clauses=(Clause(number="slope_cost", change="less"),))
    order = picks(VESUVIO.changed({"cards": (BOOTS, *WRITTEN[1:7], crampons)}))
    assert order[:4] == ["crampons", "10-foot pole", "lava suit", "boots"]


def test_copies_are_drafted_one_at_a_time_and_nobody_wants_two():
    deck = [card.model_copy(update={"copies": 2}) for card in (ICE_PICK, ROPE)]
    assert picks(VESUVIO.changed({"players": 2, "cards": deck})) == ["ice pick", "ice pick", "rope", "rope"]


@pytest.mark.parametrize("draft", ["pick", "random"])
def test_a_short_deck_is_shared_out_as_far_as_it_goes(draft):
    design = VESUVIO.changed({"cards": WRITTEN[:7], "draft": draft})
    assert [len(each.gear) for each in Match(design).finish().view().geologists] == [2, 2, 2, 1]
    assert "cannot share evenly" in design.params.warnings()[0]


def test_each_cards_worth_is_measured():
    found = core.simulate(VESUVIO.changed({"cards": (*WRITTEN, BOOTS), "draft": "random"}), games=1000).metrics
    wins = {name: each.value for name, each in found.items() if name.startswith("win_share_with_")}
    assert (len(wins), max(wins, key=wins.get)) == (9, "win_share_with_boots")
    assert found["card_gap"].value == pytest.approx(max(wins.values()) - min(wins.values()))


def test_bots_route_and_dig_by_the_real_costs():
    uphill = Clause(name="Steep", number="slope_cost", change="set", amount=12, conditions=[Condition(fact="uphill")])
    match = Match(VESUVIO.changed({"clauses": [uphill], "slopes": "3-9:2"}).seated("climber")).finish()
    assert not [e for step in match.events for e in step if type(e) is Stepped and e.uphill and e.square > 34]
    dear = Clause(
        name="Dear", number="dig_cost", change="more", amount=7, conditions=[Condition(fact="mine", among="1")]
    )
    assert figure(VESUVIO, "stones_mine_1") > 0.9 > 0.1 > figure(VESUVIO.changed({"clauses": [dear]}), "stones_mine_1")
    assert figure(VESUVIO.changed({"hinder_cost": 3}).seated("saboteur"), "use_rate_hinder") == 0


@pytest.mark.parametrize("seed", range(12))
def test_what_bots_remember_never_changes_a_choice(seed):
    facts = ["round", "stones", "company", "leading", "tier", "erupted"]
    tests = [{"test": "at_least", "value": 3}] * 2 + [{"value": 1}, {}, {"among": "orange"}, {}]
    numbers = ["step_cost", "slope_cost", "dig_cost", "dig_stones", "slide_cost"]
    clause = {"name": "Shifting", "number": numbers[seed % 5], "change": "more", "amount": 3}
    design = VESUVIO.changed({"clauses": [clause | {"conditions": [{"fact": facts[seed % 6]} | tests[seed % 6]]}]})
    design = with_random_clauses(design, seed).seated(["gambler", "saboteur", "camper", "climber"])
    match = Match(design, seed)
    while not match.over and len(match.moves) < 150:
        fresh = match.fork()
        fresh.seating = Seating(design)
        assert fresh.bot_move() == match.bot_move()
        match.play(match.bot_move())


@pytest.mark.parametrize("bot", ["random", "search:budget=10"])
def test_bots_that_try_every_move_take_a_new_action(bot):
    design = VESUVIO.with_idea("new-equipment-card").changed({"dynamite.copies": 4}).seated(bot)
    assert figure(design, "fired_dynamite", 5) > 0


@pytest.mark.parametrize("idea", GAME.ideas, ids=lambda idea: idea.id)
def test_each_idea_changes_play(idea):
    base = VESUVIO.seated(["gambler", "saboteur", "gambler", "climber"])
    assert (Seating(base).play(0, 0, 100) != Seating(base.with_idea(idea.id)).play(0, 0, 100)).any()
    assert not base.with_idea(idea.id).params.warnings()


def test_a_staged_position_is_played_from_and_stored():
    design = VESUVIO.changed({"staged": [POSITION]})
    seen = Match(design).view()
    assert (seen.round, seen.actor, seen.ap, seen.lava, seen.stacks) == (5, 1, 3, 4, [15, 15, 14])
    assert [(each.square, each.points, each.status.name) for each in seen.geologists[::2]] == [
        (35, 15, "IN_PLAY"),
        (0, 0, "ESCAPED"),
    ]
    for match in wander(design, 1):
        check_conserved(match)
    assert match.over
    assert read_design(write_design(design).encode(), GAME) == design
    assert read_token(write_token(Scene(design, 10)), GAME).scene.design == design
    assert design.changes_in_words() == ["Play starts from a staged position"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"total": 3}, "no lava until the total is over 20"),
        ({"lava": 15}, "seat 1 is on square A1, which the lava has taken"),
        ({"to_move": 3}, "seat 3 is to move, but has escaped"),
        ({"players": [{"square": "C1"}]}, "no square 'C1'"),
        ({"players": [POSITION["players"][0] | {"cards": []}] * 2}, "red stack has too few stones worth 15"),
        ({"players": [{"square": 1, "cards": ["rope"]}] * 2}, "the deck has 1 of the card 'rope', not 2"),
    ],
)
def test_an_impossible_position_is_refused(changes, cause):
    with pytest.raises(InputError, match=f"The staged position cannot be set up: .*{cause}"):
        VESUVIO.changed({"staged": [POSITION | changes]})


def test_a_rule_that_takes_every_action_point_stalls_the_game_with_no_decision():
    rule = Clause(name="Sandstorm", when="round_starts", effect="lose_ap", amount=12)
    run = core.simulate(VESUVIO.by_default().changed({"equipment": False, "clauses": (rule,)}), games=20)
    assert (run.decisions, run.metrics["stall_rate"].value) == (0, 1)
