"""What the solver cannot allow for."""

from core.games.stressor.rules.params import StressorParams


def beyond_the_solver(params: StressorParams) -> list[str]:
    """The rules that its tables leave out."""
    settings = {"the market": params.market > 0, "taking from the discards": params.take_discards != "no"}
    own = [f"“{entry.name}”" for entry in params.own_entries if entry.simulated]
    return [*own, *(words for words, applies in settings.items() if applies)]
