"""A learner's fit to the user's points: its predictor, its errors and its bound, in words."""

from __future__ import annotations

import math
import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from slt_gui.core.bounds import Bound, Evidence, HeldOut, Provenance, headline
from slt_gui.core.certainty import counted, wrong
from slt_gui.core.hypotheses import Predictor
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.learners.base import Learner
from slt_gui.core.learners.descent import Descent
from slt_gui.core.learners.perceptron import Perceptron
from slt_gui.core.refusal import Refusal
from slt_gui.core.risk import empirical_risk, mistakes_on
from slt_gui.core.selection.framing import provenance_for
from slt_gui.core.tasks import REGRESSION, Task
from slt_gui.reports.descent import DescentPosition, descend
from slt_gui.reports.side_by_side import written
from slt_gui.reports.workings import Problem, Workings

# The learners that show their workings. Each function takes the learner and a `Problem`, and makes the fit.
_WORKINGS = {
    "surrogate": "surrogates:surrogate_workings",
    "svm": "svm:svm_workings",
    "tangent": "tangent:tangent_workings",
    "gibbs": "pac_bayes:gibbs_workings",
    "adaboost": "boosting:boosting_workings",
    **dict.fromkeys(("ridge", "lasso", "kernel-ridge"), "regularisation:regularisation_workings"),
}


@dataclass(frozen=True, eq=False)
class Learned:
    learner: Learner
    predictor: Predictor
    predictions: np.ndarray  # at the training points
    training: float  # the share that is wrong, or the mean squared error
    test: float | None
    test_size: int
    guarantee: str  # the bound on its true risk, or why there is none
    bound: Bound | None  # proved for this predictor: the test set's, or else its own or its class's
    rule: str
    position: DescentPosition | None
    workings: Workings | None = None
    test_spread: float | None = None  # the standard error of a mean squared `test` error
    test_mistakes: np.ndarray | None = None  # the places of the test points that it labels wrongly
    progress: float = 1.0  # below 1 in a preview of a slow fit

    @property
    def n(self) -> int:
        return len(self.predictions)

    @property
    def errors(self) -> int:
        return round(self.training * self.n)

    @property
    def task(self) -> Task:
        return self.predictor.task

    @property
    def name(self) -> str:
        position, name = self.position, self.learner.describe()
        return (
            name
            if position is None or position.number == position.last
            else f"{name} at step {position.number:,}"
        )

    @property
    def sentence(self) -> str:
        if self.task is REGRESSION:
            error = f"mean squared error {self.training:.4g}" if self.n else "no points to fit"
            return f"{self.name}: {error}" + (
                "" if self.test is None else f", and {self.test:.4g} on the test set"
            )
        words = f"{self.name}: {wrong(self.errors, self.n)}"
        return words if self.test is None else f"{words}, test error {written(self.test)}"

    @property
    def summary(self) -> str:
        return f"{self.sentence}. {self.outcome}"

    @property
    def outcome(self) -> str:
        """The rule or, for a descent, the loss and the number of steps."""
        if (position := self.position) and isinstance(self.learner, Descent):
            loss = f"{self.learner.surrogate.name} {position.loss:.3g}"
            return f"It has {loss}. It ends after {counted(position.last, 'step')}."
        return f"It predicts by {self.rule}."


def learn(learner: Learner, problem: Problem, step: int | None = None) -> Learned:
    """Fit a learner. One that descends stops at `step`, or with None goes on to its end."""
    sample = learner.checked(problem.sample)
    position, workings = None, None
    if learner.name in _WORKINGS:
        workings = pkgutil.resolve_name(f"{__package__}.{_WORKINGS[learner.name]}")(learner, problem)
        predictor = workings.predictor.fitted_to(sample)
    elif isinstance(learner, Descent):
        predictor, position = descend(learner, sample, problem.seed, step)
        if isinstance(learner, Perceptron) and len(sample):
            from slt_gui.reports.perceptron import perceptron_workings  # no proof is needed at launch

            workings = perceptron_workings(learner, sample, problem.seed, predictor, position)
    else:
        predictor = learner.fit(sample, problem.seed)
    predictions, training = predictor.predict_canonical(sample.points), empirical_risk(predictor, sample)
    return scored(learner, problem, predictor, predictions, training, position, workings)


def scored(
    learner: Learner,
    problem: Problem,
    predictor: Predictor,
    predictions: np.ndarray,
    training: float,
    position: DescentPosition | None = None,
    workings: Workings | None = None,
) -> Learned:
    """Return a fit with its test error and its bound."""
    test_sample, bound, spread = problem.test_sample, None, None
    test, test_size, wrong = None, len(test_sample or ()), None
    if test_sample and test_sample.is_regression:
        test = empirical_risk(predictor, test_sample)
    elif test_sample:
        wrong = test_sample.points[mistakes_on(predictor, test_sample)]
        test = len(wrong) / test_size
    if test is not None and math.isnan(test):
        raise Refusal("a feature has no value at some test point; change it")
    if predictor.task is REGRESSION:
        guarantee = "The VC bounds are for two labels, so none is given for real values."
        if test_sample and test_size > 1:
            squares = (predictor.predict_canonical(test_sample.points) - test_sample.targets) ** 2
            with np.errstate(over="ignore", invalid="ignore"):
                spread = float(squares.std(ddof=1)) / math.sqrt(test_size)
    else:
        fits_tested = workings.fits_tested if workings else 1
        if position and position.number < position.last:
            fits_tested *= position.last + 1
        evidence = _evidence(learner, problem, training, test, fits_tested)
        if evidence.test or isinstance(evidence.capacity, HypothesisClass):
            bound = headline(evidence)
        guarantee = _guarantee(bound)
        if workings and workings.bound and not test_sample:
            bound = workings.bound
        if workings and workings.guarantee:
            guarantee = f"{workings.guarantee} {guarantee}" if test_sample else workings.guarantee
    rule = predictor.describe()
    return Learned(
        learner,
        predictor,
        predictions,
        training,
        test,
        test_size,
        guarantee,
        bound,
        rule,
        position,
        workings,
        spread,
        wrong,
    )


def improving_fits(learner: Learner, problem: Problem, step: int | None = None) -> Iterator[Learned]:
    """Yield what `learn` returns, and before it the votes so far of an AdaBoost that is slow."""
    if learner.name == "adaboost":
        from slt_gui.core.learners.boosting import AdaBoost  # not at launch
        from slt_gui.reports.boosting import rounds_to_preview

        assert isinstance(learner, AdaBoost)
        for done in rounds_to_preview(learner, problem.sample):
            yield replace(learn(learner.at_level(done), problem), progress=done / learner.rounds)
    yield learn(learner, problem, step)


def _evidence(
    learner: Learner, problem: Problem, training: float, test: float | None, fits_tested: int
) -> Evidence:
    sample, provenance, held_out = problem.sample, problem.provenance, None
    hypothesis_class, n = learner.output_class(sample.points.shape[1]), len(sample)
    if hypothesis_class is not None:
        provenance = provenance_for(hypothesis_class, sample, provenance)
    if problem.test_sample and test is not None:
        size = len(problem.test_sample)
        held_out = HeldOut(size, round(test * size), _among_steps(problem.test_provenance, fits_tested))
    errors = round(training * n)
    return Evidence(hypothesis_class, n, errors, problem.delta, provenance, held_out, kept=learner.most_kept)


def _among_steps(provenance: Provenance, steps: int) -> Provenance:
    """Count each step as a candidate, since the user may stop at the one with the least test error."""
    if steps == 1 or (provenance.candidates > 1 and not provenance.divides_delta):
        return provenance
    return replace(provenance, candidates=provenance.candidates * steps, divides_delta=True)


def _guarantee(leading: Bound | None) -> str:
    if leading is None:
        return "No VC bound is given for this learner. A test set gives a bound."
    source, capacity = "Test-set bound", leading.evidence.capacity
    if leading.kind != "held-out" and isinstance(capacity, HypothesisClass):
        source = f"Bound for {capacity.title.lower()}"
    if not leading.applies:
        return f"{source}: it {leading.reason}."
    return leading.conditions.after(f"{source}: true risk ≤ {leading}")
