"""The check that a drawn region is the predicted one."""

import numpy as np

from slt_gui.core.hypotheses import Classifier
from slt_gui.core.hypothesis_class.checks.cases import require
from slt_gui.core.picture import Box

_PROBES = 48
_BLUR = 0.005  # an outline may miss the true boundary by this share of the box
_COMPASS = np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)])


def require_true_outline(hypothesis: Classifier, box: Box) -> None:
    """Require the outline to hold just those probes, away from the boundary, that are predicted +1."""
    picture = hypothesis.outline(box) if hypothesis.coordinates <= 2 else None
    if picture is None:
        return
    require(all(np.isfinite(ring).all() for ring in picture.region), "{!r} has a broken outline", hypothesis)
    shares = np.random.default_rng(0).uniform(0.03, 0.97, (_PROBES, 1, 2)) + _BLUR * _COMPASS
    xs = (
        box.left * (box.right / box.left) ** shares[..., 0]
        if box.log_x
        else box.left + box.width * shares[..., 0]
    )
    probes = np.stack([xs, box.bottom + box.height * shares[..., 1]], axis=-1).reshape(-1, 2)
    predicted = hypothesis.predict(probes).reshape(_PROBES, -1) > 0
    drawn = is_inside(picture.region, probes).reshape(_PROBES, -1)
    wrong = (predicted != drawn).all(axis=1) & (predicted == predicted[:, :1]).all(axis=1)
    where = probes[:: len(_COMPASS)][wrong][:1]
    require(not wrong.any(), "the outline of {!r} in {} is wrong at {}", hypothesis, box, where)


def is_inside(rings: tuple[np.ndarray, ...], points: np.ndarray) -> np.ndarray:
    """Return whether each point is inside by the even-odd rule."""
    if not rings:
        return np.zeros(len(points), dtype=bool)
    x0, y0 = np.concatenate(rings).T
    x1, y1 = np.concatenate([np.roll(ring, 1, axis=0) for ring in rings]).T
    x, y = points[:, :1], points[:, 1:]
    is_left_of_edge = ((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)) == (y1 > y0)
    return (((y0 > y) != (y1 > y)) & is_left_of_edge).sum(axis=1) % 2 == 1
