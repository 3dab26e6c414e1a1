"""Writing a rule from the page's menus, without a browser."""

import pytest

import core
from core.formats.kit import kit
from tests.pages.test_pages import at, bench, click, opened, run


def choose(app, kind, label, value):
    next(each for each in app.get(kind) if each.label == label).set_value(value)
    return run(app)


def settled(app):
    """Once the learners have counted the firings."""
    assert bench(app, "stressor").tasks["firings"].wait(120)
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
    assert any(each.value.startswith("A first look, while learners practise. It fires") for each in app.caption)
    assert any(each.value.startswith("It fires in") for each in settled(app).caption)
    play = bench(click(app, "Show me a game"), "stressor").playing.play
    assert "Fired" in [type(event).__name__ for event in play.record.match().events[play.position + 1]]


def test_a_setting_that_is_open_as_an_idea_leaves_the_sidebar():
    def places(app):
        for number in range(12):
            app.session_state[f"group-vesuvio-{number}"] = True
        return [each.key.split(":")[1] for each in run(app).slider if ":slope_cost" in each.key]

    app = at("vesuvio", "rules", changes={"slope_cost": 1})
    assert places(app) == ["side"]
    assert places(click(app, "Edit")) == ["idea"]


def test_a_rule_that_never_fires_gets_a_warning():
    rule = {"name": "Rich", "when": "waits", "effect": "draw", "conditions": [{"fact": "points", "value": 150}]}
    app = at("stressor", "rules", changes={"clauses": [rule]}, bots="mixed")
    assert "It never fired" in app.warning[0].value


def press(app, card, label):
    next(each for each in app.button if each.label == label and f":{card}:" in each.key).click()
    return run(app)


def deck(app):
    params = bench(app, "vesuvio").design.params
    return {card.name: params.describe(card) for card in params.cards}


@pytest.mark.slow
def test_the_deck_is_edited_with_each_cards_worth_in_view():
    app = at("vesuvio", "components", "equipment")
    written = deck(app)
    assert sum("Its holder wins" in each.proto.body for each in app.get("html")) == 8
    press(press(app, "lava_suit", "Weaken"), "lava_suit", "Weaken")
    assert deck(app)["lava suit"] == f"{written['lava suit']} Your final score is 2 points less."
    press(press(app, "lava_suit", "Strengthen"), "lava_suit", "Strengthen")
    assert deck(app) == written
    choose(press(press(app, "rope", "Remove"), "sieve", "Copy"), "text_input", "Name", "net")
    assert deck(click(app, "Invent a card")).keys() ^ written.keys() == {"rope", "net", "new card"}
    assert deck(app)["net"] == written["sieve"]
    assert {"lamp", "new card"} < deck(click(choose(app, "text_input", "Name", "lamp"), "Invent a card")).keys()
    assert deck(click(app, "Back to the written deck")) == written


def with_the_form_open(app):
    app.session_state["vesuvio:position"] = True
    return app


def test_a_position_is_staged_for_one_game_or_refused_with_the_cause():
    app = run(with_the_form_open(opened("vesuvio", tab="play")))
    next(each for each in app.number_input if each.label == "The total").set_value(25)
    assert "has escaped by being in base camp" in click(with_the_form_open(app), "Play from here").error[0].value
    app.selectbox(key="stage:0:at").set_value("20")
    app.multiselect(key="stage:0:gear").set_value(["lava suit"])
    after = bench(click(with_the_form_open(app), "Play from here"), "vesuvio")
    view = after.playing.play.match.view()
    assert (view.total, view.geologists[0].square, list(view.geologists[0].gear)) == (25, 20, [6])
    assert not (after.design.params.staged or after.from_link)


def test_a_second_rule_or_card_can_be_added_after_the_first_was_renamed():
    app = click(choose(click(at("stressor", "rules"), "Write a rule"), "text_input", "Name", "Mine"), "Write another")
    click(app, "Write another")  # a double tap adds one
    assert [each.name for each in bench(app, "stressor").design.params.clauses] == ["Mine", "My rule"]


def test_opening_a_rule_changes_nothing_and_an_idle_one_says_why():
    conditions = [{"fact": "rank", "among": ["a King"]}, {"fact": "awake", "test": "is_not"}]
    power = {"name": "Power", "when": "plays", "effect": "wake", "conditions": conditions}
    app = at("stressor", "rules", changes={"clauses": [power]}, bots=["eager"])
    design = bench(app, "stressor").design
    assert bench(run(click(app, "Edit")), "stressor").design == design
    assert "It does nothing: that player is awake already." in [each.value.replace("\\", "") for each in app.warning]


def test_a_counter_is_added_used_renamed_and_kept_while_it_is_used():
    app = click(click(at("stressor", "rules", bots=["eager"]), "Add a counter"), "Write a rule")
    choose(app, "selectbox", "Then", "counter_up_tally")
    next(each for each in app.button if each.label == "Edit").click()
    choose(run(app), "text_input", "Name of the counter", "Snore")
    assert rules(app)[-1] == "When a player falls asleep, the Snore counter goes up by 1."
    assert "is used by" in press(app, "Snore", "Remove").error[0].value


def test_a_setting_is_varied_by_the_number_of_players():
    app = click(at("stressor", "rules", bots=["eager"]), "Vary a setting")
    choose(choose(app, "selectbox", "Which setting", "nights"), "number_input", "2 players", 3)
    assert rules(app)[0].startswith("Nights: 3, 7, 7, 7 and 7 for 2, 3, 4, 5 and 6 players.")
