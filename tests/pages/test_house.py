"""Writing a rule from the page's menus, without a browser."""

import core
from core.formats.kit import kit
from tests.pages.test_pages import at, bench, click, run


def choose(app, kind, label, value):
    next(each for each in app.get(kind) if each.label == label).set_value(value)
    return run(app)


def rules(app):
    return [rule.text for rule in bench(app, "stressor").design.rulebook if rule.mark == "designer"]


def test_a_sentence_is_made_from_menus_and_each_choice_can_be_undone():
    app = click(at("stressor", "rules"), "Write a rule")
    choose(app, "selectbox", "When", "waits")
    choose(app, "selectbox", "Then", "give_points")
    choose(app, "number_input", "How many points", 2)
    choose(click(app, "Add a condition"), "selectbox", "If", "leading")
    sentence = (
        "When a player waits, if they are in the lead, they give 2 points to the next player still awake to the left."
    )
    assert rules(app) == [sentence]
    assert sentence in kit(bench(app, "stressor").design)
    choose(click(app, "Add a condition"), "selectbox", "And if", "trailing")
    assert "It can never be true that they are in the lead and they are in last place" in app.error[0].value
    assert rules(click(app, "Undo change")) == [sentence]


def test_an_idea_is_added_counted_and_shown_in_a_game():
    app = click(at("stressor", "rules"), "Browse ideas")
    app.button(key="idea-first-asleep").click()
    assert bench(run(app), "stressor").design.params == core.design("stressor", ideas="first-asleep").params
    assert any(each.value.startswith("It fires in") for each in app.caption)
    play = bench(click(app, "Show me a game"), "stressor").play
    assert "Fired" in [type(event).__name__ for event in play.record.match().events[play.position + 1]]


def test_a_rule_that_never_fires_gets_a_warning():
    rule = {"name": "Rich", "when": "waits", "effect": "draw", "conditions": [{"fact": "points", "value": 150}]}
    assert "It never fired" in at("stressor", "rules", changes={"clauses": [rule]}).warning[0].value
