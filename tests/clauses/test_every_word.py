"""Whatever the editor offers can matter, and whatever it leaves out cannot. The rules come from the vocabulary."""

import random
from collections import defaultdict

import pytest

from core.engine.clauses import drafting
from core.engine.clauses.clause import MAX_CLAUSES, MAX_VALUE, Clause, Condition
from core.engine.clauses.vocabulary import ABSENT, Number
from core.engine.contract.design import Design
from core.engine.playing.seating import Seating, named_rows
from core.registry import find_game


def rule(when, effect, amount=1, **more):
    return {"when": when, "effect": effect, "amount": amount, **more}


def number(name, change, amount):
    return {"number": name, "change": change, "amount": amount}


# A pair that one scene does not settle is tried in the next. Each is settings, bots, rules that stir things, and games.
SMALL = {"tier_lengths": "4,4,4", "slopes": "1-7:2,5-11:3", "rifts": 2, "mines_1": 8, "mines_2": 3, "mines_4": 2}
RICH = SMALL | {"green": "10x0,20x1,10x3", "orange": "10x0,20x1,10x3", "red": "10x0,20x1,10x3", "draft": "random"}
RICH |= {"cards_each": 1, "max_rounds": 15}
SPECIAL = rule("special_action", "gain_points", 2)
LAVA = [SPECIAL, number("lava_turns", "more", 2), number("sieve_stones", "more", 1), number("pick_stones", "more", 1)]
WILD = [*LAVA[:3], rule("turn_starts", "draw_higher", chance=30), rule("round_starts", "lose_ap", 3, chance=20)]
TOKENS = [rule("turn_starts", "gain_tokens", chance=30), rule("uses_before", "gain_points")]
TOKENS += [rule("uses_during", "gain_points"), rule("night_starts", "gain_points", 2, chance=30)]
# fmt: off
SCENES = {
    "vesuvio": [
        (RICH | {"eruption_threshold": 25, "lava_speed_cap": 2}, ["saboteur", "random", "gambler", "random"], LAVA, 30),
        (RICH | {"eruption_threshold": 45, "lava_speed_cap": 1, "mine_uses": 3, "action_points": 6, "hinder_debt": 8},
         ["random"], WILD, 150),
        (RICH | {"tier_lengths": "3,3,2", "slopes": "1-7:2,2-8:4", "mines_1": 6, "rift_charged": "entering",
                 "eruption_threshold": 8, "mine_uses": 4, "lava_speed_cap": 1}, ["random"],
         [*LAVA[:2], number("dead_share", "set", 50), rule("steps", "advance_lava", chance=20), rule("digs", "bank"),
          rule("turn_starts", "gain_ap"), rule("round_starts", "lose_ap", 9, chance=10),
          rule("digs", "make_rift", chance=20)], 200),
        (RICH | {"bright_suit": "cheerer", "eruption_threshold": 8, "lava_speed_cap": 1}, ["random"],
         [rule("steps", "advance_lava")], 40),
        (RICH | {"players": 3, "eruption_threshold": 12, "stones_drop_on": "any_descent", "lava_timing": "turn",
                 "lava_speed_cap": 1, "hinder_cost": 0, "sieve_cost": 0, "unspent_ap": "saved"}, ["random"], WILD, 600),
        (RICH | {"eruption_threshold": 3, "action_points": 2, "lava_speed_cap": 2, "slopes": "1-12:1,2-9:3"},
         ["random"], [*WILD[:4], rule("game_starts", "move_up", 12, die=True), rule("game_starts", "lose_ap", 9)], 900),
        (RICH | {"eruption_threshold": 60, "lava_speed_cap": 1, "max_rounds": 40, "slopes": "1-12:1,2-9:3"}, ["random"],
         [*WILD[:4], rule("turn_ends", "move_up", 3, chance=20), rule("steps", "lose_ap", 6, chance=5)], 900),
    ],
    "stressor": [
        ({"nights": 3, "players": 3}, ["eager", "random", "flusher"], TOKENS, 20),
        ({"nights": 4, "players": 2, "turns": 2, "starting_hand": 3}, ["random"],
         [*TOKENS, rule("falls_short", "try_again"), number("worry_as_focus", "set", 9)], 200),
        ({"nights": 3, "players": 3, "turns": 1, "multiplier": 4}, ["random"],
         [*TOKENS[:3], rule("gets_card", "fall_asleep", chance=20), rule("plays", "fall_asleep", chance=10)], 600),
        ({"nights": 2, "players": 1}, ["random"], [rule("night_starts", "discard_at_random")], 20),
    ],
}
# fmt: on
COMPANION = {"vesuvio": "stones", "stressor": "points"}  # makes a race of a moment that is everybody's
every_game = pytest.mark.parametrize("name", SCENES)
sample_or_all = pytest.mark.parametrize("share", [0.02, pytest.param(1, marks=pytest.mark.slow)])


def words_of(name):
    return find_game(name).params().vocabulary()


def played(name, scene, clauses):
    settings, bots, stirring, games = scene
    rules = [*stirring, *(each.as_json for each in clauses)]
    named = [each | {"name": f"R{place}"} for place, each in enumerate(rules)]
    design = Design.of(find_game(name), settings | {"counters": [{"name": "Probe"}], "clauses": named}, bots)
    return named_rows(design.game, Seating(design).play(0, 0, games))


def firing(name, scene, clauses, at_once=MAX_CLAUSES):
    """Those of the clauses that fire in some game."""
    at_once, fired = min(at_once, MAX_CLAUSES - len(scene[2])), set()
    for start in range(0, len(clauses), at_once):
        batch = clauses[start : start + at_once]
        ever = played(name, scene, batch).fired["ever"].any(axis=0)[len(scene[2]) :]
        fired |= {clause for clause, did in zip(batch, ever, strict=False) if did}
    return fired


def probe(name, place, condition):
    """A rule that fires whenever the condition holds there, and disturbs the game as little as may be."""
    conditions = (condition,)
    if isinstance(place, Number):
        change = "more" if "more" in place.changes else "set"
        return Clause(number=place.key, change=change, amount=1 if change == "more" else 7, conditions=conditions)
    if words_of(name).fact[condition.fact].is_a_race and not place.personal:
        conditions += (Condition(fact=COMPANION[name], test="at_least", value=2),)
    return Clause(when=place.key, effect="counter_up_probe", conditions=conditions)


def splits(fact):
    """Pairs of conditions, of which just one holds."""
    if fact.numeric:
        values = [value for value in (1, 2, 3, 4, 6, 9, 14, 30) if value > fact.low]
        return [
            (Condition(fact=fact.key, test="at_least", value=n), Condition(fact=fact.key, test="at_most", value=n - 1))
            for n in values
        ]
    choices = [(choice,) for choice in fact.choices[:4]] or [()]
    return [tuple(Condition(fact=fact.key, test=test, among=among) for test in ("is", "is_not")) for among in choices]


def never_both_ways(name, pairs):
    """The pairs of a place and a fact that were not seen both true and false, each with what was seen."""
    seen = defaultdict(set)
    for scene in SCENES[name]:
        trying, step = list(pairs), 0
        while trying:
            probes = {pair: [probe(name, pair[0], each) for each in splits(pair[1])[step]] for pair in trying}
            wanted = [clause for pair in trying for clause in probes[pair] if clause.conditions[0] not in seen[pair]]
            fired = firing(name, scene, [each for each in wanted if each.change != "set"])
            fired |= firing(name, scene, [each for each in wanted if each.change == "set"], at_once=1)
            for pair in trying:
                seen[pair] |= {clause.conditions[0] for clause in probes[pair] if clause in fired}
            pairs = [pair for pair in pairs if not any(seen[pair] >= set(split) for split in splits(pair[1]))]
            step += 1
            trying = [pair for pair in trying if pair in pairs and worth_another_try(pair[1], seen[pair], step)]
    return {(place.key, fact.key): seen[place, fact] for place, fact in pairs}


def worth_another_try(fact, seen, step):
    """A higher number, if the last was reached, or another choice, if the last was not."""
    return step < len(splits(fact)) and splits(fact)[step - 1][0 if fact.numeric else 1] in seen


def sample(items, share):
    return random.Random(0).sample(items, round(len(items) * share))


@every_game
@sample_or_all
def test_every_condition_on_offer_is_true_in_some_game_and_false_in_another(name, share):
    words = words_of(name)
    places = (*words.triggers, *words.numbers)
    pairs = [(place, fact) for place in places for fact in words.open_questions(place).values()]
    assert never_both_ways(name, sample(pairs, share)) == {}


def contradictions(fact, value):
    """Conditions that would hold if the fact had any other value."""
    if value == ABSENT:
        return splits(fact)[0]
    if fact.numeric:
        others = [("at_least", value + 1), ("at_most", value - 1)]
        return [Condition(fact=fact.key, test=test, value=n) for test, n in others if 0 <= n <= MAX_VALUE]
    denied = bool(fact.choices or value)
    return [Condition(fact=fact.key, test="is_not" if denied else "is", among=fact.choices[value : value + 1])]


@every_game
def test_a_fact_that_is_left_out_never_changes_and_a_rule_that_wants_it_to_says_so(name):
    words, idle = words_of(name), []
    for place in (*words.triggers, *words.numbers):
        settled = {key: value for key, value in words.settled_at(place).items() if key in words.facts_at(place)}
        idle += [probe(name, place, each) for key in settled for each in contradictions(words.fact[key], settled[key])]
    scene = (*SCENES[name][1][:3], 25)
    assert firing(name, scene, [each for each in idle if each.change != "set"]) == set()
    for clause in idle[::7]:
        params = find_game(name).params.checked({"counters": [{"name": "Probe"}], "clauses": [named(clause)]})
        assert "“Idle” does nothing: " in " ".join(params.warnings())


def named(clause):
    return clause.model_copy(update={"name": "Idle"})


def deed(trigger, effect, whom):
    amount = min(2, effect.most) if effect.counted else 1
    return Clause(when=trigger.key, effect=effect.key, whom=whom, amount=amount, chance=40)


def never_fired(name, clauses):
    """Only rules with one effect share a game, so that none prepares the way for another. The last tries are alone."""
    scenes, kinds, never = SCENES[name], defaultdict(list), []
    for clause in clauses:
        kinds[clause.effect, clause.whom].append(clause)
    for left in kinds.values():
        for scene, at_once in (*((each, MAX_CLAUSES) for each in scenes[:2]), *((each, 1) for each in scenes)):
            fired = firing(name, scene, left, at_once)
            left = [clause for clause in left if clause not in fired]
        never += [(clause.when, clause.effect, clause.whom) for clause in left]
    return never


@every_game
@sample_or_all
def test_every_effect_on_offer_changes_something(name, share):
    words = words_of(name)
    clauses = [
        deed(trigger, effect, whom)
        for effect in words.effects
        for trigger in drafting.triggers_for(words).values()
        if effect.key in words.useful_effects(trigger)
        for whom in words.useful_whom(trigger, effect)
    ]
    assert never_fired(name, sample(clauses, share)) == []


@every_game
def test_an_effect_that_is_left_out_changes_no_score_and_a_rule_that_has_it_says_why(name):
    words = words_of(name)
    idle = [
        deed(trigger, effect, whom)
        for trigger in words.triggers
        for effect in words.effects_at(trigger).values()
        for whom in words.whom_at(trigger, effect)
        if words.futility(trigger, effect, whom) and not trigger.chosen
    ]
    settings, _, stirring, _ = SCENES[name][0]
    scene = (settings, ["mixed"], stirring, 25)
    usual, at_once = played(name, scene, []).score, MAX_CLAUSES - len(stirring)
    for start in range(0, len(idle), at_once):
        assert (played(name, scene, batch := idle[start : start + at_once]).score == usual).all(), batch
    for clause in idle[::7]:
        assert "“Idle” does nothing: " in " ".join(
            find_game(name).params.checked({"clauses": [named(clause)]}).warnings()
        )
