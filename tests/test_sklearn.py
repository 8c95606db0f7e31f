import numpy as np
import pytest

pytest.importorskip("sklearn")

from sklearn.utils.estimator_checks import check_estimator

from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.sklearn import ERMClassifier


def test_the_estimator_checks():
    results = check_estimator(ERMClassifier(effort=0.02), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_it_is_the_exact_erm_with_the_users_labels():
    xs, labels = np.arange(7.0)[:, None], np.array(["no", "yes", "yes", "no", "yes", "yes", "no"])
    one = ERMClassifier("intervals").fit(xs, labels)
    assert (one.errors_, one.exact_, one.score(xs, labels)) == (1, True, 6 / 7)
    two = one.set_params(hypothesis_class=hypothesis_class("interval-unions", k=2)).fit(xs, labels)
    assert (two.predict(xs) == labels).all()
    with pytest.raises(ValueError, match="no class named"):
        ERMClassifier("nothing").fit(xs, labels)
