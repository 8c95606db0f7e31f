"""Areas of convex polygons and of their overlaps, in closed form.

A polygon is a list of corners, anticlockwise. Clipping is Sutherland and Hodgman's (1974), linear in the
corners. These are measures, continuous in their inputs, so floats serve: nothing here decides a label.
"""

import math
from collections.abc import Iterator

from slt_gui.core.picture import Box

Corner = tuple[float, float]
Polygon = list[Corner]


def corners(box: Box) -> Polygon:
    return [(box.left, box.bottom), (box.right, box.bottom), (box.right, box.top), (box.left, box.top)]


def edges(polygon: Polygon) -> Iterator[tuple[Corner, Corner]]:
    return zip(polygon, polygon[1:] + polygon[:1])


def area(polygon: Polygon) -> float:
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges(polygon)) / 2


def clipped(polygon: Polygon, a: float, b: float, c: float) -> Polygon:
    """Return the part of a polygon where ax + by + c ≥ 0."""
    kept = []
    for (x0, y0), (x1, y1) in edges(polygon):
        start, end = a * x0 + b * y0 + c, a * x1 + b * y1 + c
        if start >= 0:
            kept.append((x0, y0))
        if (start >= 0) != (end >= 0):
            share = start / (start - end)
            kept.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
    return kept


def area_within_box(polygon: Polygon, box: Box) -> float:
    for side in ((1, 0, -box.left), (-1, 0, box.right), (0, 1, -box.bottom), (0, -1, box.top)):
        polygon = clipped(polygon, *side)
    return area(polygon)


def area_within_disc(polygon: Polygon, radius: float) -> float:
    """Sum over the edges: a triangle where the edge is inside the disc about the origin, a sector elsewhere."""
    total = 0.0
    for first, last in edges(polygon):
        start, step = complex(*first), complex(*last) - complex(*first)
        length_squared = abs(step) ** 2
        if length_squared == 0:
            continue
        nearest = -(start * step.conjugate()).real / length_squared
        half_chord = math.sqrt(max(radius**2 - abs(start + nearest * step) ** 2, 0) / length_squared)
        entry, leaving = (start + min(max(nearest + side, 0), 1) * step for side in (-half_chord, half_chord))
        turns = start.conjugate() * entry, leaving.conjugate() * (start + step)
        total += (entry.conjugate() * leaving).imag
        total += radius**2 * sum(math.atan2(turn.imag, turn.real) for turn in turns if turn)
    return total / 2
