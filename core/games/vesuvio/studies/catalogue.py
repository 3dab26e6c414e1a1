"""All that shared code may ask for from this folder."""

from core.analysis.studies import Studies
from core.games.vesuvio.studies import boards, charts, claims, printing, skill, spreadsheet

STUDIES = Studies(
    headline_charts=charts.headline_charts,
    claims=claims.CLAIMS,
    other_guesses=boards.other_boards,
    kit_pages=printing.pages,
    shape_charts=charts.shape_charts,
    skill_questions=skill.QUESTIONS,
    stacks=spreadsheet,
)
