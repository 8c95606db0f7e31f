"""Asking where to save something, and saying so when it cannot be saved."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMessageBox, QWidget

from slt_gui.controllers.waiting import JobFailed, on_disk
from slt_gui.core.refusal import Refusal
from slt_gui.core.report import Table
from slt_gui.figures.layout import Layout
from slt_gui.figures.pages import Exportable

CSV_KINDS = {"CSV (*.csv)": ".csv"}
_NEWS_MILLISECONDS = 6000


def show_problem(parent: QWidget, title: str, text: str) -> None:
    show_message(parent, title, text, QMessageBox.Icon.Warning)


def show_message(parent: QWidget, title: str, text: str, icon: QMessageBox.Icon) -> None:
    box = QMessageBox(icon, title, text, parent=parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def file_name(title: str) -> str:
    """Return a name that every system allows. Windows allows none of : ? * | " < > in one."""
    return re.sub(r"\W+", "-", title).strip("-")


def ask_where_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` gives each filter's suffix. A name with no folder goes beside the file that is open."""
    dialog = QFileDialog(parent.window(), title, _folder_of_open_file(parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(kinds))
    # The dialog adds the suffix itself, so that it asks before replacing the file that is really written.
    dialog.setDefaultSuffix(next(iter(kinds.values())))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kinds[kind]))
    dialog.selectFile(name)
    is_accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if is_accepted else None


def _folder_of_open_file(widget: QWidget) -> str:
    while owner := widget.parentWidget():
        widget = owner
    return str(Path(path).parent) if (path := widget.windowFilePath()) else ""


def save_as(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], write: Callable[[Path], object]
) -> Path | None:
    """Ask for a file and write it. Return None unless it was saved."""
    if path := ask_where_to_save(parent, title, name, kinds):
        try:
            on_disk(write, path)
        except (Refusal, JobFailed) as error:
            show_problem(parent, "Not saved", f"{path.name} could not be saved: {error}.")
            return None
    return path


def export_figure(parent: QWidget, figure: Exportable, name: str) -> None:
    export_one_of(parent, {name: lambda: figure})


def export_one_of(
    parent: QWidget, sources: Mapping[str, Callable[[], Exportable]], first: str = "", stem: str = ""
) -> None:
    """Open the preview on figures, by their titles. Each is made when it is chosen, and may be refused.

    The suggested name of the file starts with `stem`.
    """
    from slt_gui.views.export_dialog import ExportDialog

    dialog = ExportDialog(parent, sources, first, stem)
    dialog.exec()
    dialog.deleteLater()


def copy_figure(figure: Exportable, layout: Layout = Layout()) -> None:
    from slt_gui.figures.export import figure_mime_data

    QApplication.clipboard().setMimeData(figure_mime_data(figure, layout))


def export_table(parent: QWidget, table: Table, name: str = "table") -> None:
    from slt_gui.files.csv_export import save_table

    export_csv(parent, "table", name, lambda path: save_table(path, table))


def export_csv(parent: QWidget, what: str, name: str, write: Callable[[Path], object]) -> None:
    if path := save_as(parent, f"Export {what}", name, CSV_KINDS, write):
        show_news(parent, where_saved(path))


def where_saved(path: Path) -> str:
    return f"Saved {path.name} in {path.parent}."


def show_news(widget: QWidget | None, news: str) -> None:
    if widget is not None and isinstance(window := widget.window(), QMainWindow):
        window.statusBar().showMessage(news, _NEWS_MILLISECONDS)
