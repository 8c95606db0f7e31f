"""Bounds by symmetrisation: a union over the labelings of the sample and a ghost sample."""

import math

from slt_gui.core.bounds.capacity import LN_2
from slt_gui.core.bounds.definition import (
    DELTA,
    DIMENSION,
    ERRORS,
    GROWTH_2N,
    RISK,
    Definition,
    N,
    Symbol,
    growth_at,
)
from slt_gui.core.bounds.setting import DoesNotApply, Setting
from slt_gui.core.bounds.tails import hypergeometric_tail_inverse
from slt_gui.core.bounds.wording import rounded_up
from slt_gui.core.certainty import whole

ANY_CLASS = "Any class."
_VAPNIK_CHERVONENKIS = "Vapnik and Chervonenkis 1971"
_GHOSTS = 4  # ghost points for each real one. Tuning this to the errors seen is not covered by the proof


def _log_growth_from_dimension(s: Setting) -> float:
    d = s.dimension
    if 2 * s.n < d:
        return 2 * s.n * LN_2
    return d * (1 + math.log(2 * s.n / d)) if d else 0.0


def _gap(s: Setting, base: str) -> float:
    if base == "vc-dimension":
        log_labelings = _log_growth_from_dimension(s)
    else:
        log_labelings = s.log_growth(2 * s.n) if base == "vc" else s.entropy
    return math.sqrt(8 / s.n * (log_labelings + s.log_over_delta(4)))


def _relative_deviation(s: Setting) -> float:
    a = (s.log_growth(2 * s.n) + s.log_over_delta(4)) / s.n
    return s.risk + 2 * a + 2 * math.sqrt(a * a + a * s.risk)


def _parrondo(s: Setting) -> float:
    return s.risk + (1 + math.sqrt(1 + s.n * (s.log_growth(2 * s.n) + s.log_over_delta(6)))) / s.n


def _devroye(s: Setting) -> float:
    if s.n < 3:
        raise DoesNotApply("needs at least 3 points")
    a = s.log_growth(s.n**2) + s.log_over_delta(4)
    return s.risk + (1 + math.sqrt(1 + (s.n - 2) * a / 2)) / (s.n - 2)


def _realizable(s: Setting) -> float:
    if s.errors:
        raise DoesNotApply("needs zero errors")
    return max(8, 2 * (s.log_growth(2 * s.n) + s.log_over_delta(2)) / LN_2) / s.n


def _least_marked(s: Setting) -> int:
    total = (1 + _GHOSTS) * s.n
    log_level = -s.log_growth(total) - s.log_over_delta(4)
    if s.errors == s.n:
        return total + 1
    return hypergeometric_tail_inverse(int(s.errors), s.n, total, log_level)


VC = Definition(
    name="vc",
    title="VC, from the growth function",
    kind="risk",
    formula=r"|R(h) - r| \le \sqrt{\frac{8}{n}\left(\ln \Pi(2n) + \ln\frac{4}{\delta}\right)}",
    symbols=(RISK, GROWTH_2N, N, DELTA),
    conditions=ANY_CLASS,
    source=_VAPNIK_CHERVONENKIS,
    compute=lambda s: s.risk + _gap(s, "vc"),
    two_sided=True,
)

VC_ANNEALED = Definition(
    name="vc-annealed",
    title="VC, from the annealed entropy",
    kind="risk",
    formula=r"|R(h) - r| \le \sqrt{\frac{8}{n}\left(H(2n) + \ln\frac{4}{\delta}\right)}",
    symbols=(
        RISK,
        Symbol("H(2n)", "the annealed entropy ln E N at 2n", lambda s: f"{s.entropy:.4g}"),
        N,
        DELTA,
    ),
    conditions="A known distribution. With a simulated entropy the value is an estimate.",
    source=_VAPNIK_CHERVONENKIS,
    compute=lambda s: s.risk + _gap(s, "vc-annealed"),
    two_sided=True,
    reads_points=True,
)

VC_DIMENSION = Definition(
    name="vc-dimension",
    title="Textbook VC",
    kind="risk",
    formula=r"|R(h) - r| \le \sqrt{\frac{8}{n}\left(d\left(1 + \ln\frac{2n}{d}\right)"
    r" + \ln\frac{4}{\delta}\right)}",
    symbols=(RISK, DIMENSION, N, DELTA),
    conditions="Any class. Where 2n < d, 2n ln 2 stands for d(1 + ln(2n/d)).",
    source=_VAPNIK_CHERVONENKIS + ", with Sauer's lemma",
    compute=lambda s: s.risk + _gap(s, "vc-dimension"),
    two_sided=True,
)

VC_EXCESS = Definition(
    name="vc-excess",
    title="VC, excess risk",
    kind="excess",
    formula=r"R(\hat{h}) - \min_h R(h) \le \varepsilon + \sqrt{\frac{\ln(1/\delta)}{n}}",
    symbols=(Symbol("ε", "the gap of the VC bound", lambda s: rounded_up(_gap(s, s.base))), N, DELTA),
    conditions="The exact ERM. It holds with probability 1 − 2δ.",
    source=_VAPNIK_CHERVONENKIS + ", with Hoeffding's bound for the best member",
    compute=lambda s: _gap(s, s.base) + math.sqrt(s.log_over_delta() / s.n),
    deltas_spent=2,
)

RELATIVE_DEVIATION = Definition(
    name="relative-deviation",
    title="Relative deviation",
    kind="risk",
    formula=r"R(h) \le r + 2a + 2\sqrt{a^2 + ar}, \quad a = \frac{1}{n}\ln\frac{4\Pi(2n)}{\delta}",
    symbols=(RISK, GROWTH_2N, N, DELTA),
    conditions=ANY_CLASS,
    source="Vapnik; Anthony and Shawe-Taylor 1993",
    compute=_relative_deviation,
)

PARRONDO = Definition(
    name="parrondo",
    title="Parrondo and Van den Broek",
    kind="risk",
    formula=r"|R(h) - r| \le \frac{1 + \sqrt{1 + nA}}{n}, \quad A = \ln\frac{6\Pi(2n)}{\delta}",
    symbols=(RISK, GROWTH_2N, N, DELTA),
    conditions=ANY_CLASS,
    source="Parrondo and Van den Broek 1993",
    compute=_parrondo,
    two_sided=True,
)

DEVROYE = Definition(
    name="devroye",
    title="Devroye",
    kind="risk",
    formula=r"|R(h) - r| \le \frac{1 + \sqrt{1 + (n-2)A/2}}{n-2}, \quad A = \ln\frac{4\Pi(n^2)}{\delta}",
    symbols=(RISK, growth_at("n²", lambda n: n * n), N, DELTA),
    conditions="Any class, and at least 3 points.",
    source="Devroye 1982",
    compute=_devroye,
    two_sided=True,
)

REALIZABLE = Definition(
    name="realizable",
    title="Realizable",
    kind="risk",
    formula=r"R(h) \le \max\left(\frac{8}{n}, \frac{2}{n}\log_2\frac{2\Pi(2n)}{\delta}\right)",
    symbols=(GROWTH_2N, N, DELTA),
    conditions="A hypothesis with no training errors.",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth 1989",
    compute=_realizable,
)

HYPERGEOMETRIC = Definition(
    name="hypergeometric",
    title="Hypergeometric",
    kind="risk",
    formula=r"R(h) \le \frac{\max(1, K - 1 - k)}{4n}, \quad"
    r" \mathrm{Hyp}(k; n, K, 5n) \le \frac{\delta}{4\Pi(5n)}",
    symbols=(
        ERRORS,
        Symbol(
            "K",
            "the least number of errors among 5n points that is ruled out",
            lambda s: whole(_least_marked(s)),
        ),
        growth_at("5n", lambda n: 5 * n),
        N,
        DELTA,
    ),
    conditions="Any class. K is the least number of marked items among 5n such that n draws without "
    "replacement give at most k of them with probability at most δ/4Π(5n). It is not monotone in n.",
    source="Leboeuf, LeBlanc and Marchand 2021",
    compute=lambda s: max(1, _least_marked(s) - 1 - s.errors) / (_GHOSTS * s.n),
    whole_errors=True,
)
