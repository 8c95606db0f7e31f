import gc
import os
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from slt_gui.threads import ONE_THREAD

os.environ.update(ONE_THREAD)  # as in the app, since the tests run in a process for each core
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where the offscreen platform has no fonts until it is shown them
    from PySide6.QtGui import QFont

    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    QFont.insertSubstitutions("Sans Serif", ["Segoe UI", "DejaVu Sans"])
# The user's compiled kernels are left alone. Those of the tests are kept between runs.
os.environ["SLT_CACHE_DIR"] = str(Path(__file__).parents[1] / ".kernel_cache")
# Containers often turn bytecode off. Each process that a test starts would then compile numpy anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix = str(Path(__file__).parents[1] / ".bytecode_cache")
sys.dont_write_bytecode = False


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the tests and all that they import
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Settings and unsaved work go to a folder of the test's own, which does not exist yet."""
    monkeypatch.setenv("SLT_HOME", str(tmp_path_factory.getbasetemp() / f"home-{uuid4().hex}"))


@pytest.fixture
def data_dir():
    """The folder of real data files, which is not part of the project."""
    folder = os.environ.get("SLT_DATA_DIR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("SLT_DATA_DIR does not name the folder of real data files")
    return Path(folder)
