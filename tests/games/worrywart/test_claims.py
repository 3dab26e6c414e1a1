import pytest

import core


@pytest.mark.parametrize("changes", [{}, {"merge_chance": 0}, {"settle_chance": 1}, {"villains": 1}])
def test_a_guess_about_people_earns_no_verdict(changes):
    verdicts = {claim.id: claim.verdict for claim in core.claims(core.design("worrywart", changes), games=500)}
    assert (verdicts["winning_is_hard"], verdicts["tying_is_the_way"]) == ("unclear", "unclear")
