"""Who plays a design, and for how many it is meant, as links, files and the browser's storage hold them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from core.engine.contract.box import Box
from core.engine.contract.design import Design
from core.formats.record import bots_in_full


def _looks_unasked(design: Design) -> bool:
    """Up to 0.2.0 the app stored the usual bot in every seat, though nobody had chosen it."""
    usual = design.game.believable_bot
    return set(design.bots) == {usual} and (bool(design.choices[0].bot.mix) or usual == design.default_bot)


def stored_players(design: Design) -> dict[str, Any]:
    """`bots` is empty for the default, and has one name if all seats are alike."""
    stored: dict[str, Any] = {"bots": []}
    if design.chosen:
        stored["bots"] = bots_in_full(design)[: 1 if len(set(design.bots)) == 1 else None]
        stored |= {"keep_bots": True} if _looks_unasked(design) else {}
    return stored | ({"box": design.box.as_json} if design.box.as_json else {})


def with_stored_players(design: Design, bots: str | Iterable[str], keep_bots: bool, box: Any) -> Design:
    """`mixed` in every seat means the default, unless it is to be kept."""
    seated = design.seated(bots)
    return replace(design if _looks_unasked(seated) and not keep_bots else seated, box=Box.checked(box))
