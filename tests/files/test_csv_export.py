import csv
import io
from itertools import repeat

import numpy as np
import pytest

from slt_gui.core.report import Table
from slt_gui.core.sample import Sample
from slt_gui.files import csv_export
from slt_gui.files.csv_export import labelings_csv, points_csv, save_points, save_table, table_csv
from slt_gui.files.tables.reading import read_sample

rng = np.random.default_rng(0)
SAMPLES = [
    Sample(rng.normal(size=(50, 2)) * 10.0 ** rng.integers(-30, 30, (50, 2)), rng.random(50) < 0.5),
    Sample([(39.1, 3750), (46.5, 5200.125)], [1, -1], axis_names=("größe, mm", 'mass "g"')),
    Sample([(0, 0), (0, 1), (1, 0), (1, 1)], [-1, 1, 1, -1], axis_names=("=1+1", "-b"), outcome_name="kind"),
    Sample([(0, 1), (1, 2), (2, 3)], [1, 1, -1], axis_names=("0", "1")),
    Sample([(1, 234)], [-1]),
    Sample([0.1, 0.2], [1, 1]),
    Sample(rng.random((6, 4)), [1, -1] * 3),
    Sample([1, 2, 3], targets=[0.5, -1e-7, 1 / 3]),
]


@pytest.mark.parametrize("sample", SAMPLES, ids=repr)
def test_exported_points_read_back_the_same(tmp_path, sample):
    save_points(tmp_path / "points.csv", sample)
    assert read_sample(tmp_path / "points.csv") == sample


def test_points_are_written_as_the_decimals_that_the_user_sees():
    assert points_csv(Sample([(0.1 + 0.2, -3750)], [0]), "\t") == "x\ty\tlabel\r\n0.3\t-3750\t-1\r\n"


def test_control_characters_are_dropped():
    table = Table("t", ("a\x1b[2J\x07", "\x1b=b\u202e"), (("c\x00\x9b", "می‌رود"),))
    assert table_csv(table) == "a[2J,'=b\r\nc,می‌رود\r\n"


def test_a_table_keeps_every_digit_and_no_formula(tmp_path):
    rows = ((" =SUM(A1)", 0.1 + 0.2), ("@a;+b", -(2**70)), ("\t-1", None), ("δ", np.float64("nan")))
    save_table(tmp_path / "table.csv", table := Table("t", ("=name", "value"), rows))
    assert list(csv.reader(io.StringIO(table_csv(table)))) == [
        ["'=name", "value"],
        ["'=SUM(A1)", "0.30000000000000004"],
        ["'@a;'+b", "-1180591620717411303424"],
        ["'-1", ""],
        ["δ", ""],
    ]
    assert (tmp_path / "table.csv").read_bytes() == table_csv(table).encode("utf-8-sig")


def test_labelings(monkeypatch):
    text = labelings_csv([np.array([1, -1]), [1, 1]], 2, ["impossible", "achievable"])
    assert text.split("\r\n") == ["point 1,point 2,status", "1,-1,impossible", "1,1,achievable", ""]
    monkeypatch.setattr(csv_export, "MOST_LABELING_CELLS", 100)
    with pytest.raises(ValueError, match="more than 50 labelings"):
        labelings_csv(repeat([1, 1]), 2)
