"""What the author said about Worrywart, each as an experiment."""

from core.analysis.charts import Chart, Source, bars
from core.analysis.estimates import in_full, number
from core.analysis.lab import Evidence, Experiment, Lab, all_of, does_not_apply, exceeds, stays_under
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
    design = lab.design.seated("narrator")
    guesses = {"Settles rarely": {"settle_chance": 0.1}, "As set": {}, "Settles readily": {"settle_chance": 0.9}}
    summary = lab.run(*map(design.changed, guesses.values()))
    rarely, happy, readily = rates = [summary.estimate("happy_ending_rate", arm) for arm in range(len(guesses))]
    series = bars("Happy", dict(zip(guesses, rates, strict=True)))
    return Evidence(
        f"Only people can say. Under the story model's guesses, {in_full(happy, SHARE)} of sittings end happily. That "
        f"is {number(rarely.value, SHARE)} if the Protagonist settles a Worry one turn in ten, and "
        f"{number(readily.value, SHARE)} at nine in ten.",
        happy,
        [Chart("How often does it end happily?", "", "Happy endings", [series])],
        MODEL,
        untested="What-if",
    )


def tying_is_the_way(lab: Lab) -> Evidence:
    if lab.design.params.values["villains"] == 1:
        return does_not_apply("With one Worry there is nothing to tie.")
    if not lab.design.params.values["merge_chance"]:
        return does_not_apply("The chance to tie two Worries is 0, so there is no tying to judge.")
    design = lab.design.seated("narrator")
    summary = lab.run(design.changed({"merge_chance": 0}), design)
    gain = summary.difference("happy_ending_rate")
    rates = {label: summary.estimate("happy_ending_rate", arm) for arm, label in enumerate(("Never tying", "As set"))}
    return Evidence(
        f"Only people can say. Under the story model's guesses, tying Worries changes happy endings by "
        f"{in_full(gain, SHARE, True)}.",
        gain,
        [Chart("Does tying Worries help?", "", "Happy endings", [bars("Happy", rates)])],
        MODEL,
        untested="What-if",
    )


# fmt: off
CLAIMS = (
    Experiment("three_to_one", "The suits give the Villains three times the Protagonist's turns.",
               "Holds if the ratio, pooled over all sittings, is from 2.9 to 3.1.", three_to_one, "The author"),
    Experiment("winning_is_hard", "Winning is hard.",
               "The story model is a guess about people, so it gives a figure and no verdict.",
               winning_is_hard, "The author"),
    Experiment("tying_is_the_way", "Tying Worries together is the way to win.",
               "The story model compares a Protagonist who ties with one who never does, on the same cards. It is a "
               "guess about people, so it gives no verdict.", tying_is_the_way, "The author"),
)
# fmt: on
