"""What the check-up looks for in Worrywart: only pacing, which the deck decides. The story model is a guess."""

from collections.abc import Iterator

from core.analysis.checkup.checks import Check, Probe, Reading
from core.engine.contract.params import Changes
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.studies import charts

PROTAGONIST_WAIT, VILLAIN_WAIT, MONOLOGUE, LEFT_OUT = 7, 12, 6, 0.05
_LONGEST = "longest silence in a sitting is {} on average"


def _silences(probe: Probe) -> Iterator[Reading]:
    headline = "The Protagonist is kept waiting"
    yield from probe.read("longest_drought_mean", headline, f"their {_LONGEST}", PROTAGONIST_WAIT)
    yield from probe.read("villain_silence_mean", "Villains are kept waiting", f"a Villain's {_LONGEST}", VILLAIN_WAIT)


def _more_often(params: WorrywartParams, subject: str) -> Iterator[Changes]:
    if subject == "villain_silence_mean":
        yield from ({"villains": params.villains - fewer} for fewer in (1, 2))
        yield from ({"villain_cards": 13}, {"protagonist_cards": params.villain_cards}, {"mercy": 0})
    else:
        yield from ({"mercy": mercy} for mercy in (6, 4))
        yield from ({"protagonist_cards": cards} for cards in (13, 18, 26) if cards > params.protagonist_cards)


CHECKS = (
    Check(
        "long_silence",
        f"On average, the Protagonist's longest silence is over {PROTAGONIST_WAIT} turns, or a Villain's over "
        f"{VILLAIN_WAIT}.",
        7,
        _silences,
        _more_often,
        lambda probe: charts.silences(probe.source),
    ),
    Check(
        "left_out",
        f"The Protagonist never speaks in over {LEFT_OUT:.0%} of sittings.",
        9,
        lambda probe: probe.read(
            "silent_rate", "The Protagonist can be left out", "they never speak in {} of sittings", LEFT_OUT
        ),
        _more_often,
        lambda probe: charts.protagonist_turns(probe.source),
    ),
    Check(
        "long_run",
        f"On average, somebody speaks for over {MONOLOGUE} turns in a row.",
        8,
        lambda probe: probe.read(
            "longest_run_mean", "One voice takes over", "a sitting's longest run is {} on average", MONOLOGUE
        ),
        lambda params, subject: [{"protagonist_cards": params.villain_cards}, {"villains": params.villains + 1}],
        lambda probe: charts.runs(probe.source),
    ),
)
