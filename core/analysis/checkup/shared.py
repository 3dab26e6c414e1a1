"""Checks that suit any game with a winner, or any game with house rules."""

from collections.abc import Callable, Iterable, Iterator
from itertools import permutations

from core.analysis.checkup.checks import Check, Probe, Reading, Remedies
from core.analysis.checkup.conduct import best_learner
from core.engine.clauses.house import HouseParams
from core.engine.clauses.reporting import own_entries, share_metric

SKILL_RATIO = 1.5  # of one player's wins to each rival's
MOST_TIES, RARELY, NEVER = 0.2, 0.05, 0.01


def _seats(probe: Probe) -> Iterator[Reading]:
    source, seats = probe.source, probe.design.params.seats
    examples = {seat: source.example(f"win_share_seat_{seat}") for seat in range(1, seats + 1)}
    for seat, other in permutations(examples, 2):
        yield Reading(
            f"{seat} over {other}",
            f"Seat {seat} has an edge",
            f"its share of wins is {{}} above seat {other}'s",
            source.summary.combine([(1, 0, f"win_share_seat_{seat}"), (-1, 0, f"win_share_seat_{other}")]),
            0.5 / seats,
            signed=True,
            example=examples[seat],
        )


def seat_advantage(remedies: Remedies) -> Check:
    threshold = "One seat wins more often than another by half of a fair share: 12.5 percentage points, among four."
    return Check("seat_advantage", threshold, 7, _seats, remedies, lambda probe: probe.source.wins_by_seat())


def ties(remedies: Remedies) -> Check:
    return Check(
        "ties",
        f"Over {MOST_TIES:.0%} of games end in a shared win.",
        5,
        lambda probe: probe.read("tie_rate", "Too many ties", "{} of games end in a shared win", MOST_TIES),
        remedies,
    )


def _luck(probe: Probe) -> Iterator[Reading]:
    if (seats := probe.design.params.seats) > 1:
        conduct = best_learner(probe).watched()
        detail = f"a player who knows the game wins only {{}} of games against newcomers, where {1 / seats:.0%} is even"
        example, bar = conduct.example(conduct.games.win), SKILL_RATIO / (SKILL_RATIO + seats - 1)
        yield Reading("skill", "It is mostly luck", detail, conduct.wins, bar, over=False, example=example)


def mostly_luck(remedies: Remedies) -> Check:
    threshold = f"A player who knows the game wins less than {SKILL_RATIO:g} times as often as each newcomer."
    return Check("mostly_luck", threshold, 7, _luck, remedies, alone=True)


def idle_option(options: Callable[[Probe], Iterable[Reading]], remedies: Remedies) -> Check:
    threshold = f"Players who know the game use an option less than {RARELY:.0%} of the time."
    return Check("idle_option", threshold, 4, options, remedies, needs="learners")


def _fires_at_another_count(probe: Probe, metric: str) -> bool:
    """A design that states no counts may hold a rule for two players while it is set to four."""
    design = probe.design.without_learners()
    others = [] if design.box.players else [design.with_seats(count) for count in design.playable_counts()]
    return any((probe.play(each).estimate(metric).value or 0) >= NEVER for each in others if each != design)


def _house_rules(probe: Probe) -> Iterator[Reading]:
    """Only learners choose to use a rule, so only they can show that it is idle."""
    params = probe.design.params
    for entry in own_entries(params):
        assert isinstance(params, HouseParams)
        triggers = [params.vocabulary().trigger[clause.when] for clause in entry.rows.values() if clause.when]
        if any(trigger.chosen for trigger in triggers) and not probe.design.learns:
            continue
        metric, headline = share_metric(entry).name, f"“{entry.name}” hardly ever fires"
        for reading in probe.read(metric, headline, "it does so in {} of games", NEVER, False):
            if reading.excess <= 0 or not _fires_at_another_count(probe, metric):
                yield reading


IDLE_RULE = Check(
    "idle_option",
    f"A house rule fires in under {NEVER:.0%} of games, whoever plays, and however many.",
    8,
    _house_rules,
    needs="every",
)
