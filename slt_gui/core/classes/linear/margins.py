"""Widest margins in floats, and the bases in which to measure them. What is found here is checked elsewhere.

The point of the signed vectors' hull that is nearest to the origin is the normal of the widest margin, and
non-negative least squares finds it.

Reference: Lawson and Hanson, *Solving Least Squares Problems*, chapter 23.
"""

from functools import lru_cache

import numpy as np

from slt_gui.core.classes.linear.member import FeatureMap

MOST_AT_ONCE = 1500  # more rows than this are solved through a working set
_WORKING = 250
_RIDGE = 1e-9
_MOST_WHITENED = 2000
_WEIGHT_OF_HEIGHT = 0.01  # against steepness, in the smooth basis


def even_basis(values: np.ndarray) -> np.ndarray:
    """Return a basis in which the rows point evenly in all directions, which suits arithmetic.

    Far points would otherwise set the scale, and crowd the near ones together (Tyler's iteration).
    """
    rows = values[:: 1 + len(values) // _MOST_WHITENED]
    for _ in range(2 + values.shape[1] // 8):
        basis = _whitening(rows)
        rows = rows / (lengths(rows @ basis) + 1e-6)
    return basis


def smooth_basis(features: FeatureMap, columns: list[int], points: np.ndarray) -> np.ndarray:
    """Return a basis in which a short vector is a function that is gentle around the points.

    A margin that is wide in this basis also looks wide on the canvas.
    """
    low, high = points.min(axis=0), points.max(axis=0)
    spreads, widest = high - low, (high - low).max() or 1.0
    # Axes of like size are taken to have the same units, so that nearly collinear points get some room.
    extents = np.where(spreads > 0, np.maximum(spreads, np.minimum(widest / 2, 10 * spreads)), widest)
    probes = (low + high) / 2 + extents * _probe_pairs(points.shape[1], len(columns))
    ones, others = np.split(features.evaluate(probes)[:, columns], 2)
    rows = np.concatenate([ones - others, _WEIGHT_OF_HEIGHT * ones, _WEIGHT_OF_HEIGHT * others])
    return _whitening(rows[np.isfinite(rows).all(axis=1)])


@lru_cache
def _probe_pairs(coordinates: int, features: int) -> np.ndarray:
    """Return random points in the cube [−0.6, 0.6]ᵈ, followed by a near neighbour of each."""
    rng = np.random.default_rng(0)
    points = rng.uniform(-0.6, 0.6, (60 + 6 * features, coordinates))
    return np.concatenate([points, points + rng.normal(0, 0.1, points.shape)])


def _whitening(rows: np.ndarray) -> np.ndarray:
    """Return a basis in which the columns are about orthonormal. It is triangular, so surely invertible."""
    scales = np.abs(rows).max(axis=0, initial=1e-150)
    triangle = np.linalg.qr(np.concatenate([rows / scales, _RIDGE * np.eye(len(scales))]), mode="r")
    return np.triu(np.linalg.inv(triangle)) / scales[:, None]


def lengths(rows: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]


def widest_margin(signed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the point of the rows' hull that is nearest to the origin, and the rows that give it."""
    if len(signed) <= MOST_AT_ONCE:
        return nearest_to_origin(signed)
    working = np.arange(0, len(signed), len(signed) // _WORKING)
    for _ in range(200):
        normal, support = nearest_to_origin(signed[working])
        support, margins, width = working[support], signed @ normal, normal @ normal
        if margins.min() > 0.999 * width or len(support) > len(normal) or width < 1e-24:
            break
        # The rows that were tight stay, so the margin shrinks each time; those that were near stay for speed.
        near = working[np.argsort(margins[working])[:_WORKING]]
        working = np.unique(np.concatenate([support, near, np.argpartition(margins, _WORKING)[:_WORKING]]))
    return normal, support


def nearest_to_origin(signed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`widest_margin`, on all the rows at once."""
    from scipy.optimize import nnls

    count, dimension = signed.shape
    system, wanted = np.ones((dimension + 1, count)), np.zeros(dimension + 1)
    system[:-1], wanted[-1] = signed.T, 1
    try:
        shares, distance = nnls(system, wanted, maxiter=100 * (dimension + 2))
    except (RuntimeError, np.linalg.LinAlgError):
        return np.zeros(dimension), np.arange(1)
    support = np.flatnonzero(shares)
    normal = shares @ signed / shares.sum()
    if distance < 1e-5 and len(support) <= dimension:  # the sum has cancelled, so solve for the normal
        normal = np.linalg.lstsq(signed[support], np.ones(len(support)))[0]
        with np.errstate(over="ignore"):  # a margin that small becomes none
            normal /= normal @ normal + 1e-100
    return normal, support
