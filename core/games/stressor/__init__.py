"""Stressor, by E McNeill: push your luck to fall asleep."""

from core.engine.bots import RANDOM, SEARCH, Bot, Option, Preparation
from core.engine.game import SCORES, Game, Gauge, Thinking
from core.engine.metrics import SHAPE_NOTABLES, SHARE, Notable
from core.games.stressor import bots, metrics, narration, policy, rulebook, rules, solver, teaching, view
from core.games.stressor.params import StressorParams
from core.games.stressor.presets import PRESETS
from core.games.stressor.state import Phase, StressorResult, StressorState

_BOTS = (
    Bot(
        "eager",
        "Tries to sleep whenever it holds a good thought, and plays its cheapest cards.",
        bots.eager,
        (
            Option("min_heart", "Lowest focus it will try", 1, 1, 15),
            Option("from_turn", "First turn it tries", 1, 1, 6),
        ),
    ),
    Bot(
        "flusher",
        "When an attempt looks lost, fails on purpose to be rid of its highest worries.",
        bots.flusher,
        (Option("dump_from", "Lowest worry it dumps", 5, 1, 15),),
        slowness=2,
    ),
    Bot(
        "solver",
        "Best play for the average score if every draw were independent. It neither counts cards nor plays to win.",
        policy.solver,
        preparation=Preparation(solver.solve, solver.seconds_to_solve),
        slowness=6,
    ),
    SEARCH,
    RANDOM,
)

_GAUGES = (
    Gauge("Expected final score", "points", lambda results, state, seat: results.score[:, seat]),
    Gauge(
        "Chance of sleep",  # tonight, or tomorrow when choosing a card to keep
        SHARE,
        lambda results, state, seat: results.nights_slept[:, seat] >> state.night + (state.phase == Phase.CARRY) & 1,
    ),
)

GAME = Game(
    name="stressor",
    title="Stressor",
    module=__name__,
    rules_version=1,
    credit="E McNeill, 2008",
    source="http://sosreload.blogspot.com/2008/11/worrywart-and-stressor.html",
    params=StressorParams,
    state=StressorState,
    result=StressorResult,
    build_rules=rules.build_rules,
    setup=rules.setup,
    legal=rules.legal,
    apply=rules.apply,
    redeal=rules.redeal,
    tally=metrics.tally,
    view=view.view,
    narrate=narration.narrate,
    name_move=narration.name_move,
    rulebook=rulebook.rulebook,
    bots=_BOTS,
    thinking=Thinking(("flusher", "eager"), point_worth=0.2, gauges=_GAUGES, matters=0.25, best="solver"),
    metrics=metrics.metrics,
    histograms=metrics.HISTOGRAMS,
    headlines=("score_mean", "sleep_rate", "sleep_after_sleepless", "tie_rate"),
    notables=(*SHAPE_NOTABLES, Notable("The best score", "score", "highest"), Notable("The worst", "score", "lowest")),
    observables=(SCORES,),
    presets=PRESETS,
    moments=teaching.MOMENTS,
    lesson=teaching.LESSON,
)
