"""What the author, a commenter and Playbench said about Vesuvio, each as an experiment."""

from dataclasses import replace

from core.analysis.charts import GREEN, ORANGE, RED, Chart, Series, Source, bars
from core.analysis.estimates import in_full
from core.analysis.lab import Evidence, Experiment, Lab, all_of, exceeds, stays_under
from core.analysis.summary import Summary
from core.analysis.tournament import Standings
from core.engine.contract.metrics import SHARE
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.studies.skill import FAIR_GAP, equipment_worth
from core.limits import SEARCH_BUDGET

AUTHOR, COMMENTER, OURS = "The author", "A commenter", "Playbench"
LOW, MIDDLE, HIGH = CLIMBERS = ("climber:tier=1", "climber:tier=2", "climber")
MIXED = "a mixed table of climbers, one for each tier, and a prospector"
SEARCH = f"search:budget={min(100, SEARCH_BUDGET.most)}"  # a third of the usual, since it fills the table
SEARCHERS = f"{SEARCH} in every seat"


def _mixed(lab: Lab) -> Standings:
    return lab.contest(lab.design, *CLIMBERS, "prospector")


def _searchers(lab: Lab) -> Summary:
    return lab.run(lab.design.seated(SEARCH))


def _by_tier(standings: Standings, metric: str, title: str, y_label: str, unit: str = SHARE) -> Chart:
    figures = {tier.title(): standings.figure(bot, metric) for tier, bot in zip(TIERS, CLIMBERS, strict=True)}
    return Chart(
        title, "The tier aimed for", y_label, [replace(bars(y_label, figures), tone=[GREEN, ORANGE, RED])], unit
    )


def _stones(summary: Summary) -> Chart:
    series = Source(summary).metrics("Stones", {tier.title(): f"stones_{tier}" for tier in TIERS}, [GREEN, ORANGE, RED])
    return Chart("Where do searching players dig?", "Tier", "Share of stones kept", [series])


def best_from_top(lab: Lab) -> Evidence:
    table, free = _mixed(lab), _searchers(lab)
    leads = [table.lead(HIGH, other, "score_mean") for other in (LOW, MIDDLE)]
    least = min(leads, key=lambda lead: lead.value or 0)
    return Evidence(
        f"Aiming for red scores {in_full(least, 'points', True)} against the better of the other tiers. Players free "
        f"to choose take {in_full(free.estimate('stones_red'), SHARE)} of their stones there.",
        least,
        [_by_tier(table, "score_mean", "Which tier scores best?", "Average score", "points")],
        f"{MIXED}; and {SEARCHERS}",
        all_of(exceeds(lead, 0) for lead in leads),
    )


def higher_is_riskier(lab: Lab) -> Evidence:
    table = _mixed(lab)
    gap = table.lead(HIGH, LOW, "survival_rate")
    return Evidence(
        f"Aiming for red rather than green changes the chance of escape by {in_full(gap, SHARE, True)}.",
        gap,
        [_by_tier(table, "survival_rate", "Who gets out?", "Share who escape")],
        MIXED,
        all_of([stays_under(gap, 0), stays_under(table.lead(HIGH, MIDDLE, "survival_rate"), 0)]),
    )


def erupts_before_red(lab: Lab) -> Evidence:
    rate = _searchers(lab).estimate("early_eruption_rate")
    figures = {"search": rate, "prospector": lab.run(lab.design.seated("prospector")).estimate("early_eruption_rate")}
    return Evidence(
        f"{in_full(rate, SHARE)} of eruptions come before any red stone is drawn.",
        rate,
        [Chart("How often does it erupt before red is reached?", "", "Share of eruptions", [bars("Games", figures)])],
        f"{SEARCHERS}, and prospectors for comparison",
        exceeds(rate, 0.05),
    )


def height_is_a_choice(lab: Lab) -> Evidence:
    table, bar = _mixed(lab), 0.5 / lab.design.params.seats
    wins = {tier: table.figure(bot) for tier, bot in zip(TIERS, CLIMBERS, strict=True)}
    weakest = min(wins, key=lambda tier: wins[tier].value or 0)
    chart = replace(
        _by_tier(table, "win_share", "Can each tier win?", "Share of games won"), guide=(bar, "half a fair share")
    )
    return Evidence(
        f"The weakest plan, aiming for {weakest}, wins {in_full(wins[weakest], SHARE)}.",
        wins[weakest],
        [chart, _stones(_searchers(lab))],
        f"{MIXED}; and {SEARCHERS}",
        all_of(exceeds(each, bar) for each in wins.values()),
    )


def players_stay_low(lab: Lab) -> Evidence:
    summary = _searchers(lab)
    red = summary.estimate("stones_red")
    text = f"{in_full(red, SHARE)} of stones come from the red tier."
    return Evidence(text, red, [_stones(summary)], SEARCHERS, stays_under(red, 0.2))


def half_unused(lab: Lab) -> Evidence:
    unused = _searchers(lab).estimate("unused_share")
    chart = Chart(
        "How much of the board goes unused?",
        "",
        "Squares",
        [bars("Unused", {"Never stood on": unused})],
        guide=(0.5, "half"),
    )
    text = f"In a game, nobody stands on {in_full(unused, SHARE)} of the squares."
    return Evidence(text, unused, [chart], SEARCHERS, exceeds(unused, 0.5))


def threshold_too_low(lab: Lab) -> Evidence:
    now = int(lab.design.params.values["eruption_threshold"])
    raised = min(150, max(2 * now, now + 10))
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
        return Evidence("With one player there is only one seat.")
    tables = {"prospector": lab.run(lab.design.seated("prospector")), "search": _searchers(lab)}
    gaps = {bot: summary.estimate("seat_gap") for bot, summary in tables.items()}
    return Evidence(
        f"The best seat leads the worst by {in_full(gaps['search'], SHARE)} of wins among search bots, and by "
        f"{in_full(gaps['prospector'], SHARE)} among prospectors.",
        gaps["search"],
        [
            replace(Source(summary).wins_by_seat(), title=f"Does the seat matter to {bot}?")
            for bot, summary in tables.items()
        ],
        f"{SEARCHERS}; and prospectors",
        all_of(stays_under(gap, FAIR_GAP) for gap in gaps.values()),
    )


def camping_does_not_pay(lab: Lab) -> Evidence:
    if lab.design.params.seats == 1:
        return Evidence("With one player there are no others to burn.")
    others, campers = (
        ["prospector"] * (lab.design.params.seats - 1),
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
        "a camper among prospectors",
        all_of(stays_under(tables[label].lead(bot, "prospector"), 0) for label, bot in campers.items()),
    )


# fmt: off
CLAIMS = (
    Experiment("higher_is_riskier", "Higher is riskier.",
               "With seats rotated, holds if the bot that aims for red escapes less often than each of the others.",
               higher_is_riskier, AUTHOR),
    Experiment("best_from_top", "The best scores come from the top.",
               "With seats rotated and the dead scoring 0, holds if aiming for red outscores each other tier.",
               best_from_top, AUTHOR),
    Experiment("erupts_before_red", "The volcano can erupt before any red stone is drawn.",
               "Holds if that happens in over 5% of eruptions among bots with no fixed destination.",
               erupts_before_red, AUTHOR),
    Experiment("height_is_a_choice", "The choice of how high to climb is meaningful.",
               "Holds if aiming for each tier wins over half of a fair share, so that none is a plain mistake.",
               height_is_a_choice, AUTHOR),
    Experiment("players_stay_low", "Players will stay low.",
               "Holds if bots with no fixed destination take under 20% of their stones from the red tier.",
               players_stay_low, COMMENTER),
    Experiment("half_unused", "Half of the board goes unused.",
               "Holds if, in an average game, nobody stands on over half of the squares.", half_unused, COMMENTER),
    Experiment("threshold_too_low", "The threshold is too low to make players explore.",
               "Holds if doubling it, on the same deals, raises red's share of stones by over 5 percentage points.",
               threshold_too_low, COMMENTER),
    Experiment("seats_are_fair", "No seat has an unfair edge.",
               "Holds if the best and worst seats are within 5 percentage points of wins, at both tables.",
               seats_are_fair, OURS),
    Experiment("equipment_is_fair", "No equipment card has an unfair edge.",
               "With the cards dealt at random, holds if the best and worst are within 5 percentage points of wins.",
               equipment_worth, OURS),
    Experiment("camping_does_not_pay", "Sitting in base camp and hoping that the others burn does not pay.",
               "With seats rotated, holds if both kinds of camper win less often than the prospectors beside them.",
               camping_does_not_pay, OURS),
)
# fmt: on
