"""All that shared code may ask for from this folder."""

from core.analysis.studies import Studies
from core.games.vesuvio.studies import charts, claims, printing, skill, spreadsheet

STUDIES = Studies(
    headline_charts=charts.headline_charts,
    claims=claims.CLAIMS,
    kit_pages=printing.pages,
    shape_charts=charts.shape_charts,
    skill_questions=skill.QUESTIONS,
    stacks=spreadsheet,
)
