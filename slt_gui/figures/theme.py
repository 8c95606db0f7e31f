"""The colours of the light and the dark theme. Exports always use the light one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    is_dark: bool
    window: str  # behind the cards
    paper: str  # cards, the canvas and charts
    raised: str  # buttons and hovered rows
    border: str
    grid: str
    ink: str
    muted: str  # secondary text and axes
    accent: str
    good: str
    bad: str
    positive: str
    negative: str
    negative_outline: str
    series: tuple[str, ...]  # for charts; they keep off the two hues of the labels


LIGHT = Theme(
    is_dark=False,
    window="#f1f3f6",
    paper="#ffffff",
    raised="#e9ecf1",
    border="#d3d8e0",
    grid="#eceff3",
    ink="#1b2130",
    muted="#5d6678",
    accent="#5b45c9",
    good="#0b7a55",
    bad="#c2273d",
    positive="#0072b2",
    negative="#e69f00",
    negative_outline="#4d3500",
    series=("#5b45c9", "#00896a", "#c2377f", "#3d4656", "#6f8a14", "#9c3a2e", "#9a7fd1", "#7d8797"),
)

DARK = Theme(
    is_dark=True,
    window="#14171e",
    paper="#1d212b",
    raised="#2b313e",
    border="#394152",
    grid="#272c38",
    ink="#e8ebf2",
    muted="#9fa8ba",
    accent="#a899ff",
    good="#4cd4a1",
    bad="#ff7a8a",
    positive="#3ba3e0",
    negative="#e69f00",
    negative_outline="#120d00",
    series=("#a899ff", "#3fd0ab", "#ff82bd", "#d3d9e6", "#b5d153", "#f08a7a", "#d6c2ff", "#8e99ad"),
)
