"""What the app remembers from one launch to the next."""

from PySide6.QtCore import QSettings

from slt_gui.files.home import home_folder


def settings() -> QSettings:
    """Return the settings. Changes are written when the returned object is dropped."""
    return QSettings(str(home_folder() / "settings.ini"), QSettings.Format.IniFormat)


def remembered(key: str) -> list[str]:
    """Return a setting that is a list of texts. The file holds a list of one as a bare text."""
    value = settings().value(key)
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
