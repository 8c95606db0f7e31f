"""What the app remembers from one launch to the next."""

from PySide6.QtCore import QSettings

from slt_gui.files.home import home_folder


def settings() -> QSettings:
    """Return the settings. Changes are written when the returned object is dropped."""
    return QSettings(str(home_folder() / "settings.ini"), QSettings.Format.IniFormat)
