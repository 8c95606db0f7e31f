"""Where the app keeps what is its own: settings and unsaved work."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    """Return the folder that SLT_HOME names, or the platform's usual one. It may not exist yet."""
    return Path(os.environ.get("SLT_HOME") or user_data_path("slt-gui", appauthor=False)).absolute()
