"""What the author said about Worrywart, each as an experiment."""

from core.analysis.charts import Chart, Source, bars
from core.analysis.estimates import in_full
from core.analysis.lab import Evidence, Experiment, Lab, all_of, exceeds, stays_under
from core.engine.contract.metrics import SHARE
from core.games.worrywart.studies.charts import spread_by_length

MODEL = "narrator (the story model, a what-if)"


def three_to_one(lab: Lab) -> Evidence:
    summary = lab.run(lab.design.seated("narrator"))
    ratio, turns = summary.estimate("villain_ratio"), summary.bins("protagonist_turns")
    return Evidence(
        f"The Villains get {in_full(ratio, 'turns')} to each of the Protagonist's. In 95% of sittings the Protagonist "
        f"gets {turns.quantile(0.025)} to {turns.quantile(0.975)} of the {lab.design.params.values['turns']}.",
        ratio,
        [spread_by_length(Source(summary))],
        "any, since the deck decides",
        all_of([exceeds(ratio, 2.9), stays_under(ratio, 3.1)]),
    )


def winning_is_hard(lab: Lab) -> Evidence:
    happy = lab.run(lab.design.seated("narrator")).estimate("happy_ending_rate")
    chart = Chart(
        "How often does it end happily?",
        "",
        "Happy endings",
        [bars("Happy", {"This design": happy})],
        guide=(0.5, "half"),
    )
    text = f"In the story model, {in_full(happy, SHARE)} of sittings end happily."
    return Evidence(text, happy, [chart], MODEL, stays_under(happy, 0.5))


def tying_is_the_way(lab: Lab) -> Evidence:
    design = lab.design.seated("narrator")
    summary = lab.run(design.changed({"merge_chance": 0}), design)
    gain = summary.difference("happy_ending_rate")
    rates = {label: summary.estimate("happy_ending_rate", arm) for arm, label in enumerate(("Never tying", "As set"))}
    return Evidence(
        f"In the story model, tying Worries changes happy endings by {in_full(gain, SHARE, True)}.",
        gain,
        [Chart("Does tying Worries help?", "", "Happy endings", [bars("Happy", rates)])],
        MODEL,
        exceeds(gain, 0),
    )


# fmt: off
CLAIMS = (
    Experiment("three_to_one", "The suits give the Villains three times the Protagonist's turns.",
               "Holds if the ratio, pooled over all sittings, is from 2.9 to 3.1.", three_to_one, "The author"),
    Experiment("winning_is_hard", "Winning is hard.",
               "Story model only: holds if under half of sittings end happily.", winning_is_hard, "The author"),
    Experiment("tying_is_the_way", "Tying Worries together is the way to win.",
               "Story model only: holds if a Protagonist who ties does better than one who never does, on the same "
               "cards.", tying_is_the_way, "The author"),
)
# fmt: on
