"""Each word of the vocabulary, against its English sentence, with scripted cards."""

import pytest

import core
from core.engine.clauses.clause import Clause
from core.engine.clauses.drafting import revised
from core.engine.clauses.english import sentence
from core.engine.contract.game import ONLOOKER, Voice
from core.engine.playing.match import Match
from core.games.stressor import GAME
from core.games.stressor.rules.facts import fact
from core.games.stressor.rules.vocabulary import Ask
from core.games.stressor.text.names import card_named
from tests.games.strategies import play
from tests.games.stressor.test_rules import dealt, hand, offered

WORDS = GAME.params().vocabulary()
CARDS = "9♥ 2♠  5♥ K♣  3♠  4♣ 6♣ 7♣ 8♣ 10♣ J♣ Q♣"  # P1's hand, P2's, P1's first card, and the draws
SLEEP = ("Focus on 9♥", "Play 2♠", "Play 3♠", "Play 4♣")  # worries of 9 against 18
FIVE_EACH = {"name": "Start", "when": "night_starts", "effect": "gain_points", "amount": 5}
TWO_TOKENS = {"name": "Start", "when": "night_starts", "effect": "gain_tokens", "amount": 2}


def ruled(*clauses, **changes):
    return dealt(CARDS, **{"players": 2, "clauses": [{"name": "Rule"} | clause for clause in clauses]} | changes)


def said(match):
    return sentence(match.design.params.clauses[-1], WORDS)


def scores(match):
    return [sum(each.points) for each in match.view().sleepers]


def hands(match):
    return [" ".join(sorted(hand(match, seat))) for seat in range(2)]


def sizes(match):
    return [len(each.hand) for each in match.view().sleepers]


def tokens(match):
    return [each.tokens for each in match.view().sleepers]


def attempt(match):
    found = match.view().attempt
    return found.worries, found.limit, found.to_play


def clock(match):
    return match.actor, match.view().turn


def case(words, when, effect, moves, read, expected, *before, **more):
    return pytest.param(words, [*before, {"when": when, "effect": effect, **more}], moves, read, expected, id=effect)


NEXT = "the next player still awake to the left"
# fmt: off
EFFECTS = [
    case("When a player falls asleep, they gain 2 points.", "falls_asleep", "gain_points", SLEEP, scores, [6, 0],
         amount=2),
    case("When a player waits, they lose 9 points.", "waits", "lose_points", ["Wait"], scores, [0, 5], FIVE_EACH,
         amount=9),
    case(f"When a player waits, they give 2 points to {NEXT}.", "waits", "give_points", ["Wait"], scores, [3, 7],
         FIVE_EACH, amount=2, whom="next"),
    case("When a player waits, they take 9 points from every other player.", "waits", "steal_points", ["Wait"], scores,
         [10, 0], FIVE_EACH, amount=9, whom="others"),
    case("When a player's turn ends, they gain 1 token.", "turn_ends", "gain_tokens", ["Wait"], tokens, [1, 0]),
    case("When a player waits, they lose 3 tokens.", "waits", "lose_tokens", ["Wait"], tokens, [0, 2], TWO_TOKENS,
         amount=3),
    case(f"When a player waits, they pass 1 worry of their choice to {NEXT}.", "waits", "pass_worries", ["Wait"],
         offered, ["Pass 2♠ to P2", "Pass 3♠ to P2"], whom="next"),
    case(f"When a player waits, they pass 2 cards of their choice to {NEXT}.", "waits", "pass_cards",
         ["Wait", "Pass 9♥", "Pass 2♠"], hands, ["3♠", "2♠ 4♣ 5♥ 9♥ K♣"], whom="next", amount=2),
    case("When a player waits, every other player discards 1 card of their choice.", "waits", "discard",
         ["Wait", "Discard K♣"], hands, ["2♠ 3♠ 9♥", "4♣ 5♥"], whom="others"),
    case("When a player gets the turn's card, they discard 2 cards of their choice and draw as many.", "gets_card",
         "swap", ["Swap 2♠", "Swap 3♠"], hands, ["4♣ 6♣ 9♥", "5♥ K♣"], amount=2),
    case("When a player aborts an attempt, they take 1 card of their choice from the discards.", "aborts",
         "take_discards", ["Focus on 9♥", "Play 2♠", "Abort", "Take 9♥"], hands, ["3♠ 4♣ 6♣ 9♥", "5♥ 7♣ K♣"]),
    case("When a player's turn starts, they draw 2 cards.", "turn_starts", "draw", [], hands,
         ["2♠ 3♠ 4♣ 6♣ 9♥", "5♥ K♣"], amount=2),
    case("When a player waits, they discard 2 cards at random.", "waits", "discard_at_random", ["Wait"], sizes, [1, 3],
         amount=2),
    case("When a player waits, every player discards their highest good thought.", "waits", "discard_best", ["Wait"],
         hands, ["2♠ 3♠", "4♣ K♣"], whom="everyone"),
    case(f"When a player waits, they take 2 cards at random from {NEXT}.", "waits", "steal_cards", ["Wait"], hands,
         ["2♠ 3♠ 5♥ 9♥ K♣", "4♣"], whom="next", amount=2),
    case("When a player waits, they discard their hand and draw as many cards.", "waits", "new_hand", ["Wait"], hands,
         ["4♣ 6♣ 7♣", "5♥ 8♣ K♣"]),
    case(f"When a player waits, they swap hands with {NEXT}.", "waits", "swap_hands", ["Wait"], hands,
         ["5♥ K♣", "2♠ 3♠ 4♣ 9♥"], whom="next"),
    case("When a player lays down a focus, their limit rises by 3 until the next morning.", "focuses", "raise_limit",
         SLEEP[:1], attempt, (0, 21, 3), amount=3),
    case("When a player falls asleep, every other player's limit falls by 3 until the next morning.", "falls_asleep",
         "lower_limit", SLEEP, offered, ["Focus on 5♥ (limit 7)", "Wait"], amount=3, whom="others"),
    case("When a player plays a card, the attempt's worries fall by 2.", "plays", "calm", SLEEP[:3], attempt,
         (1, 18, 1), amount=2),
    case("When a player plays a card, the attempt's worries rise by 2.", "plays", "fret", SLEEP[:3], attempt,
         (9, 18, 1), amount=2),
    case("When a player plays a card, the attempt needs 2 cards fewer.", "plays", "play_fewer", SLEEP[:2], scores,
         [4, 0], amount=2),
    case("When a player lays down a focus, the attempt needs 2 cards more.", "focuses", "play_more", SLEEP[:1], attempt,
         (0, 18, 5), amount=2),
    case("When a player fails or aborts an attempt, the player may make a second attempt this turn.", "falls_short",
         "try_again", ["Focus on 9♥", "Abort"], clock, (0, 1)),
    case("When a player waits, every other player misses their next turn.", "waits", "miss_turn", ["Wait"], clock,
         (0, 2), whom="others"),
    case("When a player waits, they fall asleep at once.", "waits", "fall_asleep", ["Wait"], scores, [4, 0]),
    case("When a player waits, every other player wakes up, gives back the score for sleep and draws a new hand.",
         "waits", "wake", [*SLEEP, "Wait"], lambda match: (scores(match), clock(match), sizes(match)),
         ([0, 0], (0, 2), [3, 3]), whom="others"),
    case("When a player waits, every other player goes first for the rest of the night.", "waits", "go_first",
         ["Wait", "Focus on 5♥", "Abort"], clock, (1, 2), whom="others"),
    case("When a player falls asleep, this night is the last.", "falls_asleep", "end_game", [*SLEEP, *["Wait"] * 4],
         lambda match: (match.over, match.result().player_nights), (True, 2)),
]


def number(words, name, change, amount, moves, read, expected, **more):
    clause = {"number": name, "change": change, "amount": amount, **more}
    return pytest.param(words, [clause], moves, read, expected, id=name)


SPADE = [{"fact": "suit", "among": ["a Spade"]}]
NUMBERS = [
    number("The limit is 3 less.", "limit", "less", 3, SLEEP[:1], attempt, (0, 15, 3)),
    number("If the card is a Spade, what a card adds to the worries is multiplied by 2.", "card_worry", "times", 2,
           ["Focus on 9♥", "Play 3♠", "Play 4♣"], attempt, (10, 18, 1), conditions=SPADE),
    number("The number of cards to play in an attempt is 5.", "cards_to_play", "set", 5, SLEEP[:1], attempt,
           (0, 18, 5)),
    number("Falling asleep scores 1 point more for every 4 pips of room under the limit.", "sleep_points",
           "more", 1, SLEEP, scores, [6, 0], per="room", every=4),
    number("A worry can be the focus, with a limit of 2 for every pip of the card's value.", "worry_as_focus", "set", 2,
           [], offered, ["Focus on 2♠ (limit 4)", "Focus on 3♠ (limit 6)", "Focus on 9♥ (limit 18)", "Wait"],
           per="value"),
    number("The starting hand is 1 card more.", "starting_hand", "more", 1, [], sizes, [4, 3]),
    number("The number of cards dealt on a turn (keep one) is 2.", "cards_dealt", "set", 2, [], offered,
           ["Take 3♠", "Take 4♣"]),
    number("The number of cards drawn after laying one down is 0.", "replacements", "set", 0, SLEEP[:3], scores,
           [4, 0]),
    number("The most that a sleepless player may keep is 2 cards.", "cards_kept", "set", 2,
           [*["Wait"] * 8, "Keep 9♥", "Keep 2♠"], lambda match: (match.actor, len(match.view().sleepers[0].kept)),
           (1, 2)),
]
# fmt: on


@pytest.mark.parametrize(("words", "clauses", "moves", "read", "expected"), [*EFFECTS, *NUMBERS])
def test_a_rule_does_what_its_sentence_says(words, clauses, moves, read, expected):
    match = play(ruled(*clauses), *moves)
    assert (said(match), read(match)) == (words, expected)
    assert match.finish().result().fired.ever[len(clauses) - 1]


def test_every_effect_and_number_is_tested():
    assert [each.id for each in (*EFFECTS, *NUMBERS)] == [*WORDS.effect, *WORDS.number]


def test_each_moment_comes_as_often_as_it_happens():
    script = [
        "Wait",
        "Focus on 5♥",
        "Play K♣",
        "Abort",
        "Focus on 9♥",
        "Play 2♠",
        "Play 3♠",
        "Play 8♣",
        "Play 10♣",
        "Wait",
    ]
    expected = {"falls_asleep": 0, "plays": 5, "focuses": 2, "waits": 2, "falls_short": 2, "fails": 1, "aborts": 1}
    expected |= {"stays_awake": 2, "turn_starts": 4, "gets_card": 4, "turn_ends": 4, "hour_strikes": 4}
    expected |= {"night_starts": 2, "night_ends": 2, "game_ends": 2}  # the whole table's come once for each player
    expected |= {"uses_before": 0, "uses_during": 0}  # nobody chooses to
    games = {when: ruled({"when": when, "effect": "gain_tokens"}, turns=2, nights=1) for when in WORDS.trigger}
    assert {when: sum(tokens(play(match, *script))) for when, match in games.items()} == expected


def test_each_fact():
    night_1 = [*SLEEP, "Wait", "Keep 5♥"]
    match = dealt("9♥ 2♠  5♥ K♣  3♠  4♣ 6♣ 7♣ 8♣ 10♣   A♠ 2♣  Q♠  J♦ 3♥  4♥ 7♦ 8♦", players=2, turns=1, nights=3)
    play(match, *night_1, "Wait", "Focus on 5♥", "Play 3♥", "Play Q♠")

    def ask(seat, card):
        return {each.name.lower(): fact(match.rules, match.state, each, seat, card_named(card)) for each in Ask}

    assert ask(1, "K♠") == {
        "rank": 12,
        "suit": 3,
        "good": 0,
        "face_card": 1,
        "value": 10,
        "same_rank": 0,
        "same_suit": 1,
        "worries": 10,
        "room": 0,
        "excess": 0,
        "focus_value": 5,
        "cards_played": 2,
        "good_played": 1,
        "turn": 1,
        "last_turn": 1,
        "night": 2,
        "last_night": 0,
        "players": 2,
        "sleepers": 0,
        "points": 0,
        "behind": 1,
        "awake": 1,
        "first_asleep": 0,
        "alone_awake": 0,
        "tired": 1,
        "cards_held": 3,
        "good_held": 1,
        "worries_held": 2,
        "tokens": 0,
        "setbacks": 0,
        "nights_slept": 0,
        "good_streak": 0,
        "bad_streak": 1,
    }
    other = {"good": 1, "same_rank": 1, "points": 1, "behind": 0, "tired": 0, "nights_slept": 1, "good_streak": 1}
    assert ask(0, "Q♥").items() >= other.items()


def test_only_the_first_asleep_gets_the_bonus():
    match = dealt("9♥ 2♠ 10♥ 2♣ 3♠ 4♣ K♣ K♠ K♦ 3♣ 4♠", players=2, **GAME.ideas[3].changes(GAME.params()))
    assert scores(play(match, *SLEEP, "Focus on 10♥", "Play 2♣", "Play 3♣", "Play 4♠")) == [6, 4]


def test_a_passed_card_is_known_only_to_the_two_players():
    match = play(ruled({"when": "waits", "effect": "pass_worries", "whom": "next"}), "Wait", "Pass 3♠")
    lines = [match.lines(2, Voice(["A", "B"], viewer))[0].text for viewer in (0, 1, ONLOOKER)]
    assert lines == ["B gets 3♠ from A.", "B gets 3♠ from A.", "B gets 1 card from A."]
    assert play(match, "Focus on 5♥").view().attempt.to_play == 4


def test_a_rule_cannot_make_a_turn_last_for_ever():
    endless = {"when": "plays", "effect": "play_more", "amount": 5}
    match = play(ruled(endless, {"name": "Again", "when": "falls_short", "effect": "try_again"}), "Focus on 9♥")
    while clock(match) == (0, 1):
        match.play(match.legal()[0])
    assert len(match.moves) < 2 * 52


def test_cheap_bots_go_by_what_cards_really_add():
    free_clubs = {
        "number": "card_worry",
        "change": "set",
        "amount": 0,
        "conditions": [{"fact": "suit", "among": ["a Club"]}],
    }
    match = play(ruled(free_clubs), "Focus on 9♥")
    assert match.name_move(match.bot_move(), []) == "Play 4♣ (+0)"


def uses(match):
    return [name for name in offered(match) if name.startswith("Use")]


def test_an_optional_rule_is_a_move_once_a_turn():
    match = ruled({"when": "uses_before", "effect": "swap"})
    assert said(match) == (
        "When a player chooses to use this before waiting or trying, "
        "they discard 1 card of their choice and draw as many."
    )
    assert (hands(play(match, "Use “Rule”", "Swap 2♠"))[0], uses(match)) == ("3♠ 4♣ 9♥", [])
    assert uses(play(match, "Wait")) == ["Use “Rule”"]


def test_an_optional_rule_can_have_a_price_and_end_an_attempt():
    paid = {"when": "uses_during", "conditions": [{"fact": "tokens", "test": "at_least", "value": 2}]}
    pill, price = paid | {"effect": "play_fewer", "amount": 3}, paid | {"name": "Price", "effect": "lose_tokens"}
    assert uses(play(ruled(pill, price), "Focus on 9♥")) == []
    match = play(ruled(TWO_TOKENS, pill, price), "Focus on 9♥", "Use “Rule” and “Price”")
    assert (scores(match), tokens(match)) == ([4, 0], [1, 2])


@pytest.mark.parametrize("bot", ["eager", "flusher"])
def test_a_cheap_bot_uses_an_optional_rule_when_in_trouble(bot):
    pill = {"name": "Pill", "when": "uses_during", "effect": "calm", "amount": 8, "once": "night"}
    plain, helped = (
        core.simulate(core.design("stressor", {"clauses": rules}, bots=[bot]), games=300).metrics
        for rules in ([], [pill])
    )
    assert helped["score_mean"].low > plain["score_mean"].high


@pytest.mark.parametrize("when", ["uses_before", "uses_during"])
def test_every_effect_can_be_optional(when):
    for effect in WORDS.effects_at(WORDS.trigger[when]):
        clause = revised(Clause(name="Rule", when=when, effect=effect, amount=5), WORDS)
        design = core.design(
            "stressor", {"clauses": [clause], "nights": 2}, bots=["eager", "flusher", "random", "random"]
        )
        match = Match(design).finish()
        assert match.over and "ChoseRule" in {type(event).__name__ for step in match.events for event in step}
        assert Match(design).replay(match.moves).events == match.events
