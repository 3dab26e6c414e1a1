"""Stressor's own question about luck and skill."""

from typing import cast

from core.analysis.charts import ORANGE, Chart, bars
from core.analysis.coach import best_bot
from core.analysis.estimates import in_full, of_sample
from core.analysis.lab import Evidence, Experiment, Lab, does_not_apply
from core.engine.contract.metrics import SHARE
from core.engine.playing.match import Match
from core.games.stressor.bots.foresight import LOST, UNDECIDED, fate_of_night
from core.games.stressor.bots.limits import beyond_the_solver
from core.games.stressor.rules.params import StressorParams
from core.words import listed


def hopeless_nights(lab: Lab) -> Evidence:
    if left_out := beyond_the_solver(cast(StressorParams, lab.design.params)):
        return does_not_apply(f"The search through every line of play does not cover {listed(left_out, 'or')}.")
    night = lab.design.changed({"players": 1, "nights": 1}).seated("eager")
    fates = [fate_of_night(Match(night, lab.seed, index)) for index in lab.each(lab.sample(8))]
    hopeless, best = of_sample([fate == LOST for fate in fates], SHARE), best_bot(night)
    lost = {bot: lab.run(night.seated(bot)).estimate("sleepless_rate") for bot in ("eager", best)}
    tangled = fates.count(UNDECIDED)
    undecided = f" {tangled:,} were too tangled to settle, and count as savable." if tangled else ""
    return Evidence(
        f"No play could have saved {in_full(hopeless, SHARE)} of solo nights, even knowing the deck.{undecided}",
        hopeless,
        [
            Chart(
                "How many nights are lost?",
                "",
                "Sleepless nights",
                [bars("Lost", lost | {"knowing the deck": hopeless}, ORANGE)],
            )
        ],
        f"eager, {best}, and a player who sees the deck",
    )


QUESTIONS = (
    Experiment(
        "hopeless_nights",
        "How many nights could nothing have saved?",
        "A solo first night is searched through every useful line of play, with the deck's order known.",
        hopeless_nights,
    ),
)
