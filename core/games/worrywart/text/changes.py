"""A change of setting in words, where its label and value would not tell a player what it means."""

from core.games.worrywart.rules.params import WorrywartParams
from core.words import counted


def say_change(params: WorrywartParams, earlier: WorrywartParams, name: str) -> str:
    if name != "mercy":
        return ""
    return f"The Protagonist waits at most {counted(params.mercy, 'turn')}" if params.mercy else "No mercy"
