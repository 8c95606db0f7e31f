"""The laws that a class obeys on any set of points."""

import math
import pickle
from itertools import chain, islice

import numpy as np

from slt_gui.core.capacity.growth import growth
from slt_gui.core.capacity.realization import minimal_obstruction
from slt_gui.core.hypothesis_class import score_of
from slt_gui.core.hypothesis_class.checks.cases import Case, require
from slt_gui.core.hypothesis_class.checks.outlines import require_true_outline
from slt_gui.core.picture import Box, Reason
from slt_gui.core.search.budget import Budget
from slt_gui.core.search.state import SearchState

_IMPOSSIBLE_LABELINGS_TRIED = 4


def decide_matches_the_table(case: Case) -> None:
    for labeling, decision, is_achievable in zip(case.labelings, case.decisions, case.is_achievable):
        if decision.hypothesis is None:
            require(
                not (decision.exact and is_achievable), "{} is achievable, but called impossible", labeling
            )
        else:
            given = case.require_member(decision.hypothesis)
            require((given == labeling).all(), "the witness for {} gives {}", labeling, given)
            require(
                decision.exact or decision.tied,
                "a witness is proof, but the one for {} is marked inexact",
                labeling,
            )


def maximize_is_optimal(case: Case) -> None:
    for weights in case.weight_rows if case.is_solvable else ():
        hypothesis = case.hypothesis_class.maximize(case.points, weights)
        score, best = weights @ case.require_member(hypothesis), case.best_known(weights)
        require(
            score == best, "with weights {}, {!r} scores {}; the best is {}", weights, hypothesis, score, best
        )


def a_maximizer_is_optimal(case: Case) -> None:
    if maximize := case.hypothesis_class.maximizer(case.points):
        for weights in case.weight_rows:
            score, best = weights @ case.require_member(maximize(weights)), case.best_known(weights)
            require(
                score == best,
                "with weights {}, its maximizer scores {}; the best is {}",
                weights,
                score,
                best,
            )


def search_is_honest(case: Case) -> None:
    """Attempts never get worse, no ceiling is below the truth, and unlimited effort ends at the optimum."""
    for effort in (1e-9, math.inf if case.is_solvable else case.effort):
        for weights in case.weight_rows[::2]:
            attempts = list(case.hypothesis_class.search(case.points, weights, effort))
            require(attempts, "search yields nothing with effort {}", effort)
            best, previous = case.best_known(weights), -math.inf
            for attempt in attempts:
                score = int(weights @ case.require_member(attempt.hypothesis))
                ceiling = score if attempt.ceiling is None else attempt.ceiling
                require(score >= previous, "with weights {}, an attempt is worse than the last", weights)
                require(
                    ceiling >= max(best, score),
                    "with weights {}, {} beats ceiling {}",
                    weights,
                    best,
                    ceiling,
                )
                require(0 <= attempt.progress <= 1, "progress is {}", attempt.progress)
                previous = score
            require(effort < math.inf or ceiling <= score + 1, "with weights {}, it ends unproved", weights)


def a_resumed_search_keeps_what_was_known(case: Case) -> None:
    subject = case.hypothesis_class
    for weights in case.weight_rows[3::4]:
        start = next(subject.search(case.points, weights, 1e-9))
        before = SearchState(case.points, weights, start=start)
        for attempt in subject.resume(case.points, weights, case.effort, start):
            case.require_member(attempt.hypothesis)
            after = SearchState(case.points, weights, start=attempt)
            is_no_worse = before.lower_bound <= after.lower_bound and after.loss <= before.loss
            require(is_no_worse, "with weights {}, it falls back from {} to {}", weights, start, attempt)
            ceiling = after.ceiling
            require(
                ceiling >= case.best_known(weights), "with weights {}, {} is no ceiling", weights, ceiling
            )


def answers_repeat_and_leave_their_arguments_alone(case: Case) -> None:
    for weights, member in islice(zip(case.weight_rows, case.members), 3, 7):
        points, copied = case.points.copy(), weights.copy()
        *_, again = case.hypothesis_class.search(points, copied, case.effort)
        require((points == case.points).all() and (copied == weights).all(), "the arguments were changed")
        require(again.hypothesis.describe() == member.describe(), "{!r}, then {!r}", member, again.hypothesis)


def maxima_match_the_table(case: Case) -> None:
    if case.is_solvable:
        for rows in (case.weight_rows, case.labelings):
            found, best = case.hypothesis_class.maxima(case.points, rows), list(map(case.best_known, rows))
            require(
                np.array_equal(found, best), "maxima gives {}, not {}, for {}", found, best, rows.tolist()
            )


def count_matches_the_table(case: Case) -> None:
    count = case.hypothesis_class.count(case.points, 1.0)
    least, most = case.is_achievable.sum(), (~case.is_impossible).sum()
    require(count is None or least <= count <= most, "count gives {}, not {}", count, least)
    bound = case.hypothesis_class.count_at_least(case.points, 1.0)
    require(bound is None or bound <= most, "count_at_least gives {}, but there are {}", bound, most)


def labelings_match_the_table(case: Case) -> None:
    direct = case.hypothesis_class.labelings(case.points)
    if direct is not None:
        listed = [tuple(each.tolist()) for each in islice(direct, len(case.labelings) + 1)]
        missing = set(map(tuple, case.labelings[case.is_achievable].tolist())) - set(listed)
        extra = set(listed) - set(map(tuple, case.labelings[~case.is_impossible].tolist()))
        require(len(set(listed)) == len(listed), "a labeling is listed twice")
        require(
            not missing and not extra, "the list lacks {}, and adds {}", missing or "none", extra or "none"
        )


def conflicts_are_impossible_and_explained(case: Case) -> None:
    impossible = case.labelings[case.is_impossible] if case.is_solvable else case.labelings[:0]
    for labeling in impossible[:: 1 + len(impossible) // _IMPOSSIBLE_LABELINGS_TRIED]:
        rows = minimal_obstruction(case.hypothesis_class, case.points, labeling, Budget(1.0))
        agrees = (case.labelings[case.is_achievable][:, rows] == labeling[rows]).all(axis=1)
        require(not agrees.any(), "{} is achievable on rows {}, which are called a conflict", labeling, rows)
        reason = case.hypothesis_class.explain(case.points[rows], labeling[rows])
        if reason is not None:
            require(isinstance(reason, Reason) and reason.sentence, "explain gives {!r}", reason)
            is_drawable = all(line.shape[1:] == (2,) and np.isfinite(line).all() for line in reason.lines)
            require(is_drawable, "the lines that explain {} are not finite, of shape (k, 2)", labeling)


def tightening_loses_no_score(case: Case) -> None:
    if case.hypothesis_class.has_tightest_fit:
        for weights, member in zip(case.weight_rows, case.members):
            tight = case.hypothesis_class.tighten(member, case.points, weights)
            loss = score_of(member, case.points, weights) - weights @ case.require_member(tight)
            require(loss <= 0, "with weights {}, {!r} scores less than {!r}", weights, tight, member)


def kept_examples_rebuild_the_labeling(case: Case) -> None:
    """For best members and for others, with few enough examples, in any order."""
    subject = case.hypothesis_class
    for tightest in (False, True) if subject.has_tightest_fit else (False,):
        if (scheme := subject.compression_scheme(tightest)) is None:
            continue
        for weights, member in chain(*(zip(case.weight_rows, case.members[at:]) for at in (0, 1))):
            labeling = np.sign(weights) * (member.predict_canonical(case.points) * weights > 0)
            rows = scheme.keep(member, case.points, labeling)
            require(
                len(rows) <= scheme.size, "{} keeps {} examples, not {}", labeling, len(rows), scheme.size
            )
            require(labeling[rows].all(), "{} keeps rows {}, and one of them has no label", labeling, rows)
            given = case.require_member(rebuilt := scheme.rebuild(case.points[rows], labeling[rows]))
            require((given * labeling >= 0).all(), "rows {} of {} are rebuilt as {}", rows, labeling, given)
            for order in (rows[::-1], np.roll(rows, 1)):
                again = scheme.rebuild(case.points[order], labeling[order])
                require(
                    again == rebuilt, "rows {} rebuild {!r}, but rows {} {!r}", rows, rebuilt, order, again
                )


def declared_facts_hold(case: Case) -> None:
    subject, found = case.hypothesis_class, int(case.is_achievable.sum())
    require(found <= growth(subject, case.n).value, "{} labelings exceed the declared growth", found)
    if subject.closed_under_complement:
        lacks_complement = case.is_achievable & case.is_impossible[::-1]
        require(not lacks_complement.any(), "it is declared closed under complement, and is not")


def members_pickle(case: Case) -> None:
    for member in case.members[::3]:
        copy = pickle.loads(pickle.dumps(member))
        same = np.array_equal(copy.predict_canonical(case.points), member.predict_canonical(case.points))
        require(same and copy.describe() == member.describe(), "{!r} comes back as {!r}", member, copy)


def outlines_agree_with_predictions(case: Case) -> None:
    for member in case.members[::3]:
        require_true_outline(member, Box.around(case.points).padded(0.2))


POINT_LAWS = (
    decide_matches_the_table,
    maximize_is_optimal,
    a_maximizer_is_optimal,
    search_is_honest,
    a_resumed_search_keeps_what_was_known,
    answers_repeat_and_leave_their_arguments_alone,
    maxima_match_the_table,
    count_matches_the_table,
    labelings_match_the_table,
    conflicts_are_impossible_and_explained,
    tightening_loses_no_score,
    kept_examples_rebuild_the_labeling,
    declared_facts_hold,
    members_pickle,
    outlines_agree_with_predictions,
)
