import ctypes
import subprocess
import sys

import pytest

from slt_gui import app, cli

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")


@pytest.fixture
def missing_libraries(monkeypatch):
    def load(library):
        if library in ("libxcb-cursor.so.0", "libEGL.so.1"):
            raise OSError

    monkeypatch.setattr(ctypes, "CDLL", load)


def test_a_figure_asks_only_for_what_it_needs(missing_libraries, capsys):
    assert cli.main(["experiment", "coins", "--figure", "coins.pdf"]) == 2
    assert capsys.readouterr().err.endswith("apt install libegl1\n")


def test_a_missing_library_gets_one_line_that_names_its_package(missing_libraries, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["slt-gui"])
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(SystemExit, match="1"):
        app.main()
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith("apt install libegl1 libxcb-cursor0")


def test_no_display_gets_one_line(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    run = subprocess.run([sys.executable, "-m", "slt_gui"], capture_output=True, text=True)
    assert run.returncode == 1 and len(run.stderr.splitlines()) == 1
    assert "no display" in run.stderr or "apt install" in run.stderr
