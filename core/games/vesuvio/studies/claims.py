"""What the author, a commenter and Playbench said about Vesuvio, each as an experiment."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import cast

from core.analysis.charts import GREEN, ORANGE, RED, Chart, Series, Source, bars
from core.analysis.estimates import Estimate, in_full
from core.analysis.lab import Evidence, Experiment, Lab, all_of, does_not_apply, exceeds, stays_under
from core.analysis.summary import Summary
from core.analysis.tournament import Standings
from core.engine.contract.metrics import SHARE
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.skill import FAIR_GAP, equipment_worth
from core.games.vesuvio.studies.verdicts import SEARCH, among, by_consensus, on_any_board
from core.words import listed

AUTHOR, COMMENTER, OURS = "The author", "A commenter", "Playbench"
LOW, MIDDLE, HIGH = CLIMBERS = ("climber:tier=1", "climber:tier=2", "climber")
CLIMBING = "a climber for each tier, and a prospector"
SEARCHERS = "search in every seat"
SELDOM = 0.25  # a square is ignored if somebody stands on it in a smaller share of games


def _climbing(lab: Lab) -> Standings:
    return lab.contest(lab.design, *CLIMBERS, "prospector")


def _searchers(lab: Lab) -> Summary:
    return lab.run(lab.design.seated(SEARCH))


def _tier_bars(label: str, figures: Mapping[str, Estimate]) -> Series:
    return replace(bars(label, figures), tone=[GREEN, ORANGE, RED])


def _by_tier(standings: Standings, metric: str, title: str, y_label: str, unit: str = SHARE) -> Chart:
    figures = {tier.title(): standings.figure(bot, metric) for tier, bot in zip(TIERS, CLIMBERS, strict=True)}
    return Chart(title, "The tier aimed for", y_label, [_tier_bars(y_label, figures)], unit)


def _stones(summary: Summary) -> Chart:
    series = Source(summary).metrics("Stones", {tier.title(): f"stones_{tier}" for tier in TIERS}, [GREEN, ORANGE, RED])
    return Chart("Where do search bots dig?", "Tier", "Share of stones kept", [series])


def best_from_top(lab: Lab) -> Evidence:
    table, free = _climbing(lab), _searchers(lab)
    leads = [table.lead(HIGH, other, "score_mean") for other in (LOW, MIDDLE)]
    least = min(leads, key=lambda lead: lead.value or 0)
    return Evidence(
        f"Aiming for red, and not the better of the other tiers, changes the score by "
        f"{in_full(least, 'points', True)}. Players who are free to choose take "
        f"{in_full(free.estimate('stones_red'), SHARE)} of their stones from red.",
        least,
        [_by_tier(table, "score_mean", "Which tier scores best?", "Average score", "points")],
        f"{CLIMBING}; and {SEARCHERS}",
        all_of(exceeds(lead, 0) for lead in leads),
    )


def _at_each_table(figures: Mapping[str, Estimate], signed: bool = False) -> str:
    return listed(f"{in_full(figure, SHARE, signed)} among {players}" for players, figure in figures.items())


def _table_chart(title: str, y_label: str, figures: Mapping[str, Estimate], guide: tuple[float, str]) -> Chart:
    series = bars(y_label, {players.capitalize(): figure for players, figure in figures.items()})
    return Chart(title, "Who plays", y_label, [series], guide=guide)


def higher_is_riskier(lab: Lab) -> Evidence:
    summary = lab.run(*(lab.design.seated(bot) for bot in CLIMBERS))
    chances, rounds = (
        {tier.title(): summary.estimate(metric, arm) for arm, tier in enumerate(TIERS)}
        for metric in ("eruption_chance", "eruption_round_mean")
    )
    rises = [summary.difference("eruption_chance", higher, lower) for lower, higher in pairwise(range(len(TIERS)))]
    aim = "The tier that everybody aims for"
    return Evidence(
        f"When everybody aims for red, each stone sets off the eruption with a chance of "
        f"{in_full(chances['Red'], SHARE)}. When they aim for green, it is {in_full(chances['Green'], SHARE)}.",
        summary.difference("eruption_chance", len(TIERS) - 1),
        [
            Chart("How likely is a stone to set it off?", aim, "Chance", [_tier_bars("Chance", chances)]),
            Chart("When does it erupt?", aim, "Round", [_tier_bars("Round", rounds)], "rounds"),
        ],
        "a table of climbers for each tier",
        all_of(exceeds(rise, 0) for rise in rises),
    )


def erupts_before_red(lab: Lab) -> Evidence:
    rates = {players: each.estimate("early_eruption_rate") for players, each in among(lab, SEARCH, "mixed").items()}
    found = Evidence(
        f"The share of eruptions that come before any red stone is {_at_each_table(rates)}.",
        next(iter(rates.values())),
        [_table_chart("How often does it erupt before red is reached?", "Share of eruptions", rates, (0.05, "5%"))],
    )
    return by_consensus(found, {players: exceeds(rate, 0.05) for players, rate in rates.items()})


def height_is_a_choice(lab: Lab) -> Evidence:
    table, bar = _climbing(lab), 0.5 / lab.design.params.seats
    wins = {tier: table.figure(bot) for tier, bot in zip(TIERS, CLIMBERS, strict=True)}
    weakest = min(wins, key=lambda tier: wins[tier].value or 0)
    chart = replace(
        _by_tier(table, "win_share", "Can each tier win?", "Share of games won"), guide=(bar, "half a fair share")
    )
    return Evidence(
        f"The weakest plan, aiming for {weakest}, wins {in_full(wins[weakest], SHARE)}.",
        wins[weakest],
        [chart],
        CLIMBING,
        all_of(exceeds(each, bar) for each in wins.values()),
    )


def players_stay_low(lab: Lab) -> Evidence:
    tables = among(lab, SEARCH, "mixed")
    reds = {players: summary.estimate("stones_red") for players, summary in tables.items()}
    text = f"The share of stones that come from the red tier is {_at_each_table(reds)}."
    found = Evidence(text, next(iter(reds.values())), [_stones(_searchers(lab))])
    return by_consensus(found, {players: stays_under(red, 0.2) for players, red in reds.items()})


def _ignored(summary: Summary) -> Estimate:
    """The share of squares that are seldom stood on. Its range counts the doubtful squares out, and then in."""
    squares = range(1, cast(VesuvioParams, summary.run.designs[0].params).squares + 1)
    visits = [summary.bins("visited").share(square) for square in squares]
    if not (games := visits[0].games):
        return visits[0]
    likely = sum((each.value or 0) < SELDOM for each in visits)
    surely, perhaps = sum(each.below(SELDOM) for each in visits), sum(not each.above(SELDOM) for each in visits)
    return Estimate(likely / len(visits), surely / len(visits), perhaps / len(visits), games)


def half_unused(lab: Lab) -> Evidence:
    ignored = {players: _ignored(summary) for players, summary in among(lab, "mixed", SEARCH).items()}
    found = Evidence(
        f"The share of squares that are ignored in game after game is {_at_each_table(ignored)}.",
        next(iter(ignored.values())),
        [_table_chart("How much of the board is ignored?", "Share of squares", ignored, (0.5, "half"))],
    )
    return by_consensus(found, {players: exceeds(share, 0.5) for players, share in ignored.items()})


def threshold_too_low(lab: Lab) -> Evidence:
    now = int(lab.design.params.values["eruption_threshold"])
    raised = min(int(lab.design.params.named("eruption_threshold").high or now), max(2 * now, now + 10))
    if lab.run(lab.design.changed({"eruption_threshold": raised}).seated("mixed")).estimate("stall_rate").above(0.5):
        return does_not_apply(f"At a threshold of {raised} the volcano would seldom erupt.")
    if raised == now:
        return does_not_apply("The threshold cannot be raised any further.")
    summary = lab.run(*(lab.design.changed({"eruption_threshold": each}).seated(SEARCH) for each in (now, raised)))
    gain = summary.difference("stones_red")
    series = Series(
        "Red", {"Now": summary.estimate("stones_red"), f"At {raised}": summary.estimate("stones_red", 1)}, tone=RED
    )
    return Evidence(
        f"Raising the threshold from {now} to {raised} changes the red tier's share of stones by "
        f"{in_full(gain, SHARE, True)}.",
        gain,
        [Chart("Would a higher threshold send players up?", "Threshold", "Stones from the red tier", [series])],
        SEARCHERS,
        exceeds(gain, 0.05),
    )


def seats_are_fair(lab: Lab) -> Evidence:
    if lab.design.params.seats == 1:
        return does_not_apply("With one player there is only one seat.")
    tables = among(lab, "mixed", SEARCH, "gambler")
    gaps = {players: summary.estimate("seat_gap") for players, summary in tables.items()}
    found = Evidence(
        f"The best seat's share of wins leads the worst seat's by {_at_each_table(gaps, signed=True)}.",
        next(iter(gaps.values())),
        [
            replace(Source(summary).wins_by_seat(), title=f"Does the seat matter among {players}?")
            for players, summary in list(tables.items())[:2]
        ],
    )
    return by_consensus(found, {players: stays_under(gap, FAIR_GAP) for players, gap in gaps.items()})


def camping_does_not_pay(lab: Lab) -> Evidence:
    if lab.design.params.seats == 1:
        return does_not_apply("With one player there are no others to burn.")
    others, campers = (
        ["mixed"] * (lab.design.params.seats - 1),
        {"Never leaves": "camper:points=0", "Digs first": "camper"},
    )
    tables = {label: lab.contest(lab.design, bot, *others) for label, bot in campers.items()}
    wins = {label: tables[label].figure(bot) for label, bot in campers.items()}
    return Evidence(
        f"Never leaving base camp wins {in_full(wins['Never leaves'], SHARE)}. Grabbing 2 points first wins "
        f"{in_full(wins['Digs first'], SHARE)}.",
        wins["Never leaves"],
        [
            Chart(
                "Does a camper win?",
                "",
                "Share of games won",
                [bars("Wins", wins)],
                guide=(1 / (len(others) + 1), "even"),
            )
        ],
        "a camper among mixed bots",
        all_of(stays_under(tables[label].lead(bot, "mixed"), 0) for label, bot in campers.items()),
    )


# fmt: off
_CLAIMS = (
    Experiment("higher_is_riskier", "The higher players go, the likelier the eruption.",
               "Holds if, with each tier that the whole table aims higher, a stone is likelier to set it off.",
               higher_is_riskier, AUTHOR),
    Experiment("best_from_top", "The best scores come from the top.",
               "With seats rotated and the dead counted, holds if aiming for red outscores each other tier.",
               best_from_top, AUTHOR),
    Experiment("erupts_before_red", "The volcano can erupt before any red stone is drawn.",
               "Holds if that happens in over 5% of eruptions.",
               erupts_before_red, AUTHOR),
    Experiment("height_is_a_choice", "The choice of how high to climb is meaningful.",
               "Holds if aiming for each tier wins over half of a fair share, so that none is a plain mistake.",
               height_is_a_choice, AUTHOR),
    Experiment("players_stay_low", "Players will stay low.",
               "Holds if players take under 20% of their stones from the red tier.",
               players_stay_low, COMMENTER),
    Experiment("half_unused", "Half of the board is ignored, in game after game.",
               "Holds if over half of the squares are each stood on in under a quarter of games.",
               half_unused, COMMENTER),
    Experiment("threshold_too_low", "The threshold is too low to make players explore.",
               "Holds if doubling it, on the same deals, raises red's share of stones by over 5 percentage points.",
               threshold_too_low, COMMENTER),
    Experiment("seats_are_fair", "No seat has an unfair edge.",
               "Holds if the best and worst seats are within 5 percentage points of wins.",
               seats_are_fair, OURS),
    Experiment("equipment_is_fair", "No equipment card has an unfair edge.",
               "With the cards dealt at random, holds if the best and worst are within 5 percentage points of wins.",
               equipment_worth, OURS),
    Experiment("camping_does_not_pay", "Sitting in base camp and hoping that the others burn does not pay.",
               "With seats rotated, holds if both kinds of camper win less often than the mixed bots beside them.",
               camping_does_not_pay, OURS),
)
# fmt: on
CLAIMS = tuple(replace(claim, test=on_any_board(claim.test)) for claim in _CLAIMS)
