"""Ideas for Worrywart."""

from typing import Any

from core.engine.clauses.ideas import Idea
from core.games.worrywart.rules.params import Prompt, WorrywartParams

_PROMPTS = (
    Prompt(rank="ace", text="Something small is heard in the house."),
    Prompt(rank="jack", text="Bring in a person whom nobody has mentioned."),
    Prompt(rank="queen", text="Remember something from long ago."),
    Prompt(rank="king", text="Imagine tomorrow morning."),
)


def _with_prompts(params: WorrywartParams) -> dict[str, Any]:
    """The designer's own stay."""
    taken = {prompt.occasion for prompt in params.prompts}
    return {"prompts": (*params.prompts, *(prompt for prompt in _PROMPTS if prompt.occasion not in taken))}


IDEAS = (
    Idea("prompts", "Prompts on the high cards", "Aces and face cards give a stuck narrator a start.", _with_prompts),
    Idea(
        "last-card",
        "A card ends the story",
        "From turn 12 any King gives the last line, so nobody has to ask to stop.",
        {"ending_rank": "king", "ending_suit": "any", "ending_from": 12},
    ),
)
