import pytest

from core.labels import with_labels

LABELS = {"players": "Players", "carry_over": "Cards carried over", "slopes": "Slopes", "turns": "Turns a night"}


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("carry_over (2) is too high.", "“Cards carried over” (2) is too high."),
        ("Lower players, carry_over or turns.", "Lower “Players”, “Cards carried over” or “Turns a night”."),
        ("slopes: 3-40 is off the trail.", "“Slopes”: 3-40 is off the trail."),
        ("Two players take turns.", "Two players take turns."),
        ("slopes must be none, not 'carry_over'.", "“Slopes” must be none, not 'carry_over'."),
        ("The limit is 5 (PLAYBENCH_MAX_GAMES).", "The limit is 5."),
    ],
)
def test_a_message_names_settings_by_their_labels(message, shown):
    assert with_labels(message, LABELS) == shown
