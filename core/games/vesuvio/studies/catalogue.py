"""All that shared code may ask for from this folder."""

from core.analysis.merits import Merit
from core.analysis.studies import FirstQuestion, Studies
from core.games.vesuvio.studies import boards, charts, checks, claims, nudges, printing, skill, spreadsheet
from core.games.vesuvio.studies.position import LOOKS
from core.games.vesuvio.text.booklet import booklet
from core.games.vesuvio.text.lesson import TEACHING

STUDIES = Studies(
    headline_charts=charts.headline_charts,
    board_charts=charts.board_charts,
    claims=claims.CLAIMS,
    other_guesses=boards.other_boards,
    checks=checks.CHECKS,
    first_question=FirstQuestion(
        "eruption_threshold", "survival_rate", {"eruption_round_mean": (5.0, 7.0), "survival_rate": (0.6, 0.8)}
    ),
    extras=(checks.DEALT_CARD_GAP,),
    nudges=nudges.nudges,
    instruments=("max_rounds", "handicap", "handicap_seat"),
    kit_pages=printing.pages,
    booklet=booklet,
    teaching=TEACHING,
    looks=LOOKS,
    merits=(Merit("survival_rate", "of players outrun the lava. The rest dug too long", 0.4, 0.92),),
    shape_charts=charts.shape_charts,
    skill_questions=skill.QUESTIONS,
    stacks=spreadsheet,
)
