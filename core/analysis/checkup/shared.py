"""Checks that suit any game with a winner, or any game with house rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import permutations

from core.analysis.charts import Source
from core.analysis.checkup.checks import Check, Probe, Reading, Remedies
from core.analysis.skill import challenges, edge_terms, strong_bot
from core.engine.clauses.reporting import own_entries, share_metric

SKILL_RATIO, DOMINANT_RATIO = 1.5, 2.0  # of one player's wins to each rival's
MOST_TIES, RARELY, NEVER = 0.2, 0.05, 0.01


def _seats(probe: Probe) -> Iterator[Reading]:
    source, seats = probe.source, probe.design.params.seats
    examples = {seat: source.example(f"win_share_seat_{seat}") for seat in range(1, seats + 1)}
    for seat, other in permutations(examples, 2):
        yield Reading(
            f"{seat} over {other}",
            f"Seat {seat} has an edge",
            f"Seat {seat}'s share of wins is {{}} above seat {other}'s",
            source.summary.combine([(1, 0, f"win_share_seat_{seat}"), (-1, 0, f"win_share_seat_{other}")]),
            0.5 / seats,
            signed=True,
            example=examples[seat],
        )


def seat_advantage(remedies: Remedies) -> Check:
    threshold = "One seat's share of wins is above another's by half of a fair share: 12.5 points, with four players."
    return Check("seat_advantage", threshold, 7, _seats, remedies, lambda probe: probe.source.wins_by_seat())


def ties(remedies: Remedies) -> Check:
    return Check(
        "ties",
        f"Over {MOST_TIES:.0%} of games end in a shared win.",
        5,
        lambda probe: probe.read("tie_rate", "Too many ties", "{} of games end in a shared win", MOST_TIES),
        remedies,
    )


def _edge(probe: Probe, bot: str, headline: str, who: str, ratio: float, over: bool) -> Iterator[Reading]:
    """A challenger's edge, beside the edge of one who wins `ratio` times as often as each rival."""
    if (seats := probe.design.params.seats) > 1:
        summary = probe.play(*challenges(probe.design, bot))
        yield Reading(
            who,
            headline,
            f"The share of wins of {who} is {'' if over else 'only '}{{}} above each rival's",
            summary.combine(edge_terms(probe.design)),
            (ratio - 1) / (ratio + seats - 1),
            over,
            signed=True,
            example=Source(summary).example("win_share_seat_1", over),
        )


def mostly_luck(remedies: Remedies) -> Check:
    def read(probe: Probe) -> Iterator[Reading]:
        return _edge(probe, strong_bot(probe.design), "It is mostly luck", "a strong player", SKILL_RATIO, False)

    threshold = f"A strong player wins less than {SKILL_RATIO:g} times as often as each rival: 60% of games, for two."
    return Check("mostly_luck", threshold, 7, read, remedies, tables="challenged")


def dominant_strategy(plans: Mapping[str, str], remedies: Remedies) -> Check:
    """`plans` has, for some cheap bots, what each does: "Digging on after the eruption"."""

    def read(probe: Probe) -> Iterator[Reading]:
        for bot, plan in plans.items():
            if set(probe.design.bots) != {bot}:
                yield from _edge(probe, bot, f"{plan} pays too well", f"one {bot}", DOMINANT_RATIO, True)

    threshold = f"One simple plan wins over {DOMINANT_RATIO:g} times as often as each rival at a table of others."
    return Check("dominant_strategy", threshold, 5, read, remedies, tables="cheap")


def idle_option(options: Callable[[Probe], Iterable[Reading]], remedies: Remedies) -> Check:
    threshold = f"Strong players use an option less than {RARELY:.0%} of the time."
    return Check("idle_option", threshold, 4, options, remedies, needs="strong")


def _house_rules(probe: Probe) -> Iterator[Reading]:
    for entry in own_entries(probe.design.params):
        headline = f"“{entry.name}” hardly ever fires"
        yield from probe.read(share_metric(entry).name, headline, "It fires in {} of games", NEVER, False)


IDLE_RULE = Check(
    "idle_option",
    f"A house rule fires in under {NEVER:.0%} of games, whoever plays.",
    8,
    _house_rules,
    needs="every",
)
