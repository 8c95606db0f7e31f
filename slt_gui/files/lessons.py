"""Lesson files, in TOML. docs/writing-lessons.md describes them. They are data: reading one runs no code."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from stat import S_ISREG
from typing import Any

from slt_gui.core.refusal import Refusal, prefixing_refusals
from slt_gui.files.scenes import read_scene_and_view
from slt_gui.model.document import Document
from slt_gui.model.lessons.kinds import TomlTable
from slt_gui.model.lessons.lesson import MOST_STEPS, Lesson
from slt_gui.model.lessons.rehearsal import rehearse

MOST_BYTES = 2**20
_MOST_SCENE_BYTES = 4 * 2**20


def read_lesson(path: str | os.PathLike[str], panels: Collection[str] | None = None) -> Lesson:
    """Open a lesson. A faulty one raises a ValueError that names the step and the cause."""
    file = Path(path)
    with prefixing_refusals(f"{file.name} cannot be opened"):
        lesson = _unrehearsed(file)
        rehearse(lesson, panels)
        return lesson


@cache
def read_chapter(path: Path) -> Lesson:
    """Open a chapter of the course. It needs no rehearsal, since the tests play it through."""
    return _unrehearsed(path)


def _unrehearsed(path: Path) -> Lesson:
    lesson: Lesson = TomlTable(Lesson).read(lesson_fields(path))
    return lesson


def lesson_fields(file: Path) -> dict[str, Any]:
    """Return the file's tables, unchecked, with each scene in place of its file's name."""
    fields = _parse(file)
    _load_scenes(fields.get("step"), file.parent)
    return fields


def lesson_title(path: Path) -> str:
    return str(_parse(path)["title"])


def _parse(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise Refusal("it is larger than 1 MB, the limit for a lesson")
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("it is not text in UTF-8") from None
    except OSError as error:
        raise Refusal(error.strerror or str(error)) from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # an integer of 5,000 digits gives a plain ValueError
        advice = "; put LaTeX in 'single quotes'" if "\\" in str(error) else ""
        raise Refusal(f"it is not valid TOML: {error}{advice}") from None


def _load_scenes(steps: object, folder: Path) -> None:
    """Put each scene in place of its file's name, and beside it the view that it was saved on."""
    for number, step in enumerate(steps[:MOST_STEPS] if isinstance(steps, list) else (), 1):
        for change in step.values() if isinstance(step, dict) else ():
            if isinstance(change, dict) and isinstance(name := change.get("scene"), str):
                with prefixing_refusals(f"step {number}"):
                    change["scene"], view = _scene_beside(folder, name)
                if view is not None:
                    change.setdefault("view", view)


def _scene_beside(folder: Path, name: str) -> tuple[Document, object]:
    if Path(name).name != name or "\0" in name:
        raise Refusal(f"the scene {name!r:.60} must lie beside the lesson; give its name alone")
    try:
        about = (folder / name).stat()
        if not S_ISREG(about.st_mode):  # on Windows, a name such as CON is a device in every folder
            raise Refusal(f"{name:.60} is not an ordinary file")
        if about.st_size > _MOST_SCENE_BYTES:
            raise Refusal(f"{name} is larger than 4 MB, the limit for a lesson's scene")
        return read_scene_and_view(folder / name)
    except OSError as error:
        raise Refusal(f"{name:.60}: {error.strerror}") from None
