"""The files that were last opened or saved, shared by all windows."""

from pathlib import Path

from slt_gui.views.settings import remembered, settings

_KEY = "files/recent"
_MOST = 10


def recent_files() -> list[Path]:
    return [Path(name) for name in remembered(_KEY)]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    settings().setValue(_KEY, [str(each) for each in paths][:_MOST])
