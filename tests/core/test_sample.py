import numpy as np
import pytest

from slt_gui.core.sample import as_points


def test_a_narrow_column_beside_a_wide_one_means_the_decimals_it_shows():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": [1, 2, 3], "b": np.float32([0.1, 0.2, 0.3])})
    assert as_points(frame).tolist() == [[1, 0.1], [2, 0.2], [3, 0.3]]
