"""A closed disc with an exact centre and radius."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from slt_gui.core.decimals import as_fraction, as_integers
from slt_gui.core.geometry.clipping import picture_within
from slt_gui.core.geometry.halfplane import Halfplane
from slt_gui.core.geometry.predicates import ROUNDOFF, UNDERFLOW, Point
from slt_gui.core.hypotheses import Classifier
from slt_gui.core.picture import Box, Picture

ExactPoint = tuple[Fraction, Fraction]
_TOO_LARGE_FOR_FLOATS = 10**120
_ROUND = np.linspace(-np.pi, np.pi, 180, endpoint=False)


def exact_point(point: Point) -> ExactPoint:
    return as_fraction(point[0]), as_fraction(point[1])


@dataclass(frozen=True, repr=False)
class Disc(Classifier):
    """The points within a radius of the centre (x, y)."""

    x: Fraction
    y: Fraction
    radius_squared: Fraction

    @staticmethod
    def about(centre: ExactPoint, on_rim: ExactPoint) -> Disc:
        return Disc(*centre, (on_rim[0] - centre[0]) ** 2 + (on_rim[1] - centre[1]) ** 2)

    @staticmethod
    def through(*rim: ExactPoint) -> Disc:
        """Return the smallest disc with one, two or three points on its rim. Three must not be collinear."""
        (ax, ay), (bx, by) = rim[0], rim[-1]
        x, y = (ax + bx) / 2, (ay + by) / 2
        if len(rim) == 3:  # slide along the bisector of the first and the last
            cx, cy = rim[1]
            slide = ((cx - ax) * (cx - bx) + (cy - ay) * (cy - by)) / (
                2 * ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))
            )
            x, y = x - slide * (by - ay), y + slide * (bx - ax)
        return Disc.about((x, y), rim[0])

    def power(self, point: ExactPoint) -> Fraction:
        """Return the squared distance from the centre less the squared radius: negative inside."""
        return (point[0] - self.x) ** 2 + (point[1] - self.y) ** 2 - self.radius_squared

    def sides(self, points: np.ndarray) -> np.ndarray:
        """Return +1 for each canonical point that is inside, 0 on the rim, and −1 outside."""
        signs, doubtful = np.zeros(len(points), np.int8), np.ones(len(points), bool)
        if self._fits_floats:
            x, y, radius_squared = float(self.x), float(self.y), float(self.radius_squared)
            across, up = np.abs(points[:, 0] - x), np.abs(points[:, 1] - y)
            depth = radius_squared - across * across - up * up
            # Each difference errs by at most `shift`, which is also more than the roundings after it add.
            reach = across + up
            shift = 4 * ROUNDOFF * (abs(x) + abs(y) + reach)
            error = 4 * shift * (reach + shift) + (4 * ROUNDOFF * radius_squared + UNDERFLOW)
            signs, doubtful = np.sign(depth).astype(np.int8), np.abs(depth) <= error
        if doubtful.any():
            integers, places = as_integers(points[doubtful])
            common = math.lcm(self.x.denominator, self.y.denominator, self.radius_squared.denominator)
            (xs, ys), scale = integers.astype(object).T * common, common * 10**places
            distances = (xs - int(self.x * scale)) ** 2 + (ys - int(self.y * scale)) ** 2
            signs[doubtful] = np.sign(int(self.radius_squared * scale * scale) - distances)
        return signs

    def contains(self, points: np.ndarray) -> np.ndarray:
        return self.sides(points) >= 0

    def score(self, points: np.ndarray) -> np.ndarray:
        if not self._fits_floats:
            return super().score(points)
        return math.sqrt(self.radius_squared) - np.hypot(
            points[:, 0] - float(self.x), points[:, 1] - float(self.y)
        )

    def outline(self, box: Box) -> Picture:
        middle = Fraction(box.left + box.width / 2), Fraction(box.bottom + box.height / 2)
        # Within the box, an arc this flat strays from a line by under 10⁻⁴ of the shorter side.
        flat = Fraction(
            1e4
            * math.hypot(box.width, box.height)
            / min(box.width, box.height)
            * math.hypot(box.width, box.height)
        )
        if self.radius_squared > flat**2 or not self._fits_floats:
            return self._flat_outline(middle, box)
        return picture_within(self.rim(box), box)

    def rim(self, box: Box) -> np.ndarray:
        """Return points round the rim, which lie close together wherever it passes through a box."""
        x, y, radius = float(self.x), float(self.y), math.sqrt(self.radius_squared)
        across, up = box.xs(40) - x, box.ys(40) - y
        cosines, sines = (
            np.arccos(across[abs(across) < radius] / radius),
            np.arcsin(up[abs(up) < radius] / radius),
        )
        angles = np.sort(
            np.concatenate([_ROUND, cosines, -cosines, sines, np.copysign(np.pi, sines) - sines])
        )
        return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])

    def _flat_outline(self, middle: ExactPoint, box: Box) -> Picture:
        a, b, power = 2 * (self.x - middle[0]), 2 * (self.y - middle[1]), self.power(middle)
        if abs(power) > (abs(a) + abs(b)) * Fraction(box.width + box.height) or not (a or b):
            return Picture((box.ring,) if power < 0 else ())
        c = power + a * middle[0] + b * middle[1]
        common = math.lcm(a.denominator, b.denominator, c.denominator)
        return Halfplane(int(a * common), int(b * common), int(c * common)).outline(box)

    def describe(self) -> str:
        if not self._fits_floats:
            return "a disc of radius above 10⁵⁰"
        radius = math.sqrt(self.radius_squared)
        return f"within {radius:.3g} of ({float(self.x):.4g}, {float(self.y):.4g})".replace("-", "−")

    @property
    def _fits_floats(self) -> bool:
        return (
            max(abs(math.trunc(value)) for value in (self.x, self.y, self.radius_squared))
            < _TOO_LARGE_FOR_FLOATS
        )
