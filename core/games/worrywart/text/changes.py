"""A change of setting in words, where its label and value would not tell a player what it means."""

from core.games.worrywart.rules.params import WorrywartParams
from core.words import counted


def say_change(params: WorrywartParams, earlier: WorrywartParams, name: str) -> str:
    match name:
        case "mercy":
            return f"The Protagonist waits at most {counted(params.mercy, 'turn')}" if params.mercy else "No mercy"
        case "ending_rank":
            return f"Any {params.ending.occasion} ends the story" if params.ending else "No card ends the story"
        case "ending_suit":
            narrators = {"hearts": "the Protagonist", "a_villain": "a Villain", "any": "anybody"}
            return f"The last line goes to {narrators[params.ending_suit]}"
        case "ending_from":
            return f"No card ends it before turn {params.ending_from}"
    return ""
