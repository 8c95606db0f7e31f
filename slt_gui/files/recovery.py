"""Unsaved work on disk: a folder for each window, with its scene and the name of its own file."""

from __future__ import annotations

import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from slt_gui.files.atomic import write_atomically
from slt_gui.files.home import home_folder
from slt_gui.files.scenes import write_scene
from slt_gui.model.document import Document


@dataclass(frozen=True)
class Draft:
    """Only whoever holds `lock` may read, write or discard it."""

    folder: Path

    @staticmethod
    def new() -> Draft:
        return Draft(_drafts_folder() / secrets.token_hex(8))

    @property
    def lock(self) -> Path:
        return self.folder.with_suffix(".lock")

    @property
    def scene(self) -> Path:
        return self.folder / "work.slt"

    @property
    def written(self) -> datetime | None:
        """When the work was last kept, or None if it never was."""
        with suppress(OSError):
            return datetime.fromtimestamp(self.scene.stat().st_mtime)
        return None

    @property
    def origin(self) -> Path | None:
        with suppress(OSError, ValueError):
            name = os.fsdecode((self.folder / "origin").read_bytes())
            return Path(name) if name else None
        return None

    def discard(self) -> None:
        """Move the folder away first, from under any write that is in progress."""
        doomed = self.folder
        with suppress(OSError):
            doomed = doomed.rename(doomed.with_name(f"discarded-{doomed.name}"))
        shutil.rmtree(doomed, ignore_errors=True)


def keep(folder: Path, document: Document, origin: Path | None) -> None:
    """The folder must exist, so that a write which comes after `discard` brings nothing back."""
    draft = Draft(folder)
    if draft.origin != origin:  # cleared first: no kill leaves one file's work under another's name
        (folder / "origin").unlink(missing_ok=True)
    write_scene(draft.scene, document)
    if origin is not None and draft.origin is None:
        write_atomically(folder / "origin", os.fsencode(origin))


def drafts() -> list[Draft]:
    """Return those of live windows and dead ones alike, the newest first."""
    found = [Draft(path) for path in _drafts_folder().glob("*") if not path.suffix]
    return sorted(found, key=lambda draft: draft.written or datetime.min, reverse=True)


def _drafts_folder() -> Path:
    return home_folder() / "unsaved"
