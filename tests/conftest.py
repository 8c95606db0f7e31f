import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture
def data_dir():
    """The folder of real data files, which is not part of the project."""
    folder = os.environ.get("SLT_DATA_DIR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("SLT_DATA_DIR does not name the folder of real data files")
    return Path(folder)
