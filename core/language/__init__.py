"""A designer's own game: one page of rules, checked and compiled into a `Game`. Python never runs the page."""

from typing import Any


def __getattr__(name: str) -> Any:
    """`GAME`, for compiling ahead of time: every page runs on the same machine code, so any will do."""
    if name != "GAME":
        raise AttributeError(name)
    from core.language.game import game_from
    from core.language.templates import find_template

    return game_from(find_template("pig").text)
