"""Stressor's ready-made designs."""

from core.engine.game import Preset

PRESETS = {
    "solo": Preset("One player, as the post's commenter tried it.", {"players": 1}),
}
