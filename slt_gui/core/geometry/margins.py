"""Widening a convex polygon so that its boundary runs clear of the points.

Floats choose the margin and build the wider polygon. It is used only after an exact check that it holds just
the same points.
"""

from dataclasses import dataclass

import numpy as np

from slt_gui.core.certainty import counted
from slt_gui.core.decimals import canonical
from slt_gui.core.geometry.polygon import ConvexPolygon, as_corners
from slt_gui.core.geometry.predicates import orientations

_ANGLES = np.arange(16) * np.pi / 8
_COMPASS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_MOST_HEIGHTS = 2_000_000


@dataclass(frozen=True, repr=False)
class WidenedPolygon(ConvexPolygon):
    """A polygon with a margin, whose own many corners only round it off."""

    inner_corners: int

    def describe(self) -> str:
        return f"the convex hull of {counted(self.inner_corners, 'point')}, with a margin"


def widened(polygon: ConvexPolygon, points: np.ndarray, inside: np.ndarray) -> ConvexPolygon:
    """Return a polygon that holds the same points with a margin; or the same one, where floats find no room."""
    if len(polygon.corners) ** 2 > _MOST_HEIGHTS:
        return polygon
    anchors, directions = _supports(polygon.ring)
    levels = (anchors * directions).sum(axis=1, keepdims=True)
    margin = 0.1 * (float(np.ptp(points.T.copy(), axis=1).max()) or 1.0)
    too_near = points[~inside]
    for _ in range(4):
        few = too_near[:: len(too_near) * len(levels) // _MOST_HEIGHTS + 1]
        margin = 0.45 * float((directions @ few.T - levels).max(axis=0).min(initial=margin / 0.45))
        if margin <= 0:
            break
        corners = _convex_corners(canonical(anchors + margin * directions))
        wider = WidenedPolygon(corners, len(polygon.corners))
        changed = wider.contains(points) != inside
        if not changed.any():
            return wider
        too_near = points[changed]
    return polygon


def _supports(ring: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return corners, each with a unit direction in which no part of the ring reaches further, in turn."""
    anchors = ring[(_COMPASS @ (ring - ring[0]).T).argmax(axis=1)]
    if len(ring) == 1:
        return anchors, _COMPASS
    following = np.concatenate([ring[1:], ring[:1]])
    edges = following - ring
    normals = edges[:, ::-1] * (1, -1) / np.hypot(edges[:, :1], edges[:, 1:])
    directions = np.concatenate([normals, _COMPASS, normals])
    order = np.arctan2(directions[:, 1], directions[:, 0]).argsort(kind="stable")
    return np.concatenate([ring, anchors, following])[order], directions[order]


def _convex_corners(ring: np.ndarray) -> tuple[tuple[float, float], ...]:
    """Return the hull of a ring that goes once round, which is the ring itself unless rounding has bent it."""
    wrapped, leftmost = np.concatenate([ring, ring]), ring.view(complex).argmin()
    if (orientations(ring, wrapped[1 : len(ring) + 1], wrapped[2 : len(ring) + 2]) > 0).all():
        return as_corners(wrapped[leftmost : leftmost + len(ring)])
    return ConvexPolygon.around(ring).corners
