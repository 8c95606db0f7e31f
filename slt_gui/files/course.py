"""The chapters that come with the app, and as much of each as the map of the course shows."""

from __future__ import annotations

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from slt_gui.files.resources import RESOURCES

_FOLDER = RESOURCES / "lessons"


@dataclass(frozen=True)
class Chapter:
    path: Path
    title: str
    question: str
    part: str
    keys: tuple[str, ...]  # its steps' names in saved progress
    proofs: tuple[str, ...]  # the names of those that its steps open


def course_files() -> list[Path]:
    """Return "The first minute", and then the course in its order."""
    return sorted(_FOLDER.glob("*.toml"))


def lesson_name(path: Path) -> str:
    """Return what progress is kept under. A chapter's name does not depend on where the app is installed."""
    is_chapter = path.parent == _FOLDER or path.resolve().parent == _FOLDER.resolve()
    return path.stem if is_chapter else str(path.resolve())


def read_chapters() -> list[Chapter]:
    return list(map(outline_of, course_files()))


@cache
def outline_of(path: Path) -> Chapter:
    """Read no setup, since that would load every class and experiment that the course uses."""
    from slt_gui.model.lessons.progress import step_keys  # nothing of a lesson is imported at launch

    fields = tomllib.loads(path.read_text("utf-8"))
    keys = step_keys((step.get("key", ""), step["text"]) for step in fields["step"])
    opened = filter(None, (step.get("setup", {}).get("proof") for step in fields["step"]))
    proofs = tuple(each if isinstance(each, str) else each["name"] for each in opened)
    return Chapter(path, fields["title"], fields.get("question", ""), fields.get("part", ""), keys, proofs)


def proofs_by_part(names: Collection[str]) -> dict[str, list[str]]:
    """Group proofs by the part of the course that first opens each. Any others come last."""
    part_of: dict[str, str] = {}
    for chapter in read_chapters():
        for name in chapter.proofs:
            part_of.setdefault(name, chapter.part)
    parts: dict[str, list[str]] = {}
    for name in dict.fromkeys([*part_of, *names]):
        if name in names:
            parts.setdefault(part_of.get(name, "Beyond the course"), []).append(name)
    return parts
