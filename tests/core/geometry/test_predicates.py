import numpy as np
import pytest

from slt_gui.core.geometry.predicates import in_circle, orientation, orientations, point_at
from slt_gui.core.kernels import kernel
from tests.core.geometry.oracles import AWKWARD, area, awkward_sets, exact, sign


@kernel(interpret_below=0)
def both_signs(quadruples):
    signs = np.empty((len(quadruples), 2), np.int64)
    for index, four in enumerate(quadruples):
        a, b, c, d = point_at(four, 0), point_at(four, 1), point_at(four, 2), point_at(four, 3)
        signs[index, 0], signs[index, 1] = orientation(a, b, c), in_circle(a, b, c, d)
    return signs


def slow_signs(four):
    a, b, c, d = exact(four)
    minors = area(b, c, d), -area(a, c, d), area(a, b, d), -area(a, b, c)
    return [
        sign(area(a, b, c)),
        sign(sum((x * x + y * y) * minor for (x, y), minor in zip((a, b, c, d), minors))),
    ]


@pytest.mark.parametrize("name", AWKWARD)
def test_every_route_gives_the_sign_of_the_decimals(name):
    points = awkward_sets(24, seed=1)[name]
    quadruples = points[np.random.default_rng(0).integers(len(points), size=(250, 4))]
    expected = [slow_signs(four) for four in quadruples]
    assert both_signs(quadruples).tolist() == expected
    assert both_signs.interpreted(quadruples).tolist() == expected
    assert orientations(*quadruples.swapaxes(0, 1)[:3]).tolist() == [turn for turn, _ in expected]


def test_decimals_are_collinear_where_their_floats_are_not():
    assert orientation((0.1, 0.2), (0.2, 0.4), (0.3, 0.6)) == 0
    assert orientation((0.1, 0.2), (0.2, 0.4), (0.3, 0.600000000000001)) == 1
