import itertools
import pickle

import numpy as np
import pytest

from slt_gui.core.distributions.catalogue import distribution
from slt_gui.core.experiments import run_experiment
from slt_gui.core.learners.catalogue import learner
from slt_gui.core.learners.linear import ScaledMonomials
from slt_gui.core.risk import empirical_risk
from slt_gui.core.sample import Sample


@pytest.mark.parametrize("name", ["perceptron", "logistic", "network"])
def test_the_last_step_is_the_fit(name):
    sample, descent = distribution("moons").draw(40), learner(name, max_steps=30)
    steps = pickle.loads(pickle.dumps(list(descent.steps(sample, seed=4))))
    assert [step.number for step in steps] == list(range(31))
    assert (steps[-1].predictor.score(sample.points) == descent.fit(sample, 4).score(sample.points)).all()
    assert steps[-1].errors == round(40 * empirical_risk(steps[-1].predictor, sample))


def test_the_perceptron_adds_a_mistake_at_each_step_and_stops_when_there_is_none():
    sample = distribution("random-line").draw(20)
    steps = list(learner("perceptron").steps(sample))
    assert not steps[0].weights.any() and steps[-1].errors == 0 and steps[-1].progress == 1
    for before, after in itertools.pairwise(steps):
        signed = sample.labels[after.rows[0]] * np.r_[1, sample.points[after.rows[0]]]
        assert signed @ before.weights <= 0
        assert after.weights == pytest.approx(before.weights + signed)


@pytest.mark.parametrize(("n", "risk"), [(10, 0.1), (100, 0.013)])
def test_the_perceptron_on_random_lines(n, risk):
    laws = (distribution("random-line", target=seed) for seed in range(300))
    risks = [law.risk(learner("perceptron").fit(law.draw(n, law.target), law.target)).value for law in laws]
    assert np.mean(risks) == pytest.approx(risk, rel=0.15)


def test_logistic_regression_misses_the_fewest_errors(data_dir):
    from scipy.optimize import minimize

    table = np.loadtxt(data_dir / "in.dta")
    sample, signed = Sample(table[:, :2], table[:, 2]), np.c_[np.ones(35), table[:, :2]] * table[:, 2:]
    optimum = minimize(lambda weights: np.logaddexp(0, -signed @ weights).mean(), np.zeros(3), tol=1e-10)
    assert np.count_nonzero(signed @ optimum.x <= 0) == 22
    *_, last = learner("logistic", max_steps=20_000).steps(sample)
    assert optimum.fun <= last.loss < optimum.fun + 0.002
    values = run_experiment("sgd", points=sample, trials=20).values
    assert values["erm_errors"] == 9 and 17 <= values["final_errors"] <= 23


def test_the_networks_gradient_against_finite_differences():
    network, sample, rng = (
        learner("network", units=3),
        distribution("moons").draw(9),
        np.random.default_rng(0),
    )
    weights = network.start(2, rng)

    def loss(at):
        return np.logaddexp(
            0, -sample.labels * network.model(ScaledMonomials(2), at).predict(sample.points)
        ).mean()

    slopes = [(loss(weights + step) - loss(weights - step)) / 2e-6 for step in np.eye(len(weights)) * 1e-6]
    gradient = network.gradient(weights, np.c_[np.ones(9), sample.points], sample.labels)
    assert gradient == pytest.approx(slopes, abs=1e-7)


def test_the_network_learns_what_no_line_can_in_any_units():
    law = distribution("disc", noise=0)
    sample, test = (
        Sample(each.points * (1, 1000), each.labels) for each in (law.draw(300), law.draw(1000, 1))
    )
    assert empirical_risk(learner("network").fit(sample), test) < 0.06
