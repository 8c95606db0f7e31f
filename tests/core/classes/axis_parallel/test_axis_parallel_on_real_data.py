import pytest

from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.erm import erm
from slt_gui.files.tables.reading import read_sample

PENGUINS = {"x": "bill_length_mm", "y": "bill_depth_mm", "label": "species", "positive": "Chinstrap"}


@pytest.mark.filterwarnings("ignore:.*rows left out")
@pytest.mark.parametrize(
    ("file", "reading", "errors"),
    [
        ("synth.tr", {}, {"stumps": 37, "rectangles": 31, "trees": 28}),
        ("in.dta", {}, {"stumps": 13, "rectangles": 9, "trees": 1}),
        ("features.train", {"label": 1, "positive": "1", "negative": "5"}, {"stumps": 5}),
        ("iris.2D.arff", {"positive": "Iris-virginica"}, {"stumps": 6, "rectangles": 6, "trees": 3}),
        ("penguins.csv", PENGUINS, {"stumps": 59, "rectangles": 15, "trees": 17}),
    ],
)
def test_fewest_errors(data_dir, file, reading, errors):
    sample = read_sample(data_dir / file, **reading)
    fits = {name: erm(hypothesis_class(name), sample) for name in errors}
    assert {name: fit.errors for name, fit in fits.items() if fit.exact} == errors
