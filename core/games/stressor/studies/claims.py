"""What the author and a commenter said about Stressor, each as an experiment."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import cast

from core.analysis.charts import BLUE, GREEN, ORANGE, Chart, Source, bars
from core.analysis.coach import Coach, best_bot
from core.analysis.estimates import Estimate, in_full, number, of_sample
from core.analysis.lab import Evidence, Experiment, Lab, all_of, does_not_apply, exceeds, stays_under
from core.analysis.summary import Summary
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE
from core.engine.contract.state import joined, split
from core.engine.playing.match import Match
from core.errors import InputError
from core.games.stressor.rules.cards import card_of
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Phase, Verb
from core.games.stressor.text.names import hour
from core.games.stressor.text.teaching import stacked_deck
from core.words import listed

AUTHOR, COMMENTER = "The author", "A commenter"
WAIT, DRAW = joined(Verb.WAIT), joined(Verb.DRAW)
PLAYOUTS = 60
OPPONENTS = ("eager", "flusher")


def _params(lab: Lab) -> StressorParams:
    return cast(StressorParams, lab.design.params)


def _simple_and_best(lab: Lab) -> tuple[Summary, dict[str, int]]:
    bots = {"eager": 0, best_bot(lab.design): 1}
    return lab.run(*map(lab.design.seated, bots)), bots


def _by_bot(lab: Lab, metric: str, title: str, bar: tuple[float, str]) -> tuple[Estimate, list[Chart], str]:
    summary, bots = _simple_and_best(lab)
    figures = {bot: summary.estimate(metric, arm) for bot, arm in bots.items()}
    chart = Chart(title, "", lab.design.metrics[metric].label, [bars("Nights", figures)], guide=bar)
    return summary.estimate(metric, 1), [chart], " and ".join(bots)


def sleep_is_hard(lab: Lab) -> Evidence:
    rate, charts, bots = _by_bot(lab, "sleep_rate", "How often do players sleep?", (0.7, "easy"))
    return Evidence(
        f"Best play sleeps on {in_full(rate, SHARE)} of nights.", rate, charts, bots, stays_under(rate, 0.7)
    )


def nights_alternate(lab: Lab) -> Evidence:
    rate, charts, bots = _by_bot(lab, "alternation_rate", "Do good and bad nights alternate?", (0.5, "half"))
    text = f"Under best play, {in_full(rate, SHARE)} of nights differ from the night before."
    return Evidence(text, rate, charts, bots, exceeds(rate, 0.5))


def harder_later(lab: Lab) -> Evidence:
    turns = range(1, _params(lab).turns + 1)
    if len(turns) == 1:
        return does_not_apply("With one turn a night, there is no later.")
    nights = [lab.design.changed({"nights": 1, "turns": turn}).seated(f"eager:from_turn={turn}") for turn in turns]
    summary = lab.run(*nights)

    def by_hour(metric: str) -> dict[str, Estimate]:
        return {hour(turn, len(turns)): summary.estimate(metric, turn - 1) for turn in turns}

    def ends(figures: dict[str, Estimate]) -> str:
        first, *_, last = figures.items()
        return " to ".join(f"{number(figure.value, SHARE)} at {when}" for when, figure in (first, last))

    def change(early: int, late: int) -> Estimate:
        return summary.combine([(-1, early - 1, "attempt_success_rate"), (1, late - 1, "attempt_success_rate")])

    works, holds, sleeps = by_hour("attempt_success_rate"), by_hour("attempts_per_night"), by_hour("sleep_rate")
    series = [
        bars("An attempt works", works, ORANGE),
        bars("Holds a good thought", holds, BLUE),
        bars("Sleeps", sleeps, GREEN),
    ]
    return Evidence(
        f"An attempt's chance goes from {ends(works)}, a change of {in_full(change(1, len(turns)), SHARE, True)}. "
        f"Meanwhile the chance of holding a good thought goes from {ends(holds)}, so the chance of sleep goes from "
        f"{ends(sleeps)}.",
        change(1, len(turns)),
        [Chart("How does a fresh hand fare at each hour?", "", "Chance", series)],
        "eager, waiting until each turn",
        all_of(stays_under(change(early, late), 0) for early, late in pairwise(turns)),
    )


def sleepless_helps(lab: Lab) -> Evidence:
    summary, bots = _simple_and_best(lab)
    gains = [summary.combine([(1, arm, "sleep_after_sleepless"), (-1, arm, "sleep_after_slept")]) for arm in (0, 1)]
    series = [
        bars(label, {bot: summary.estimate(metric, arm) for bot, arm in bots.items()}, tone)
        for label, metric, tone in (
            ("After sleep", "sleep_after_slept", ORANGE),
            ("After none", "sleep_after_sleepless", GREEN),
        )
    ]
    return Evidence(
        f"A sleepless night changes the next night's chance of sleep by {in_full(gains[1], SHARE, True)} under best "
        f"play, and by {in_full(gains[0], SHARE, True)} for eager.",
        gains[1],
        [Chart("Is sleep likelier after a sleepless night?", "", "Share of nights slept", series)],
        " and ".join(bots),
        exceeds(gains[1], 0.01),
    )


def _solo(lab: Lab, bot: str) -> Design:
    return lab.design.changed({"players": 1}).seated(bot)


def _first_choices(lab: Lab, design: Design, wanted: Callable[[Match, int], bool]) -> Iterator[tuple[Match, int]]:
    """From each of many games, the first choice between waiting and trying for which `wanted(match, move)`."""
    for index in lab.each(lab.sample(50)):
        match = Match(design, lab.seed, index)
        while not match.over:
            move = match.bot_move()
            if match.state.phase == Phase.DECIDE and len(match.legal()) > 1 and wanted(match, move):
                yield match, move
                break
            match.play(move)


def _fork_chart(title: str, y_label: str, sides: dict[str, list[float]]) -> list[Chart]:
    figures = {name: of_sample(values) for name, values in sides.items()}
    return [Chart(title, "", y_label, [bars("Points", figures)], "points")]


def failure_devastates(lab: Lab) -> Evidence:
    if _params(lab).turns == 1:
        return does_not_apply("With one turn a night, a failure and a wait both end it.")
    design = _solo(lab, "eager")
    coach, turns, failed, waited = Coach(design), _params(lab).turns, [], []

    def tonight(match: Match, move: int, key: int) -> float:
        games = coach.imagine(match, move, 0, key, PLAYOUTS)
        return float(games.night_points[:, int(match.state.night)].mean())

    for match, move in _first_choices(lab, design, lambda match, move: match.state.turn < turns):
        games, night = coach.imagine(match, move, 0, match.index, PLAYOUTS), int(match.state.night)
        awake = (games.nights_slept_on_turn[:, 0, match.state.turn - 1] >> night) & 1 == 0
        if len(failures := games.night_points[awake, night]):
            failed.append(float(failures.mean()))
            waited.append(tonight(match, WAIT, match.index))
    shortfall = of_sample([wait / 2 - fail for fail, wait in zip(failed, waited, strict=True)])
    return Evidence(
        f"After a failed attempt the night is still worth {in_full(of_sample(failed), 'points')}. Waiting with the "
        f"same hand would have been worth {in_full(of_sample(waited), 'points')}.",
        of_sample(failed),
        _fork_chart("What is left of the night?", "Points that night", {"Tried and failed": failed, "Waited": waited}),
        f"{coach.styles[0]}, alone",
        exceeds(shortfall, 0),
    )


def waiting_can_pay(lab: Lab) -> Evidence:
    params, best = _params(lab), best_bot(lab.design)
    if params.turns == 1:
        return does_not_apply("With one turn a night, no better card can come.")
    whole = _solo(lab, best)
    one_night = whole.changed({"nights": 1})
    coach, summary, gains = Coach(one_night), lab.run(whole, one_night), []
    top = max(map(params.value_of, filter(params.is_good, params.faces)), default=0)

    def waits_for_better(match: Match, move: int) -> bool:
        held = max(params.value_of(split(focus)[1]) for focus in match.legal()[:-1])
        return move == WAIT and match.state.turn < params.turns and held < top

    for match, _ in _first_choices(lab, one_night, waits_for_better):
        tries = {move: coach.values(match, move, 2 * match.index, 20)[0].mean() for move in match.legal()[:-1]}
        gains.append(coach.gaps(match, WAIT, max(tries, key=tries.__getitem__), 2 * match.index + 1, PLAYOUTS).mean())
    waits = {
        "As designed": summary.estimate("use_rate_wait", 0),
        "With no tomorrow": summary.estimate("use_rate_wait", 1),
    }
    chart = Chart("How often does best play wait by choice?", "", "Turns with a good thought", [bars("Waits", waits)])
    often = (
        f"It waits on {in_full(waits['As designed'], SHARE)} of its turns with a good thought, and on "
        f"{in_full(waits['With no tomorrow'], SHARE)} when there is no tomorrow to save one for."
    )
    if not gains:
        text = f"In {lab.sample(50):,} nights, best play never waited for a better good thought. {often}"
        return Evidence(text, waits["With no tomorrow"], [chart], f"{best}, alone", "fails")
    gain = of_sample(gains)
    text = f"Where best play waits for a better good thought, that gains {in_full(gain, 'points', True)}. {often}"
    return Evidence(text, gain, [chart], f"{best}, alone", exceeds(gain, 0))


def try_at_once(value: int, lab: Lab) -> Evidence:
    design, focus, gains = _solo(lab, "eager"), card_of(value - 1, 0), []
    params, coach, dealer = cast(StressorParams, design.params), Coach(design), random.Random(lab.seed)
    rules = Match(design).rules
    lesser = [card for card in params.faces if card != focus and (rules.worry[card] or rules.value[card] <= value)]
    if focus not in params.faces or len(lesser) < params.starting_hand + params.turn_draw:
        return does_not_apply(f"This deck has no hand whose best good thought is the {value} of Hearts.")
    for index in lab.each(lab.sample(50)):
        hand = [focus, *dealer.sample(lesser, params.starting_hand + params.turn_draw - 1)]
        match = Match(design, lab.seed, index, stacked_deck(params, hand, [], index))
        while not match.over and match.state.phase != Phase.DECIDE:
            match.play(DRAW if DRAW in match.legal() else match.bot_move())
        if joined(Verb.FOCUS, focus) in match.legal():
            gains.append(float(coach.gaps(match, joined(Verb.FOCUS, focus), WAIT, index, PLAYOUTS).mean()))
    gain = of_sample(gains)
    return Evidence(
        f"At 10 pm with a {value} as the best good thought, trying gains {in_full(gain, 'points', True)} over waiting.",
        gain,
        [],
        f"{coach.styles[0]}, alone",
        exceeds(gain, 0),
    )


def players_independent(lab: Lab) -> Evidence:
    if _params(lab).players == 1:
        return does_not_apply("With one player there is nobody else to affect.")
    summary = lab.run(lab.design.seated("eager"))
    link = summary.combine([(1, 0, "sleep_if_seat_1_slept"), (-1, 0, "sleep_if_seat_1_awake")])
    given = {"Seat 1 slept": "sleep_if_seat_1_slept", "Seat 1 did not": "sleep_if_seat_1_awake"}
    return Evidence(
        f"When seat 1 sleeps, seat 2's chance of sleep that night changes by {in_full(link, SHARE, True)}.",
        link,
        [
            Chart(
                "Does one player's night bear on another's?",
                "",
                "Seat 2 sleeps",
                [Source(summary).metrics("Nights", given)],
            )
        ],
        "eager",
        all_of([exceeds(link, -0.02), stays_under(link, 0.02)]),
    )


def flushing_pays(lab: Lab) -> Evidence:
    summary = lab.run(_solo(lab, "eager"), _solo(lab, "flusher"))
    gain, scores = (
        summary.difference("score_mean"),
        {bot: summary.estimate("score_mean", arm) for arm, bot in enumerate(("eager", "flusher"))},
    )
    return Evidence(
        f"Dumping worries on purpose changes the score by {in_full(gain, 'points', True)}.",
        gain,
        [Chart("Does flushing raise the score?", "", "Average score", [bars("Score", scores)], "points")],
        "eager and flusher, each alone",
        exceeds(gain, 0),
    )


def mostly_luck(lab: Lab) -> Evidence:
    try:
        pair = lab.design.changed({"players": 2})
    except InputError as error:
        return does_not_apply(f"This design cannot be played by two: {error}")
    best = best_bot(pair)
    wins = {other: lab.contest(pair, best, other).figure(best) for other in OPPONENTS}
    verdicts = {stays_under(share, 2 / 3) for share in wins.values()}
    depends = verdicts >= {"holds", "fails"}
    caveat = "It depends on the opponent. " if depends else ""
    shares = listed(f"{other} in {in_full(share, SHARE)}" for other, share in wins.items())
    against = bars("Wins", {f"Against {other}": share for other, share in wins.items()})
    return Evidence(
        f"{caveat}One against one, best play beats {shares}.",
        wins[OPPONENTS[0]],
        [Chart("How often does best play win?", "", "Share of games won", [against], guide=(2 / 3, "two in three"))],
        f"{best} against {listed(OPPONENTS)}",
        verdicts.pop() if len(verdicts) == 1 else "unclear",
        "Depends on who plays" if depends else "",
    )


def eleven_is_ordinary(lab: Lab) -> Evidence:
    written = StressorParams()
    if (_params(lab).nights, _params(lab).points_by_turn) != (written.nights, written.points_by_turn):
        return does_not_apply("With other nights or other points for each hour, a score of 11 means something else.")
    summary = lab.run(_solo(lab, "eager"))
    bins = summary.bins("score")
    at_most, at_least = bins.share_up_to(range(12)), bins.share_up_to(range(11, max(12, bins.span.stop)))
    return Evidence(
        f"A simple solo player scores 11 or less in {in_full(at_most, SHARE)} of games, and sleeps three nights or "
        f"fewer in {in_full(summary.bins('nights').share_up_to(range(4)), SHARE)}.",
        at_most,
        [
            Chart(
                "What does a solo player score?",
                "Final score",
                "Share of games",
                [replace(Source(summary).histogram("score", "Games"), picks=None)],
            )
        ],
        "eager, alone",
        all_of([exceeds(at_most, 0.05), exceeds(at_least, 0.05)]),
    )


# fmt: off
CLAIMS = (
    Experiment("sleep_is_hard", "Sleep is always difficult.",
               "Holds if even best play sleeps on under 70% of nights.", sleep_is_hard, AUTHOR),
    Experiment("harder_later", "Sleep gets harder as the night goes on.",
               "Those still awake late hold bad hands, so each turn is tried with a fresh one; holds if an attempt "
               "works less often on every turn than on the one before.", harder_later, AUTHOR),
    Experiment("sleepless_helps", "A sleepless night makes the next one easier.",
               "Holds if best play sleeps over 1 percentage point more often after a sleepless night than after "
               "sleep.", sleepless_helps, AUTHOR),
    Experiment("nights_alternate", "Good and sleepless nights tend to alternate.",
               "Holds if, under best play, over half of all nights differ from the night before.",
               nights_alternate, AUTHOR),
    Experiment("failure_devastates", "A failed attempt is devastating.",
               "One position is forked into trying and waiting; holds if failing leaves under half of the night's "
               "points that waiting would.", failure_devastates, AUTHOR),
    Experiment("waiting_can_pay", "Waiting for a better Heart can be the best move.",
               "One night is played alone, so that no Heart is saved for tomorrow; holds if best play waits with a "
               "Heart that could be bettered, and that beats its best attempt.", waiting_can_pay, AUTHOR),
    Experiment("players_independent", "One player's night does not affect another's.",
               "Holds if seat 2's chance of sleep is within 2 percentage points whether or not seat 1 slept.",
               players_independent, AUTHOR),
    Experiment("flushing_pays", "Failing on purpose, to flush out worries, pays. (He later withdrew this.)",
               "Holds if a bot that dumps worries outscores one that aborts, on the same deals.",
               flushing_pays, COMMENTER),
    Experiment("try_with_6", "With a 6, it is right to try at once.",
               "First-turn hands whose best good thought is a 6 are forked; holds if trying beats waiting.",
               partial(try_at_once, 6), COMMENTER),
    Experiment("try_with_3", "Perhaps it is right to try at once even with a 3.",
               "First-turn hands whose best good thought is a 3 are forked; holds if trying beats waiting.",
               partial(try_at_once, 3), COMMENTER),
    Experiment("mostly_luck", "The game is mostly luck. (The author agreed.)",
               "Holds if best play wins under two games of three against both a beginner (eager) and a practised "
               "player (flusher), with seats swapped; fails if it wins more against both.", mostly_luck, COMMENTER),
    Experiment("eleven_is_ordinary", "His solo score of 11, with three nights slept, is an ordinary game.",
               "Holds if 11 is in neither the lowest nor the highest 5% of solo scores.",
               eleven_is_ordinary, COMMENTER),
)
# fmt: on
