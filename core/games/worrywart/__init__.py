"""Worrywart, by E McNeill: storytelling paced by cards."""

from typing import TYPE_CHECKING

from core.engine.contract.bots import Bot
from core.engine.contract.game import Game, Observable, Preset
from core.engine.contract.metrics import Notable
from core.engine.contract.state import joined
from core.games.worrywart import bots, view
from core.games.worrywart.ideas import IDEAS
from core.games.worrywart.rules import state, turn
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.studies import metrics
from core.games.worrywart.text import changes, narration, rulebook, teaching

if TYPE_CHECKING:
    from core.analysis.studies import Studies


def _studies() -> "Studies":
    from core.games.worrywart.studies.catalogue import STUDIES

    return STUDIES


GAME = Game(
    name="worrywart",
    title="Worrywart",
    module=__name__,
    credit="E McNeill, 2008",
    source="http://sosreload.blogspot.com/2008/11/worrywart-and-stressor.html",
    params=WorrywartParams,
    state=state.WorrywartState,
    result=metrics.WorrywartResult,
    build_rules=state.build_rules,
    setup=turn.setup,
    legal=turn.legal,
    apply=turn.apply,
    redeal=turn.redeal,
    tally=metrics.tally,
    view=view.view,
    narrate=narration.narrate,
    name_move=narration.name_move,
    rulebook=rulebook.rulebook,
    say_change=changes.say_change,
    bots=(
        Bot("narrator", "Ties, settles and reopens Worries by the story model's three guessed chances.", bots.narrator),
        Bot("random", "Ties, settles or reopens a Worry at random, whoever's turn it is.", bots.at_random, slowness=2),
    ),
    probe="narrator",
    metrics=metrics.metrics,
    histograms=metrics.HISTOGRAMS,
    default_games=50_000,
    headlines=("protagonist_share", "longest_drought_mean", "longest_silence_mean", "happy_ending_rate"),
    notables=(
        Notable("A typical sitting", "protagonist_turns", "middle"),
        Notable("The quietest Protagonist", "protagonist_turns", "lowest"),
        Notable("The longest drought", "longest_drought", "highest"),
        Notable("A happy ending", "happy", 1),
    ),
    observables=(
        Observable(
            "protagonist_turns", "Protagonist turns", lambda games, _: games.protagonist_turns[:, None], over="turns"
        ),
        Observable("longest_drought", "Longest drought", lambda games, _: games.longest_drought[:, None], over="turns"),
    ),
    presets={
        "merciful": Preset("The Protagonist never sits through more than four Villain turns.", {"mercy": 4}),
        "quick": Preset("A short sitting for three people.", {"villains": 2, "turns": 15}),
    },
    ideas=IDEAS,
    moments=teaching.MOMENTS,
    secrets=False,
    plain_move=joined(state.Verb.FLIP),
    opens_with_talk=True,
    load_studies=_studies,
)
