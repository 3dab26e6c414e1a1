"""Other plausible boards. The post gives the slopes' lengths, and where they run is Playbench's guess (V2)."""

from core.games.vesuvio.rules.params import VesuvioParams

_SLOPES = {
    "slopes that cut one bend and two": "6-15:2,10-29:4",
    "a slope into each higher tier": "8-17:2,18-31:4",
    "the long slope at the foot": "2-23:4,20-29:2",
}


def other_boards(params: VesuvioParams) -> dict[str, dict[str, str]]:
    """None once the designer has laid out a board of their own."""
    usual = VesuvioParams()
    if (params.tier_lengths, params.slopes) != (usual.tier_lengths, usual.slopes):
        return {}
    return {f"a board with {words}": {"slopes": slopes} for words, slopes in _SLOPES.items()}
