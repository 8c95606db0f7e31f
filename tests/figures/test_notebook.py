import subprocess
import sys

import pytest

NOTEBOOK = """
import sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.display_formatter.active_types = shell.display_formatter.format_types
import slt_gui as slt
from slt_gui.core.report import Report
from slt_gui.figures.notebook import register
register()
assert "PySide6" not in sys.modules
fit = slt.erm(slt.hypothesis_class("thresholds"), slt.Sample([1, 2], [0, 1]))
for result in (fit, Report("Why?", "Because.")):
    data, metadata = shell.display_formatter.format(result)
    assert data["image/png"] and metadata["image/png"]["width"] > 400, metadata
"""


def test_a_fit_and_a_report_show_as_pictures(tmp_path, monkeypatch):
    pytest.importorskip("IPython")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    subprocess.run([sys.executable, "-c", NOTEBOOK], check=True, timeout=120)
