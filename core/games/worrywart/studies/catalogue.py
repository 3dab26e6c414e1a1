"""All that shared code may ask for from this folder."""

from core.analysis.merits import Merit
from core.analysis.studies import FirstQuestion, Studies
from core.games.worrywart.studies import charts, checks, claims, printing
from core.games.worrywart.studies.position import LOOKS
from core.games.worrywart.text.booklet import booklet
from core.games.worrywart.text.lesson import TEACHING

STUDIES = Studies(
    headline_charts=charts.headline_charts,
    claims=claims.CLAIMS,
    checks=checks.CHECKS,
    first_question=FirstQuestion(
        "mercy",
        "longest_drought_mean",
        {"longest_drought_mean": (4.0, 6.0), "protagonist_share": (0.25, 0.35)},
        ("mercy", "protagonist_cards", "villain_cards"),  # a shorter sitting would only hide the wait
    ),
    kit_pages=printing.pages,
    booklet=booklet,
    teaching=TEACHING,
    looks=LOOKS,
    merits=(
        Merit("protagonist_share", "of the lines are the Protagonist's: one voice against the rest", 0.15, 0.5),
        Merit("longest_drought_mean", "turns is the Protagonist's longest wait, in an average story", 0, 6),
    ),
)
