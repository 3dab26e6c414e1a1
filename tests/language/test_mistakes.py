"""A mistake is found on its line, and a fault in play names its line and its game."""

import pytest

import core
from core.engine.playing.match import Match
from core.errors import InputError
from core.language import limits
from core.language.game import game_from
from core.language.mistakes import Mistake
from core.language.trial import trial
from tests.language.pages import design, log, page, template

TOP = """
goal = setting(10, 1, 20)
table.deck = pile(standard_deck(), seen_by=NOBODY)
table.pot = counter()
each.hand = pile(seen_by=OWNER)
each.bid = counter(seen_by=OWNER)
"""


def in_a_turn(body, rest=""):
    return page("player = everybody[0]\n" + body, TOP, rest)


def marked_line(text):
    return next(number for number, line in enumerate(text.split("\n"), 1) if "#!" in line)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("import os #!", "cannot import"),
        ("player.__class__ #!", "cannot start with `_`"),
        ('open("x") #!', "`open` is not known"),
        ('x = eval("1") #!', "`eval` is not known"),
        ("try: #!\n    pass\nfinally:\n    pass", "not part of the language"),
        ("play() #!", "cannot start itself"),
        ("if goal > 3 #!\n    pass", "needs a colon"),
        ("if goal = 3: #!\n    pass", "`==`"),
        ("if goal > 3:\n    pass\nelse if goal: #!\n    pass", "`elif`"),
        ("if goal > 3:\nwin(player) #!", "must be indented"),
        ("say(“Hello”) #!", "curly"),
        ('say("Hello) #!', "quotation mark is missing"),
        ("win(player #!", "never closed"),
        ("player.score += 1 / 2 #!", "`//`"),
        ("player.score += 0.5 #!", "whole numbers"),
        ("player.scroe += 1 #!", "Did you mean `score`?"),
        ("player.coins = 1 #!", "each.coins = counter()"),
        ("pot += 1 #!", "Write `table.pot`"),
        ("table.hand.shuffle() #!", "Write `player.hand`"),
        ("player.score = gaol #!", "Did you mean `goal`?"),
        ("goal = 5 #!", "fixed for the whole game"),
        ("goal += 5 #!", "fixed for the whole game"),
        ("table.deck.shuffle #!", "needs brackets"),
        ("table.deck.top() #!", "takes no brackets"),
        ("player.hand.draw(table.deck) #!", "table.deck.deal(player.hand)"),
        ("table.deck.deal(player) #!", "player.hand"),
        ("player.score += table.deck.top #!", "table.deck.top.value"),
        ("player.score += player.hand #!", "len(player.hand)"),
        ("player.score == 5 #!", "one `=`"),
        ("x = table.deck.top.colour #!", "No card or die has a `colour`"),
        ('if table.deck.top.suit == "hearts": #!\n    pass', 'Did you mean `"Hearts"`?'),
        ('if player.choose("Roll", "Hold") == "roll": #!\n    pass', 'Did you mean `"Roll"`?'),
        ('if player.choose("A", "B") == "A" or "B": #!\n    pass', "not compared with anything"),
        ("player.choose(Roll, Hold) #!", 'write `"Roll"`'),
        ('player.choose(1, 2, "Pass") #!', "or_else"),
        ("if table.deck.top == 5: #!\n    pass", ".value"),
        ("player.choose([(n, 6) for n in range(3)]) #!", "ask for one part"),
        ('if "Harts" in player.hand: #!\n    pass', 'Did you mean `"Hearts"`?'),
        ("for n in 5: #!\n    pass", "range(5)"),
        ('x = 1\nx = "one" #!', "a word here, but a number on line 8"),
        ("table.pot = player #!", "marker()"),
        ("player.hand = 3 #!", "is a pile"),
        ('say("{player} wins") #!', "Put an `f`"),
        ("x = y + 1 #!\ny = 2", "before it is set"),
        ("break #!", "`return`"),
        ("finish_round() #!", "No round"),
        ("x = turns() #!", "only follow `for`"),
        ("x = counter() #!", "top of the page"),
        ("x = 3\nif x is None: #!\n    pass", "never None"),
        ("a = [1]\nb = a\nb.append(2) #!", "list(a)"),
        ("for p in together():\n    break #!", "cannot be left"),
        ("total = 0\nfor p in together():\n    total += p.choose(1, 2) #!", "one player only"),
        ("for p in together():\n    x = p.choose(1, 2)\ntable.pot = x #!", "one player only"),
        ("x = player.choose(1, 2)\nplayer.bid = x #!", "straight into"),
        ("x = sum(player.hand)\nplayer.left.choose(1, 2)\ntable.pot = x #!", "something hidden"),
        ("x = table.deck.top.value\nplayer.choose(1, 2)\ntable.pot = x #!", "something hidden"),
        ("c = player.pick(player.hand)\nx = c.value\nplayer.left.choose(1, 2)\ntable.pot = x #!", "something hidden"),
        ("x = max(everybody, key=lambda p: sum(p.hand))\nplayer.choose(1, 2)\nwin(x) #!", "something hidden"),
        ("x = player.bid\nfor p in player.rivals:\n    p.bid = x #!\n    p.choose(1, 2)", "something hidden"),
    ],
)
def test_a_mistake_in_a_rule(body, words):
    with pytest.raises(Mistake) as raised:
        game_from(text := in_a_turn(body))
    assert words in raised.value.message and raised.value.line == marked_line(text)


@pytest.mark.parametrize(
    "body",
    [
        "x = sum(player.hand)\nplayer.choose(1, 2)\ntable.pot = x",
        "x = len(player.hand)\nplayer.left.choose(1, 2)\ntable.pot = x",
        "c = player.pick(player.hand)\nplayer.left.choose(1, 2)\ntable.pot = c.value",
        "c = player.pick(player.hand)\nx = c.value\nreveal(c)\nplayer.left.choose(1, 2)\ntable.pot = x",
        "reveal(player.hand)\nx = sum(player.hand)\nplayer.left.choose(1, 2)\ntable.pot = x",
        "x = sum(player.hand)\nplayer.score += x\nplayer.left.choose(1, 2)\ntable.pot = x",
        "x = [p for p in everybody if p.hand]\nplayer.left.choose(1, 2)\nwin(x)",
        "x = max(everybody, key=lambda p: sum(p.hand))\nfor p in around(x):\n    p.choose(1, 2)\nwin(x)",
        "best = None\nfor p in everybody:\n    if best is None or p.score > best.score:\n        best = p\nwin(best)",
    ],
)
def test_what_looks_like_a_mistake_but_is_none(body):
    assert game_from(in_a_turn(body)).title == "My game"


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("players = 9 #!", "from 1 to 7"),
        ("players = setting(2, 2, 12) #!", "from 1 to 7"),
        ("goal = setting(5, 10, 20) #!", "usual value"),
        ("values = setting(5, 1, 20) #!", "cannot be called"),
        ("pot = counter() #!", "table.pot"),
        ("player.coins = counter() #!", "each.coins"),
        ("table.a = pile(seen_by=OWNER) #!", "no owner"),
        ("table.a = pile(seen_by=nobody) #!", "`NOBODY`"),
        ("table.a = pile(refill_from=table.b) #!", "refilled"),
        ("table.a = pile(cards(value=range(1000))) #!", "at most 400"),
        ("table.a = pile(cards(a=range(99), b=range(99), c=range(99), d=range(99))) #!", "at most 400"),
        ('table.a = pile(card("A", cost=1),\n  card("B", cost="one")) #!', "a word here"),
        ('table.a = pile(card("A", effect=steel)) #!', "`steel` is not known"),
        ("table.a = counter()\ntable.a.shuffle() #!", "under `def play():`"),
        ('table.a = pile(card("A", effect=rob())) #!\ndef rob(p):\n    p.score += 1', "`effect=rob`"),
        ("X = f(1)\ndef f(n):\n    while n: #!\n        return 1", "only `=`, `if` and `return`"),
        ("X = f(1)\ndef f(n):\n    return f(n) #!", "cannot start itself"),
        ("X = [f(a) for a in range(400)]\ndef f(n):\n    return sum(n + n for b in range(400)) #!", "too long"),
        ("X = 9 ** 99999999 #!", "power"),
        ("X = [0] * 99999999 #!", "too long"),
        ('X = "%999999999d" % 1 #!', "cannot be worked out"),
        ("X = [1 for a in range(400) for b in range(400) for c in range(400) if 0] #!", "too long"),
        ("X = " + "-" * 50 + "1 #!", "nested"),
        ("X = " + "(" * 5000 + "1" + ")" * 5000 + " #!", "nested"),
        ("X = " + "1+" * 25000 + "1 #!", "nested"),
        ("X = '\\x00' #!", "cannot be printed"),
        ("def unused(player):\n    player.score = nonsense #!", "`nonsense` is not known"),
        ("def a():\n    b()\ndef b():\n    a() #!", "cannot start itself"),
        ('@bot\ndef keen(player):\n    return player.choose("A", "B") #!', "cannot ask"),
        ('@bot\ndef keen(player):\n    return "Rol" #!', "Nothing in the game is ever"),
        ("@bot\ndef random(player): #!\n    pass", "cannot be called"),
    ],
    ids=lambda each: each[:30],
)
def test_a_mistake_outside_play(top, words):
    with pytest.raises(Mistake) as raised:
        game_from(text := page("pass", top))
    assert words in raised.value.message and raised.value.line == marked_line(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no `def play"),
        ("#" * (limits.MAX_CHARACTERS + 1), "characters"),
        ("\n#" * limits.MAX_LINES, "lines"),
        (page("x = max(1, roll(6))\n" * 1200), "too long"),
        (page("\n".join(f"x{n} = list(range(roll(6)))" for n in range(100))), "too much"),
    ],
    ids=["empty", "characters", "lines", "code", "cells"],
)
def test_a_page_past_a_limit_is_refused(text, words):
    with pytest.raises(Mistake, match=words):
        game_from(text)


def test_a_page_reads_the_same_however_it_was_saved():
    text = template("pig").game.text
    assert game_from("\ufeff" + text.replace("\n", "\r\n").replace("    ", "\u00a0   ")) is game_from(text)


def test_a_setting_under_which_the_page_fails_is_refused_with_the_line():
    pages = design(page("pass", "size = setting(3, 1, 30)\ntable.deck = pile(cards(a=range(size), b=range(size)))"))
    with pytest.raises(InputError, match=r"Line 2: .*at most 400"):
        pages.changed({"size": 30})


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('while player.choose("On") == "On":\n    table.deck.deal(player.hand, 9) #!', "the deck, which is empty"),
        ("player.hand.top.move(table.deck) #!", "seat 1's hand, which is empty"),
        ("player.pick(player.hand) #!", "no options"),
        ("table.pot = player.hand.top.value #!", "`player.hand.top.value` needs a card"),
        ("while True: #!\n    pass", "never ends"),
        ("while True:\n    player.choose(1, 2) #!", "5,000 choices"),
        ("table.pot = 2\nwhile True:\n    table.pot *= 2 #!", "past 100,000,000"),
        ("table.pot = 5 // table.pot #!", "divides by 0"),
        ("table.pot = [1, 2][roll(3)] #!", "place that the list does not have"),
        ("if roll(2) == 1:\n    x = 1\ntable.pot = x #!", "`x` has not been set"),
        ("player.choose(range(195)) #!", "at most 192"),
        ("for p in together():\n    table.deck.deal(p.hand) #!", "their own piles"),
        ("for p in together():\n    p.left.choose(1, 2) #!", "whose go it is"),
        ("for p in together():\n    win(p) #!", "cannot happen within"),
    ],
)
def test_a_fault_names_its_line_and_opens_its_game_just_before(body, words):
    (fault,) = trial(design(text := in_a_turn(body))).faults
    assert words in fault.message and fault.line == marked_line(text)
    before, after = fault.record.match(fault.position), fault.record.match()
    assert len(after.moves) - len(before.moves) == (0 if before.over else 1)
    assert after.view().fault == (fault.line, fault.message) and f"stops at line {fault.line}" in log(after)[-1]


def test_games_that_meet_a_fault_are_counted_apart():
    run = core.simulate(design(in_a_turn("player.score = 6 // (roll(4) - 1)")), games=4000)
    assert "stops at line 8. `6 // (roll(4) - 1)` divides by 0." in run.notes[0]
    found = run.metrics
    assert found["stall_rate"].low < 0.25 < found["stall_rate"].high and found["fault_rate"] == found["stall_rate"]
    assert found["score_mean_seat_1"].low < 11 / 3 < found["score_mean_seat_1"].high


def test_a_bots_fault_is_counted_and_named_but_a_table_plays_on():
    text = in_a_turn("player.choose(1, 2)", "@bot\ndef clumsy(player):\n    return max(asked.cards) #!\n")
    assert core.simulate(design(text, "clumsy"), games=10).metrics["fault_rate"].value == 1
    assert [fault.line for fault in trial(design(text)).faults] == [marked_line(text)]
    assert Match(design(text, "clumsy")).finish().result().counted


def test_lines_that_no_game_reached_are_marked():
    body = "if roll(6) == 7:\n    table.pot = 1 #!\nelif roll(6) == 6:\n    table.pot = 2"
    text = in_a_turn(
        body, "def unused():\n    pass #!\ndef helper():\n    return 1\n@bot\ndef b(player):\n    return helper()"
    )
    assert trial(design(text)).unreached == [n for n, line in enumerate(text.split("\n"), 1) if "#!" in line]
