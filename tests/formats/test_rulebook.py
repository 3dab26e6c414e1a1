"""The rulebook says what is played, once, in the place where a player would look."""

import re

import pytest

import core
from core.engine.clauses import drafting
from core.engine.clauses.clause import Clause, Condition
from core.engine.clauses.english import capital, sentence
from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.formats.booklet import printed_rulebook
from core.formats.example import worked_example
from core.formats.rulebook import for_every_count, reworded, rulebook_of, sentences_of
from core.registry import NAMES, find_game

# For each idea: the paragraph that it changes, what that now says, and what the book must no longer say.
IDEAS = {
    "pass-a-worry": ("choose", "Pass a worry: When a player waits", ""),
    "market": ("draw", "you may take a card from the market", ""),
    "take-discards": ("draw", "you may take any card from the discards", ""),
    "first-asleep": ("asleep", "they gain 2 points", ""),
    "steeper-points": ("asleep", "7 points at 10 pm, 4 at midnight", "4 points at 10 pm"),
    "failure-penalty": ("awake", "they lose 1 point", ""),
    "face-card-powers": ("play", "Normally, a worry adds its value", "A worry adds its value"),
    "thinner-deck": ("cards", "Take out the Jacks and the Queens", "52"),
    "snake-draft": ("geologists", "and then back again", "Clockwise from the first player, take one"),
    "rotating-first-player": ("rounds", "one player further on", "Take turns clockwise from the first"),
    "last-place-first": ("rounds", "from fewest to most", "Take turns clockwise from the first"),
    "late-seat-ap": ("action-points", "Normally, you get 4 AP each turn (but see “Head start”)", "You get 4 AP"),
    "weaker-lava-suit": ("card-lava_suit", "you drop 2 stones", ""),
    "new-equipment-card": ("card-dynamite", "as a special action", ""),
    "dearer-hinder": ("hinder", "It costs you 2 AP", "It costs you 1 AP"),
    "cheaper-slopes": ("climb", "A step onto a slope costs 1 AP", "slope costs 2 AP"),
    "lava-by-die": ("lava", "1 to 6 squares (roll a die)", "one square for each point"),
    "first-out-bonus": ("escape", "they gain 3 points", r"score your stones\."),
    "dead-keep-half": ("scoring", "you keep 50% of your points", "score nothing|nobody escapes|who escaped|survivor"),
    "set-bonus": ("escape", "they gain 3 points", r"score your stones\."),
    "fixed-tiles": ("mountain", "a mine marked 4 on square 6", "on every square"),
    "tremors": ("total", "(but see “The third tremor”)", "The volcano erupts the moment"),
    "podium": ("escape", "they gain 5 points", r"score your stones\."),
    "prompts": ("prompts", "Imagine tomorrow morning", ""),
    "last-card": ("end", "any King is flipped on turn 12 or later", ""),
}


def paragraphs(design):
    book = rulebook_of(design)
    steps = {f"step {place}": step.text for place, step in enumerate(book.steps)}
    return {each.usual.id: each.text for each in (book.goal, *book.passages)} | steps | {"parts": str(book.components)}


def whole(design):
    return " ".join(paragraphs(design).values())


@pytest.mark.parametrize(("name", "idea"), [(name, each.id) for name in NAMES for each in find_game(name).ideas])
def test_every_idea_rewrites_its_paragraph_and_leaves_nothing_that_disagrees(name, idea):
    written, (where, says, gone) = core.design(name), IDEAS[idea]
    design = written.with_idea(idea)
    assert says in paragraphs(design)[where]
    assert says not in whole(written)
    if gone:
        assert re.search(gone, whole(written))
        assert not re.search(gone, whole(design))


def with_rules(name, *clauses, **settings):
    return core.design(name, {"clauses": [each.as_json for each in clauses], **settings})


@pytest.mark.parametrize("name", ["stressor", "vesuvio"])
def test_every_number_and_moment_has_a_paragraph(name):
    written = core.design(name)
    words, tried = written.params.vocabulary(), 0
    rules = [Clause(name="Mine", number=key, change=each.changes[-1], amount=2) for key, each in words.number.items()]
    for key, each in words.trigger.items():
        effect = next(iter(words.useful_effects(each).values()))
        rules.append(Clause(name="Mine", when=key, effect=effect.key, whom=words.useful_whom(each, effect)[0]))
    for rule in rules:
        rule = drafting.revised(rule, words, conditions=(Condition(fact="players", value=4),))
        rule = rule if rule.conditions else rule.model_copy(update={"die": True})
        design = with_rules(name, rule)
        if not design.params.why_idle(design.params.entries[0]):
            tried += 1
            assert "rule-mine" not in paragraphs(design), rule
            assert whole(design).count(f"Mine: {sentence(rule, words)}") == 1, rule
    assert tried > 0.9 * len(rules)


def test_a_rule_that_always_changes_a_number_is_just_that_number():
    rules = [
        Clause(name="Heavy", number="step_cost", change="more"),
        Clause(name="Ice", number="slope_cost", change="times", amount=2),
    ]
    climb = paragraphs(with_rules("vesuvio", *rules))["climb"]
    assert re.findall(r"costs (\d+) AP", climb) == ["2", "5", "4"]
    assert "Heavy" not in climb
    assert "Normally" not in climb


def test_a_number_with_no_fixed_value_gets_its_rule_on_top():
    focus = paragraphs(with_rules("stressor", Clause(name="Calm", number="limit", change="more", amount=2)))["focus"]
    assert "Your limit is twice its value. Calm: On top of that, the limit is 2 more." in focus


def test_a_rule_in_the_designers_own_words_has_a_paragraph_of_its_own():
    design = with_rules("worrywart", Clause(name="whispers", text="Everybody whispers."))
    assert rulebook_of(design).passages[-1].usual[1:] == ("More rules", capital("whispers"), "Everybody whispers.")


def test_the_book_serves_every_number_of_players_on_the_box():
    varied = {"by_players": [{"setting": "eruption_threshold", "players": [2, 3], "values": [14, 20]}]}
    design = core.design("vesuvio", varied).boxed(players="2-4")
    assert "passes 14 (2 players) or 20 (3 or 4 players)." in paragraphs(design)["total"]
    assert whole(design) == whole(design.with_seats(2))
    assert for_every_count({1: "Go. Rest.", 2: "Go. Cheer."}) == "Go. With 1 player: Rest. With 2 players: Cheer."


def test_a_rule_that_needs_more_players_does_not_have_its_paragraph_told_twice():
    escape = paragraphs(core.design("vesuvio", ideas=["podium"]).boxed(players="2-4"))["escape"]
    assert (escape.count("has escaped"), escape.count("With ")) == (1, 1)
    assert "With 3 or 4 players: Third prize:" in escape
    assert for_every_count({1: "Go. End.", 2: "Go. Cheer. Pay. End."}) == (
        "Go. With 2 players: Cheer. With 2 players: Pay. End."
    )


def test_the_designers_words_are_kept_and_flagged_when_their_rule_changes():
    design = reworded(core.design("vesuvio"), "total", "Past 20, <b>boom</b>!")
    assert (paragraphs(design)["total"], rulebook_of(design).outdated) == ("Past 20, <b>boom</b>!", [])
    assert rulebook_of(design.changed({"action_points": 5})).outdated == []

    later = design.changed({"eruption_threshold": 30})
    assert [each.usual.id for each in rulebook_of(later).outdated] == ["total"]
    assert re.search(r"&lt;b&gt;boom.*This rule has changed.*passes 30", printed_rulebook(later))
    assert rulebook_of(reworded(later, "total", "Past 20, <b>boom</b>!")).outdated == []
    assert reworded(later, "total", "") == core.design("vesuvio", {"eruption_threshold": 30})


def test_words_for_a_rule_that_is_switched_off_wait_for_it():
    design = reworded(core.design("vesuvio"), "cheer", "Shout!")
    assert [each.text for each in rulebook_of(design.changed({"cheer": False})).unused] == ["Shout!"]
    assert "Shout!" not in whole(design.changed({"cheer": False}))


@pytest.mark.parametrize("name", NAMES)
def test_it_is_for_players_in_the_usual_order_with_the_authors_credit(name):
    game = find_game(name)
    page = printed_rulebook(Design.of(game).boxed(name="Night <Owl>", author="Kim"))
    chapters = re.findall("<h2>(.*?)<", page)
    usual = ["The goal", "Components", "Setting up", "A turn", "The end", "An example"]
    assert [each for each in chapters if each in usual] == usual
    assert "<h1>Night &lt;Owl&gt;</h1>" in page
    assert f"{game.title} is by {game.credit}" in page
    assert not re.search(r"the post|inferred|house rule|written", page, re.IGNORECASE)
    assert len(sentences_of(rulebook_of(Design.of(game)).goal.text)) == 2


def test_the_example_shows_one_of_the_designers_rules_at_the_position_that_is_pictured():
    example = worked_example(core.design("stressor").with_idea("pass-a-worry"))
    assert any("Pass a worry:" in each for each in example.told)
    match = example.position
    last = match.lines(len(match.moves), Voice(example.names))
    assert example.told[example.pictured - 1] == " ".join(line.text for line in last)
