"""All that shared code may ask for from this folder."""

from core.analysis.studies import Studies
from core.games.worrywart.studies import charts, checks, claims, printing

STUDIES = Studies(
    headline_charts=charts.headline_charts,
    claims=claims.CLAIMS,
    checks=checks.CHECKS,
    kit_pages=printing.pages,
)
