"""The file that remembers a student's progress from one launch to the next."""

from __future__ import annotations

import json
from pathlib import Path

from slt_gui.files.atomic import write_atomically
from slt_gui.files.home import home_folder
from slt_gui.model.lessons.progress import LessonProgress, Outcome, Progress

_VERSION = 1


def progress_file() -> Path:
    return home_folder() / "progress.json"


def read_progress() -> Progress:
    """Return the progress so far, or none where the file is missing or cannot be read."""
    try:
        return _parse(progress_file().read_bytes()) or Progress()
    except OSError:
        return Progress()


def record_progress(lesson: str, key: str, outcome: Outcome | None) -> None:
    """Add to what the file holds now, which another window may have written. Failures raise OSError."""
    file = progress_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    before = _parse(file.read_bytes()) if file.exists() else Progress()
    if before is None:  # damaged, or of a later version
        file.replace(file.with_suffix(".unread.json"))
    after = (before or Progress()).after(lesson, key, outcome)
    write_atomically(file, json.dumps({"version": _VERSION, **vars(after)}, default=vars).encode())


def _parse(content: bytes) -> Progress | None:
    try:
        fields = json.loads(content)
        lessons = {
            name: LessonProgress(
                str(each["at"]), {key: Outcome(end) for key, end in each["outcomes"].items()}
            )
            for name, each in fields["lessons"].items()
        }
        return Progress(lessons) if fields["version"] == _VERSION else None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
