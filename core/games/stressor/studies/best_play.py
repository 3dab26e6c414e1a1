"""The solver's play in words: when to try, and rules of thumb with what each is worth."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, cast

import numpy as np

from core.analysis.charts import GREEN, GREY, ORANGE, PALETTE, Chart, bars
from core.analysis.estimates import Estimate, in_full, interval, number, of_sample
from core.analysis.lab import Evidence, Experiment, Lab, does_not_apply
from core.engine.contract.metrics import SHARE
from core.engine.contract.state import split
from core.engine.running.runner import seconds_to_prepare
from core.errors import InputError
from core.games.stressor.bots.limits import beyond_the_solver
from core.games.stressor.bots.solver import solve
from core.games.stressor.bots.survey import BATCH, Survey
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Phase, Verb
from core.games.stressor.text.names import hour
from core.markup import Markup, tag
from core.words import counted, listed

Choices = np.ndarray[Any, Any]
Cells = dict[tuple[int, int], "Cell"]  # by the value of the best good thought, and the turn
FEWEST_HANDS = 20  # for a cell of the chart
LEAST_WORTH = 0.03  # points a game, for a rule of thumb
PLAYER = "solver, alone"


class Cell(NamedTuple):
    tried: Estimate
    gain: Estimate

    @property
    def tries(self) -> bool:
        return (self.tried.value or 0) >= 0.5

    @property
    def advice(self) -> str:
        word = "try" if self.tries else "wait"
        return f"Mostly {word}" if 0.1 < (self.tried.value or 0) < 0.9 else word.title()


class Thumb(NamedTuple):
    label: str
    rule: str


FLUSH = Thumb(
    "Play on when lost", "When an attempt is lost, do not abort. Play on, to swap your highest worries for new cards."
)
GIVE_UP = Thumb(
    "Give up early", "On a long shot, play your highest worries first, and keep your low ones for the next attempt."
)
HOLD = Thumb(
    "Keep a spare focus", "Do not spend a good thought as a 0 if you can do without it. It can be your next focus."
)
LOW_FOCUS = Thumb(
    "Use the lower focus", "With two good thoughts, focus on the lower if it is enough or the attempt is hopeless."
)
SAVE = Thumb(
    "Save it for tomorrow",
    "Late at night, wait rather than spend a high good thought on a long shot, and carry it over.",
)
WAIT = Thumb("Wait with a bad hand", "With a hand of high worries, wait rather than spend your good thought.")
STOP = Thumb("Abort early", "Abort a long shot before it uses up the cards that you will want later.")
KEEP_LOW = Thumb("Keep a low worry", "After a sleepless night with no good thought to keep, keep a low worry.")
PICK = Thumb(
    "Pick for the hand", "When you take or keep a card, a low worry can be worth more than a low good thought."
)


def _check_covered(params: StressorParams) -> None:
    if left_out := beyond_the_solver(params):
        raise InputError(f"The solver does not cover {listed(left_out, 'or')}. The search bot and the coach do.")


def best_mean_score(params: StressorParams) -> float:
    _check_covered(params)
    return solve(params).expected_score


def _with_the_solver(study: Callable[[Lab], Evidence]) -> Callable[[Lab], Evidence]:
    @wraps(study)
    def guarded(lab: Lab) -> Evidence:
        try:
            _check_covered(cast(StressorParams, lab.design.params))
            seconds_to_prepare([lab.design.seated("solver")])
        except InputError as error:
            return does_not_apply(str(error))
        return study(lab)

    return guarded


def _surveyed(lab: Lab, obviously: bool) -> tuple[Choices, int]:
    """The choices met in solo games, and the number of games."""
    survey, batches = Survey(lab.design, lab.seed), max(1, lab.sample(4) // BATCH)
    wanted = "loss" if obviously else "best_focus"
    found = (survey.batch(batch, obviously) for batch in lab.each(batches))
    return np.concatenate([choices[choices[wanted] > 0] for choices in found]), batches * BATCH


def _cells(choices: Choices) -> Cells:
    cells = {}
    for focus, turn in np.unique(choices[["best_focus", "turn"]]).tolist():
        met = choices[(choices["best_focus"] == focus) & (choices["turn"] == turn)]
        gains = met["gain"][np.unique(met["game"], return_index=True)[1]]  # one from each game, so independent
        if len(gains) >= FEWEST_HANDS:
            cells[focus, turn] = Cell(of_sample(gains >= 0, SHARE), of_sample(gains))
    return cells


def _cell_picture(cell: Cell | None, x: float, y: float, width: float) -> Markup:
    share = (cell.tried.value or 0) if cell else 0.5
    tone = GREY if not cell else GREEN if cell.tries else ORANGE
    box = tag(
        "rect",
        x=x + 1,
        y=y + 1,
        width=width - 2,
        height=28,
        rx=4,
        fill=PALETTE[tone],
        opacity=0.12 + abs(share - 0.5) * 0.7,
    )
    if not cell:
        return tag("g", box, tag("text", "rare", x=x + width / 2, y=y + 19, font_size=10))
    detail = f"Tries with {in_full(cell.tried, SHARE)}. Trying gains {interval(cell.gain, 'points', True)} points."
    return tag(
        "g",
        tag("title", detail),
        box,
        tag("text", cell.advice, x=x + width / 2, y=y + 14, font_size=min(12, width / 5.8), font_weight=600),
        tag("text", number(cell.gain.value, "points", True), x=x + width / 2, y=y + 25, font_size=10),
    )


def _picture(cells: Cells, turns: int) -> Markup:
    values, left, top, width = sorted({focus for focus, _ in cells}, reverse=True), 40, 22, 300 / turns
    return tag(
        "svg",
        tag("text", "Focus", x=left / 2, y=14),
        [tag("text", hour(turn + 1, turns), x=left + (turn + 0.5) * width, y=14) for turn in range(turns)],
        [
            [
                tag("text", focus, x=left / 2, y=top + 30 * row + 19, font_weight=600),
                [
                    _cell_picture(cells.get((focus, n + 1)), left + n * width, top + 30 * row, width)
                    for n in range(turns)
                ],
            ]
            for row, focus in enumerate(values)
        ],
        viewBox=f"0 0 340 {top + 30 * len(values)}",
        style="display:block;width:100%;max-width:420px;margin:0.4rem auto",
        fill="currentColor",
        font_size=11,
        text_anchor="middle",
    )


@_with_the_solver
def try_or_wait(lab: Lab) -> Evidence:
    params, (choices, games) = cast(StressorParams, lab.design.params), _surveyed(lab, obviously=False)
    tomorrow_counts = params.nights > 1 and params.carry_over > 0
    cells = _cells(choices[choices["night"] < params.nights - tomorrow_counts])
    if not cells:
        return Evidence("Too few hands held a good thought to say.", bots=PLAYER)
    waits = [
        f"at {hour(turn, params.turns)} with {listed(values, 'or')}"
        for turn in range(1, params.turns + 1)
        if (values := [focus for (focus, at), cell in cells.items() if at == turn and not cell.tries])
    ]
    exception = f", but usually wait {'; '.join(waits)}" if waits else ""
    left_out = "The last night is left out. " if tomorrow_counts else ""
    note = (
        "Each box is for your best good thought at that hour. Its number is the points that trying gains over waiting. "
        f"The rest of the hand decides a “mostly”. {left_out}"
        f"{counted(games, 'game')}; point at a box for its interval."
    )
    return Evidence(
        f"Try to sleep whenever you hold a good thought{exception}.",
        charts=[Chart("Try, or wait?", "", "", [], note=note, picture=_picture(cells, params.turns))],
        bots=PLAYER,
    )


def _thumb(params: StressorParams, choice: Any) -> Thumb:
    """The rule of thumb that turns the obvious move into the best one."""
    (obvious, card), (best, _) = split(int(choice["obvious"])), split(int(choice["best"]))
    match choice["phase"]:
        case Phase.DECIDE if best == Verb.WAIT:
            return SAVE if params.carry_over and choice["night"] < params.nights - 1 else WAIT
        case Phase.DECIDE:
            return LOW_FOCUS
        case Phase.ATTEMPT if obvious == Verb.ABORT:
            return FLUSH
        case Phase.ATTEMPT:
            return STOP if best == Verb.ABORT else HOLD if params.is_good(card) else GIVE_UP
    return KEEP_LOW if obvious == Verb.KEEP_NO_MORE else PICK


@_with_the_solver
def rules_of_thumb(lab: Lab) -> Evidence:
    params, (choices, games) = cast(StressorParams, lab.design.params), _surveyed(lab, obviously=True)
    losses: dict[Thumb, Choices] = {}
    for choice in choices:
        losses.setdefault(_thumb(params, choice), np.zeros(games))[choice["game"]] += choice["loss"]
    worth = {thumb: of_sample(lost) for thumb, lost in sorted(losses.items(), key=lambda pair: -pair[1].sum())}
    shown = dict([(thumb, points) for thumb, points in worth.items() if points.above(LEAST_WORTH)][:5])
    total = of_sample(sum(losses.values(), np.zeros(games)))
    lines = [
        f"{place}. {thumb.rule} Worth {number(points.value, 'points')} points a game."
        for place, (thumb, points) in enumerate(shown.items(), 1)
    ]
    points = {thumb.label: points for thumb, points in shown.items()}
    chart = Chart("What is each worth?", "", "Points a game", [bars("Worth", points, GREEN)], "points", sideways=True)
    return Evidence(
        "\n".join(
            [
                f"Best play gains {in_full(total, 'points')} over the obvious way: always try, with your highest good "
                "thought and your cheapest cards.",
                *(lines or ["No one habit is worth learning."]),
            ]
        ),
        total,
        [chart] if shown else [],
        f"eager, judged by the {PLAYER}",
    )


BEST_PLAY = (
    Experiment(
        "try_or_wait",
        "When should you try to sleep?",
        "Read from the solver's own games. It plays for points, not to win, and does not count cards.",
        try_or_wait,
    ),
    Experiment(
        "rules_of_thumb",
        "What do good players do differently?",
        "The solver prices each obvious move that it would not make, and the prices are added up by kind of slip.",
        rules_of_thumb,
    ),
)
