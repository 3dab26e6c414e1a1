"""All that shared code may ask for from this folder."""

from core.analysis.merits import Merit
from core.analysis.studies import FirstQuestion, Studies
from core.games.stressor.studies import best_play, charts, checks, claims, printing, skill
from core.games.stressor.studies.position import LOOKS
from core.games.stressor.text.booklet import booklet
from core.games.stressor.text.lesson import TEACHING

STUDIES = Studies(
    headline_charts=charts.headline_charts,
    claims=claims.CLAIMS,
    checks=checks.CHECKS,
    first_question=FirstQuestion("multiplier", "sleep_rate", {"sleep_rate": (0.75, 0.85)}),
    kit_pages=printing.pages,
    booklet=booklet,
    teaching=TEACHING,
    looks=LOOKS,
    merits=(
        Merit("attempt_success_rate", "of attempts bring sleep, so every try is a gamble", 0.1, 0.7),
        Merit("sleep_rate", "of nights end in sleep. The rest, you lie awake", 0.3, 0.9),
    ),
    shape_charts=charts.shape_charts,
    skill_questions=skill.QUESTIONS,
    best_play=best_play.BEST_PLAY,
    best_mean_score=best_play.best_mean_score,
)
