"""Stressor, by E McNeill: push your luck to fall asleep."""

from typing import TYPE_CHECKING

from core.engine.clauses.observing import house_facts
from core.engine.contract.bots import Bot, Option
from core.engine.contract.game import SCORES, Game
from core.engine.contract.learning import Learning
from core.engine.contract.metrics import SHAPE_NOTABLES, Notable
from core.engine.playing.bots import LEARNER, RANDOM, SEARCH
from core.games.stressor import view
from core.games.stressor.bots import cheap, observing, policy, solver
from core.games.stressor.bots.thinking import THINKING
from core.games.stressor.ideas import IDEAS
from core.games.stressor.presets import PRESETS
from core.games.stressor.rules import dealing, turn
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import StressorState, build_rules
from core.games.stressor.rules.version_1 import UPGRADE
from core.games.stressor.studies import metrics
from core.games.stressor.text import changes, narration, rulebook, teaching

if TYPE_CHECKING:
    from core.analysis.studies import Studies

_BOTS = (
    Bot(
        "eager",
        "Tries to sleep whenever it holds a good thought, and plays its cheapest cards.",
        cheap.eager,
        (
            Option("min_heart", "Lowest focus it will try", 1, 1, 15),
            Option("from_turn", "First turn it tries", 1, 1, 6),
        ),
    ),
    Bot(
        "flusher",
        "When an attempt looks lost, fails on purpose to be rid of its highest worries.",
        cheap.flusher,
        (Option("dump_from", "Lowest worry it dumps", cheap.DUMP_FROM, 1, 15),),
        slowness=2,
    ),
    Bot(
        "solver",
        "Best play for the average score if every draw were independent. It neither counts cards nor plays to win.",
        policy.solver,
        preparation=solver.tables_for,
        slowness=6,
    ),
    Bot("mixed", "Each game draws eager or flusher for this seat.", mix={"eager": 1, "flusher": 1}),
    LEARNER,
    SEARCH,
    RANDOM,
)


def _studies() -> "Studies":
    from core.games.stressor.studies.catalogue import STUDIES

    return STUDIES


GAME = Game(
    name="stressor",
    title="Stressor",
    module=__name__,
    credit="E McNeill, 2008",
    source="http://sosreload.blogspot.com/2008/11/worrywart-and-stressor.html",
    params=StressorParams,
    state=StressorState,
    result=metrics.StressorResult,
    build_rules=build_rules,
    setup=turn.setup,
    legal=turn.legal,
    apply=turn.apply,
    redeal=dealing.redeal,
    tally=metrics.tally,
    view=view.view,
    narrate=narration.narrate,
    name_move=narration.name_move,
    rulebook=rulebook.rulebook,
    bots=_BOTS,
    thinking=THINKING,
    learning=Learning(
        observing.observe,
        lambda params: (observing.FACTS + house_facts(params), observing.TRAITS),
        point_worth=0.2,
        advisers=("flusher", "eager"),
        practice=0.7,
    ),
    probe="eager",
    metrics=metrics.metrics,
    histograms=metrics.HISTOGRAMS,
    headlines=("score_mean", "sleep_rate", "sleep_after_sleepless", "tie_rate"),
    notables=(*SHAPE_NOTABLES, Notable("The best score", "score", "highest"), Notable("The worst", "score", "lowest")),
    observables=(SCORES,),
    presets=PRESETS,
    ideas=IDEAS,
    say_change=changes.say_change,
    moments=teaching.MOMENTS,
    upgrades=(UPGRADE,),
    load_studies=_studies,
)
