"""While a slider moves, a chart keeps its axes, and what it showed before stays behind it, faintly."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from slt_gui.core.report import Axis, Bars, Chart, Drawing, Heatmap, Line, Mark, Stack
from slt_gui.figures.frame import ChartFrame
from slt_gui.figures.marks import coloured_parts, extent, floats
from slt_gui.figures.scales import Scale
from slt_gui.figures.theme import LIGHT

_ENOUGH_SHARED = 10  # places at which a longer line, which may be thinned differently, must agree


@dataclass(frozen=True)
class Ghost:
    """A chart as it was painted when a slider was taken."""

    chart: Chart
    frame: ChartFrame

    def behind(self, chart: Chart, may_grow: bool) -> Chart:
        """Return a later chart on the same axes. With `may_grow`, an end that would clip it gives way."""
        if chart is self.chart or _meaning(chart) != _meaning(self.chart):
            return chart
        marks = (*_faded(self.chart, chart), *chart.marks)
        if any(isinstance(mark, Drawing | Heatmap) for mark in marks):  # these set their own axes
            return replace(chart, marks=marks)
        extents = [extent(part) for part, _ in coloured_parts(chart.marks, LIGHT)] if may_grow else []
        xs, ys = (np.concatenate([[], *(floats(pair[side]) for pair in extents)]) for side in (0, 1))
        return replace(
            chart, x=_held(chart.x, self.frame.x, xs), y=_held(chart.y, self.frame.y, ys), marks=marks
        )


def _meaning(chart: Chart) -> list[tuple[object, ...]]:
    return [(axis.label, axis.log, axis.categories) for axis in (chart.x, chart.y)]


def _held(axis: Axis, scale: Scale, values: np.ndarray) -> Axis:
    values = values[np.isfinite(values)]
    return replace(
        axis,
        low=axis.low if (values < scale.low).any() else scale.low,
        high=axis.high if (values > scale.high).any() else scale.high,
    )


def _is_covered(old: Line, new: Mark) -> bool:
    """Whether a line is still there, or has only grown longer, so that its ghost could not be seen."""
    if not isinstance(new, Line) or new.name != old.name:
        return False
    old_xs, new_xs = floats(old.x), floats(new.x)
    if np.array_equal(old_xs, new_xs):
        return np.array_equal(floats(old.y), floats(new.y), equal_nan=True)
    shared, before, after = np.intersect1d(old_xs, new_xs, return_indices=True)
    return bool(
        len(shared) >= min(max(len(old_xs), 1), _ENOUGH_SHARED)
        and new_xs.min() <= old_xs.min() <= old_xs.max() <= new_xs.max()
        and np.array_equal(floats(old.y)[before], floats(new.y)[after])
    )


def _faded(chart: Chart, later: Chart) -> Iterator[Mark]:
    if any(isinstance(mark, Line) and mark.faint for mark in later.marks):
        return  # its faint lines mean something else, and a ghost would pass for one of them
    for mark in chart.marks:
        if isinstance(mark, Line) and not mark.faint:
            if any(_is_covered(mark, each) for each in later.marks):
                continue
            yield replace(mark, name="", band=None, markers=False, faint=True)
        elif isinstance(mark, Bars) and not (mark.faint or mark.horizontal):
            # A pale bar in its own colour, or in a named row, would read as a present value.
            yield replace(mark, name="", captions=(), concept=None, faint=True)
        elif isinstance(mark, Stack):
            yield Line("", mark.x, sum(floats(area.heights) for area in mark.areas), faint=True)
