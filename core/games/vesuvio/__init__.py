"""Vesuvio, by Modran: mine a volcano, and outrun the lava."""

from typing import TYPE_CHECKING

from core.engine.clauses.observing import house_facts
from core.engine.contract.bots import Bot, Option
from core.engine.contract.game import DIED, SCORES, Game, Gauge, Observable, Thinking
from core.engine.contract.learning import Learning
from core.engine.contract.metrics import SHAPE_NOTABLES, SHARE, Notable
from core.engine.contract.state import WHOLE_WIN
from core.engine.playing.bots import LEARNER, RANDOM, SEARCH
from core.games.vesuvio import view
from core.games.vesuvio.bots import observing, plodder, tastes
from core.games.vesuvio.bots.characters import character
from core.games.vesuvio.bots.tastes import Character
from core.games.vesuvio.ideas import IDEAS
from core.games.vesuvio.presets import PRESETS
from core.games.vesuvio.rules import building, moves, setup
from core.games.vesuvio.rules.house.version_1 import UPGRADE
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import VesuvioRules, VesuvioState
from core.games.vesuvio.studies import metrics
from core.games.vesuvio.text import advice, changes, narration, rulebook, teaching

if TYPE_CHECKING:
    from core.analysis.studies import Studies


def _character(who: Character, description: str, *options: Option) -> Bot:
    return Bot(who.name.lower(), description, character, options, variant=who)


_EVEN_HANDED = "saboteur:next_seat=1"  # the plain one would make the low seats look worse than they are
_BOTS = (
    _character(
        Character.PROSPECTOR, "Goes to the mine that pays best, by slope if that is quicker, and flees in time."
    ),
    _character(
        Character.CAMPER,
        "Grabs a few points, then waits in base camp and hopes that the others burn.",
        Option("points", "Points it settles for", 2, 0, 50),
    ),
    _character(
        Character.CLIMBER,
        "Heads for one tier, and digs there until the eruption.",
        Option("tier", "Its tier (1 green, 2 orange, 3 red)", 3, 1, 3),
    ),
    _character(Character.GAMBLER, "Digs on after the eruption, for as long as it might still get home."),
    _character(
        Character.SABOTEUR,
        "Cheers for other people's stones, hinders whoever it lands on, and uses the sieve.",
        Option("next_seat", "Among equals it picks on the lowest seat (0), or the next after its own (1)", 0, 0, 1),
    ),
    _character(
        Character.VETERAN,
        "Counts the way home, cheers for good stones, and digs on after the eruption unless it seems well ahead.",
    ),
    Bot("plodder", "Digs wherever it can, walks up the trail, and walks back down. No plans.", plodder.plodder),
    Bot(
        "mixed",
        "Each game draws one of the characters for this seat, and most often the veteran.",
        mix={"veteran": 7, "gambler": 3, _EVEN_HANDED: 3, "prospector": 1, "climber:tier=2": 1, "camper": 1},
    ),
    LEARNER,
    SEARCH,
    RANDOM,
)

_PLANS = {
    "prospector": "dig at the mine that pays best, and flee when it erupts",
    "climber:tier=1": "dig in the green tier, and flee when it erupts",
    "climber:tier=2": "dig in the orange tier, and flee when it erupts",
    "climber:tier=3": "dig in the red tier, and flee when it erupts",
    "gambler": "dig on after the eruption, for as long as you might still get home",
    _EVEN_HANDED: "cheer and hinder whenever you can",
    "camper:points=0": "go home and wait for the eruption",
    "veteran": "stay within reach of home, cheer for good stones, and dig on after the eruption unless well ahead",
}
_THINKING = Thinking(
    tuple(_PLANS),
    plans=_PLANS,
    reason=advice.reason,
    rival="mixed",
    point_worth=0.01,
    gauges=(
        Gauge("Chance to win", SHARE, lambda results, state, seat: results.win[:, seat] / WHOLE_WIN),
        Gauge("Chance to escape", SHARE, lambda results, state, seat: results.escaped[:, seat]),
    ),
)
_LEARNING = Learning(
    observing.observe,
    lambda params: (observing.FACTS + house_facts(params), observing.TRAITS),
    point_worth=0.01,
    advisers=("veteran", *(plan for plan in _PLANS if plan != "veteran")),
    voters=("veteran", "camper:points=0"),
    practice=0.6,
)


def _build_rules(params: VesuvioParams) -> VesuvioRules:
    rules = building.build_rules(params)
    tastes.work_out(rules.tastes, params)
    return rules


def _studies() -> "Studies":
    from core.games.vesuvio.studies.catalogue import STUDIES

    return STUDIES


GAME = Game(
    name="vesuvio",
    title="Vesuvio",
    module=__name__,
    credit="Modran, 2009",
    source="https://randommiles.blogspot.com",
    params=VesuvioParams,
    state=VesuvioState,
    result=metrics.VesuvioResult,
    build_rules=_build_rules,
    setup=setup.setup,
    legal=moves.legal,
    apply=moves.apply,
    redeal=view.redeal,
    tally=metrics.tally,
    view=view.view,
    narrate=narration.narrate,
    name_move=narration.name_move,
    sets_hands=lambda params: any(start.stones for position in params.staged for start in position.players),
    rulebook=rulebook.rulebook,
    say_change=changes.say_change,
    bots=_BOTS,
    thinking=_THINKING,
    learning=_LEARNING,
    probe="prospector",
    metrics=metrics.metrics,
    histograms=metrics.HISTOGRAMS,
    default_games=10_000,
    headlines=("eruption_round_mean", "survival_rate", "wipeout_rate", "score_mean"),
    notables=(*SHAPE_NOTABLES, Notable("A wipe-out", "survivors", 0), Notable("The best score", "fate", "highest")),
    observables=(
        SCORES,
        Observable(DIED, "Died", lambda games, params: 1 - games.escaped[games.counted == 1, : params.seats], True),
        Observable("eruption_round", "Eruption round", lambda games, _: games.eruption_round[games.counted == 1, None]),
    ),
    presets=PRESETS,
    ideas=IDEAS,
    moments=teaching.MOMENTS,
    upgrades=(UPGRADE,),
    load_studies=_studies,
)
