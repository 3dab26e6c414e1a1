import pytest

from core.engine.contract.state import WHOLE_WIN, Race, Result, checkpoint, declare, leaders


@pytest.mark.parametrize(
    ("lowest_wins", "standings", "winner", "margin", "comeback"),
    [
        (False, [(9, 2, 0), (10, 34, 3)], 1, 24, 7),
        (True, [(2, 9, 30), (34, 10, 40)], 1, 24, 7),
        (False, [(-1, -4, -9), (-8, -5, -9)], 1, 3, 3),
    ],
)
def test_a_games_shape_is_measured_towards_winning(lowest_wins, standings, winner, margin, comeback):
    race, result = Race.new(), Result.new()
    race.lowest_wins = lowest_wins
    for scores in standings:
        race.scores[:3] = scores
        checkpoint.from_python.interpreted(race, 3)
    declare.from_python.interpreted(race, result, 3, leaders.from_python.interpreted(race, 3))
    assert (result.win[winner], result.margin, result.comeback, result.lead_changes) == (WHOLE_WIN, margin, comeback, 1)
    assert tuple(result.score[:3]) == standings[-1]
