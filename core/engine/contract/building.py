"""From a design's settings to the record that its compiled rules read."""

from collections.abc import Collection

from core.engine.contract.params import Params
from core.engine.contract.state import Rules


def copy_settings(rules: Rules, params: Params, by_hand: Collection[str] = ()) -> None:
    """Copy each setting to the field of its name, except those that the caller turns into numbers `by_hand`."""
    for name in params.settings().keys() - set(by_hand):
        if not hasattr(rules, name):
            raise TypeError(f"No rule reads the setting {name}. Give the rules a field for it, or name it in by_hand.")
        setattr(rules, name, params.values[name])
