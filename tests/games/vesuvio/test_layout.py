"""The picture of any board shows the junctions that it has, and no others. The geometry here is worked out afresh."""

import random
import re
from itertools import combinations, pairwise

import numpy as np
import pytest

from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.drawing import board_picture
from core.games.vesuvio.studies.layout import layout

REACH, HALF_PATH, HALF_BRIDGE = 24, 4.5, 8  # of a square's corners, a path and a bridge


def board(tiers, slopes):
    return VesuvioParams.checked(
        {"tier_lengths": tiers, "slopes": slopes, **dict.fromkeys(("rifts", "mines_1", "mines_2", "mines_4"), 0)}
    )


def random_board(seed):
    dice = random.Random(seed)
    tiers = [dice.choice([2, 30, dice.randint(2, 30), dice.randint(6, 14)]) for _ in range(3)]
    squares = range(1, sum(tiers) + 1)
    ends = dice.choice([squares, squares, dice.sample(squares, 4), squares[-6:]])
    slopes = ["{}-{}:{}".format(*sorted(dice.sample(ends, 2)), dice.randint(1, 8)) for _ in range(dice.randint(0, 6))]
    return board(tiers, ",".join(slopes))


def dots(line):
    """A point at least every pixel along a line."""
    line = np.array(line)
    return np.vstack([np.linspace(a, b, int(np.linalg.norm(b - a)) + 2) for a, b in pairwise(line)])


def gaps(these, those):
    return np.linalg.norm(np.reshape(these, (-1, 1, 2)) - np.reshape(those, (1, -1, 2)), axis=2)


def crosses(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    if {a, b} & {c, d} or side(a, b, c) * side(a, b, d) > 0 or side(c, d, a) * side(c, d, b) > 0:
        return None
    ends = side(c, d, a), side(c, d, b)
    return None if ends[0] == ends[1] else np.add(a, np.subtract(b, a) * ends[0] / (ends[0] - ends[1]))


def check(params):
    plan, places = layout(params), mountain(params)
    at, bridges = np.array(plan.at), [bridge.at for path in plan.paths for bridge in path.bridges]
    steps = {(low, high): plan.way([low, high]) for low, place in enumerate(places) for high in place.above}
    assert len(at) == len(places)
    assert ((at >= REACH) & (at <= [plan.width - REACH, plan.height - REACH])).all()
    assert (gaps(at, at) + 99 * np.eye(len(at))).min() >= 2 * REACH + 4, "squares touch"
    drawn = {segment for path in plan.paths for segment in pairwise(path.line)}
    assert drawn == {segment for line in steps.values() for segment in pairwise(line)}, "a line is not a step"
    for step, line in steps.items():
        points = dots(line)
        near = gaps(points, at)
        assert np.delete(near, step, axis=1).min() >= REACH + HALF_PATH + 2, f"{step} runs under a square"
        under_a_label = (np.abs(points[:, None] - (at[list(step)] + [0, 21.5])) < [10, 6.5]).all(axis=2).any(axis=1)
        in_sight = (near.min(axis=1) > REACH - 2) & ~under_a_label & (gaps(points, bridges) > HALF_BRIDGE).all(axis=1)
        assert in_sight.sum() >= 10, f"{step} is hidden"
    crossings = [found for one, other in combinations(drawn, 2) if (found := crosses(*one, *other)) is not None]
    assert (gaps(crossings, bridges) < 0.5).any(axis=1).all(), "a crossing has no bridge"
    assert (gaps(crossings, bridges) < 0.5).any(axis=0).all(), "a bridge crosses nothing"
    assert (gaps(bridges, at) >= REACH + 6).all(), "a square hides a bridge"


@pytest.mark.parametrize(
    "params",
    [
        VesuvioParams(),
        board("2,2,2", ",".join(["1-6:8"] * 6)),
        board("2,2,2", ",".join(["1-2:1"] * 6)),
        board("30,30,30", ",".join(["1-90:1"] * 6)),
        *map(random_board, range(25)),
    ],
    ids=lambda params: f"{params.tier_lengths} {params.slopes}",
)
def test_a_board_can_be_trusted(params):
    check(params)


@pytest.mark.slow
def test_a_thousand_boards_can_be_trusted():
    for seed in range(25, 1025):
        check(random_board(seed))


def test_the_picture_draws_the_layouts_lines_and_bridges():
    params = VesuvioParams()
    picture, paths = board_picture(params), layout(params).paths
    lines = {tuple(map(float, re.split("[ ,]", found))) for found in re.findall(r'<polyline points="(.*?)"', picture)}
    assert lines == {tuple(round(n, 1) for point in path.line for n in point) for path in paths}
    assert picture.count("rotate(") == sum(len(path.bridges) for path in paths) > 0
