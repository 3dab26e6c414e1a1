"""What each part of the language does in play."""

import pytest

import core
from core.engine.contract.game import ONLOOKER
from core.engine.playing.match import Match
from core.formats.kit import kit
from core.language.templates import TEMPLATES
from core.language.trial import trial
from tests.language.pages import choose, design, log, options, page, start, template

CARDS = """
players = 3
table.row = pile(cards(value=[2, 3, 3, 4, 7], colour="red"), card("Owl", value=3, colour="blue", wise=True))
table.spare = pile()
each.hand = pile(seen_by=OWNER)
each.coins = counter(2, low=0, high=5)
each.goods = counters("wood", "stone")
table.rows = piles(2)
ROADS = {1: [2], 2: [1, 3]}
SQUARES = {n: n * n for n in [1, 2]}
"""


def said(body, top=CARDS, rest=""):
    match = start(body, top, rest)
    assert not match.view().fault
    return " ".join(line[1:-1] for line in log(match) if line.startswith("="))


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        (
            "[len(table.row), sum(table.row), table.row.count(3), table.row.count(colour='red', value=3)]",
            "6, 22, 3 and 2",
        ),
        ("[biggest_set(table.row), biggest_set(table.row, 'colour'), longest_run(table.row)]", "3, 5 and 3"),
        ("[sets_of(2, table.row), sets_of(2, table.row, 'colour'), longest_run([])]", "1, 2 and 0"),
        ("different(table.row, 'colour')", "red and blue"),
        (
            "[table.row.top, table.row.bottom, max(table.row), min(table.row), table.row[-2]]",
            "Owl, red 2, red 7, red 2 and red 7",
        ),
        ("highest(table.row.having(value=3), 'wise')", "Owl"),
        ("lowest(everybody, 'coins', lambda p: p.seat % 2)", "Bo"),
        ("sorted(table.row, reverse=True)[:2]", "red 7 and red 4"),
        ("everybody[1].rivals + [everybody[0].right]", "Cy, Ann and Cy"),
        ("[7 in table.row, 5 in table.row]", "yes and no"),
        ("['Owl' in table.row, 'blue' not in table.row, 'Owl' in table.spare]", "yes, no and no"),
        ("[table.row.count('red'), len(table.row.having('Owl')), table.row.count(table.row[0].name)]", "5, 1 and 0"),
        ("ROADS[len(table.rows)] + list(SQUARES.values())", "1, 3, 1 and 4"),
        ("table.spare.top", "none"),
        ("around(everybody[2])", "Cy, Ann and Bo"),
    ],
)
def test_counting(expression, answer):
    assert said(f'say(f"={{{expression}}}")') == answer


def test_a_pile_or_a_list_is_sorted_where_it_is_and_the_log_says_nothing():
    body = 'table.row.sort(reverse=True)\nsome = [3, 1, 2]\nsome.sort()\nsay(f"{list(table.row)[:3]}; {some}")'
    assert log(start(body, CARDS))[0] == "red 7, red 4 and red 3; 1, 2 and 3."


def test_the_top_of_the_page_can_use_a_rule_that_is_a_formula():
    top = "BASE = 1\ntable.row = pile([card(value=BASE, stars=stars(BASE)) for BASE in (4, 5, 55)])"
    rest = "def stars(n, big=7):\n    if n == 55:\n        return big\n    s = BASE\n    s += n % 5 == 0\n    return s"
    assert said('say(f"={[card.stars for card in table.row]}")', top, rest) == "1, 2 and 7"
    assert trial(design(page("pass", top, rest)), games=2).unreached == []


def test_counters_keep_within_their_ends_and_groups_go_by_key():
    body = """
    ann, bo, cy = everybody
    ann.coins -= 9
    bo.coins += 9
    cy.goods["stone"] += 4
    table.row.deal(table.rows[2], 2)
    say(f"={[p.coins for p in everybody]}; {cy.goods}; {bo.goods}; {[len(row) for row in table.rows]}")
    """
    assert said(body) == "0, 5 and 2; 0 and 4; 0 and 0; 0 and 2"


def test_a_track_has_named_spaces_and_may_be_a_ring():
    top = "each.pawn = track(9, loop=True, bog=[2])\ntable.doom = track(3)"
    match = start('p = everybody[0]\np.pawn += 12\ntable.doom += 12\nsay(f"{space(p.pawn)} {space(p.pawn + 1)}")', top)
    assert log(match)[:3] == ["Ann moves to space 2: bog.", "The doom moves to space 3.", "bog none."]
    assert [track.pawns for track in match.view().tracks] == [{None: 3}, {0: 2, 1: 0}]


def test_an_empty_pile_is_refilled_and_cards_remember_their_owner():
    top = "table.deck = pile(cards(value=[1, 2]), refill_from=table.used)\ntable.used = pile()\neach.hand = pile()"
    body = """
    table.deck.deal(each.hand)
    everybody[1].hand.move(table.used)
    say(f"={table.deck.deal(table.used)} {table.used.top.owner} {len(table.deck)}")
    everybody[0].hand.top.move_under(table.used)
    say(f"={list(table.used)}")
    """
    assert said(body, top) == "1 Bo 0 2 and 1"


def test_dice_are_kept_or_rolled_again():
    top = 'table.cup = dice(3)\ntable.kept = pile(dice(1, sides=["Hit", "Miss"]))'
    body = "for die in table.cup:\n    die.turn_to(5)\neverybody[0].pick(table.cup).move(table.kept)\ntable.cup.roll()"
    assert options(start(body, top)) == ["5"]
    ends = [choose(start(body, top, seed=seed), "5").view().table.piles for seed in range(30)]
    assert {tuple(die.label for die in kept.pieces) for _, kept in ends} == {("Hit", "5")}
    assert {die.label for cup, _ in ends for die in cup.pieces} == set("123456")


def test_turns_skip_those_who_are_out_and_finish_the_round():
    body = """
    for player in turns(everybody[1]):
        say(f"={player}")
        player.score += 1
        if player.seat == 3:
            player.drop_out()
        if player.score == 2:
            finish_round()
    """
    assert said(body) == "Bo Cy Ann Bo Ann"
    assert start(body, CARDS).result().length == 2
    assert said('for player in turns():\n    player.drop_out()\nsay(f"={len(remaining)}")') == "0"


@pytest.mark.parametrize(
    ("call", "offered"),
    [
        ('choose("A", "B" if p.score else None, "C", "A")', ["A", "C"]),
        ('choose(range(5), "How many?", where=lambda n: n % 2 == 0, or_else="Pass")', ["0", "2", "4", "Pass"]),
        ('choose([1, 2], label=lambda n: f"{n} from {everybody[n]}")', ["1 from Bo", "2 from Cy"]),
        ("choose(p.rivals)", ["Bo", "Cy"]),
        ("choose(p.left, p)", ["Bo", "Ann"]),
        ("choose(table.rows)", ["row 1", "row 2"]),
        ("pick(table.row, where=lambda card: card.value == 3)", ["red 3", "Owl"]),
        ('pick(p.hand, or_else="Draw")', ["Draw"]),
        ("pick_several(table.row, most=1)", ["red 2", "red 3", "red 4", "red 7", "Owl", "Done"]),
        ("pick_several(table.row, exactly=2, such_that=lambda cards: sum(cards) == 11)", ["red 4", "red 7"]),
    ],
)
def test_what_may_be_chosen(call, offered):
    assert options(start(f"p = everybody[0]\np.{call}", CARDS)) == offered


def test_several_cards_are_picked_one_by_one_with_no_dead_end():
    body = 'got = everybody[0].pick_several(table.row, such_that=lambda cards: sum(cards) in (3, 9))\nsay(f"={got}")'
    match = choose(start(body, CARDS), "red 3")
    assert options(match) == ["red 2", "red 3", "red 4", "Owl", "Done"]
    assert options(choose(match, "red 2")) == ["red 4"] and match.view().question.picked == [(1, 1), (1, 0)]
    assert "=red 3, red 2 and red 4." in log(choose(match, "red 4"))
    assert said(body.replace("in (3, 9)", "== 1")) == "none"


def test_the_log_gives_a_number_its_question_or_its_label():
    body = 'p = everybody[0]\np.choose([1, 2], "How many?")\np.choose([1, 2], label=lambda n: f"{n + 1} coins")'
    assert log(choose(start(body), "2", "3 coins"))[:2] == ["How many? Ann chooses 2.", "Ann chooses 3 coins."]


def test_cards_have_their_own_effects():
    top = 'table.row = pile(card("A", effect=one), card("B"), card("C", effect=two))'
    rest = 'def one(p):\n    """Score 1."""\n    p.score += 1\ndef two(p):\n    p.score *= 10\n'
    match = start("for card in table.row:\n    card.effect(everybody[1])", top, rest)
    assert match.result().score[:2] == [0, 10] and match.view().table.piles[0].pieces[0].text == "Score 1."


SCORES = "for p in everybody:\n    p.score = [5, -3, 5, 14][p.seat - 1]\n"


@pytest.mark.parametrize(
    ("top", "more", "rest", "winners"),
    [
        ("players = 3", "", "", [0, 2]),
        ("players = 3", "", "def tie_break(p):\n    return (0, p.seat)", [2]),
        ("players = 3\nlowest_wins = True", "", "", [1]),
        ("players = 4\nteams = 2", "", "", [1, 3]),
        ("players = 4\nteams = 2", "win(everybody[2])", "", [0, 2]),
        ("players = 3", "lose(everybody[0])", "", [1, 2]),
        ("players = 3", "stop()\nlose()", "def stop():\n    end_game()", [0, 2]),
        ("players = 2\ncooperative = True", "win()", "", [0, 1]),
        ("players = 2\ncooperative = True", "", "", []),
        ("players = 1", "lose()", "", []),
    ],
)
def test_who_wins(top, more, rest, winners):
    match = start(SCORES + more, top, rest)
    assert match.view(ONLOOKER).winners == winners == [seat for seat, share in enumerate(match.result().win) if share]


def test_a_teams_win_is_no_tie_and_its_margin_is_between_teams():
    found = core.simulate(design(page(SCORES, "players = 4\nteams = 2")), games=2).metrics
    assert [found[name].value for name in ("win_share_team_2", "tie_rate", "margin_mean")] == [1, 0, 1]


def test_measures_become_figures_and_charts_whatever_their_size():
    from core.analysis.studies import simulation_charts
    from core.analysis.summary import played
    from core.engine.running.runner import Run, Work

    body = 'measure("Big", -123456)\nfor n in range(4):\n    measure("Tick")\n    measure("Odd?", n == 1)\n' + SCORES
    summary = played(Run((design(page(body)),), 3), Work())
    assert [summary.estimate(name).value for name in ("big", "tick", "odd")] == [-123456, 4, 0.25]
    charts = {chart.title: chart.series[0].points for chart in simulation_charts(summary)}
    assert list(charts["Big"]) == [-123000] and charts["What do players score?"][-3].value == 0.5


def test_a_word_that_is_only_a_button_to_press_is_no_choice_to_measure():
    metrics = design(page('p = everybody[0]\np.choose("Roll")\np.choose("On", or_else="Stop")')).metrics
    assert [name for name in metrics if name.startswith("use_rate")] == ["use_rate_on", "use_rate_stop"]


def test_a_players_mark_is_told_in_a_sentence():
    told = log(start("p = everybody[0]\np.safe = True\np.choose(1)", "each.safe = counter(False)"))
    assert told == ["Ann is now marked “safe”."]


def test_a_bot_takes_options_and_falls_back_on_chance():
    rest = "@bot\ndef fixed(player, at=2):\n    return at"
    text = page("everybody[0].score = everybody[0].choose(1, 2, 3)", rest=rest)
    scores = [
        {Match(design(text, bot), seed).finish().result().score[0] for seed in range(20)}
        for bot in ("fixed", "fixed:at=3", "fixed:at=9")
    ]
    assert scores == [{2}, {3}, {1, 2, 3}]


def test_alone_the_bot_with_the_lowest_score_does_best_if_that_wins():
    from core.analysis.tournament import tournament
    from core.engine.running.runner import Work

    body, rest = "everybody[0].score = everybody[0].choose(1, 9)", "@bot\ndef low(player):\n    return 1"
    solo = design(page(body, "players = 1\nlowest_wins = True", rest))
    assert tournament(solo, ["low", "random"], 50, 0, Work()).dominant == "low"


def test_the_rulebook_is_the_docstrings_with_the_settings_filled_in():
    rules = template("pig", goal=50).rulebook
    assert [rule.title for rule in rules] == ["What you need", "The game", "Take turn"]
    assert rules[1].text == "Take turns. The first to reach 50 points wins."


def test_the_kit_has_every_card_and_keeps_text_as_text():
    top = '"""<i>T</i>"""\ntable.deck = pile(card("<b>Imp</b>", cost=2, copies=3, text="<u>Boo"))'
    html = kit(design(page("pass", top)))
    assert html.count("&lt;b&gt;Imp") >= 3 and "2<small>cost" in html
    assert "<u>Boo" not in html and "<i>T" not in html


@pytest.mark.parametrize("each", TEMPLATES, ids=lambda each: each.name)
def test_a_template_is_short_and_every_line_of_it_plays(each):
    found = trial(made := template(each.name), games=200, seconds=60)
    assert (found.faults, found.unreached) == ([], []) and len(each.text.splitlines()) <= 62
    assert (each.title, each.pitch) == (made.game.title, made.game.pitch)
