"""Answers the modal dialogs that a command opens, as a person would."""

from contextlib import contextmanager

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
)

from tests.views.driver import LEFT

Button = QMessageBox.StandardButton


@contextmanager
def answering(*answers):
    """Give each dialog in turn to the next answer. Every answer must be used."""
    left, faults, timer = list(answers), [], QTimer(interval=5)

    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog is not None and left and not isinstance(dialog, QProgressDialog):
            try:
                left.pop(0)(dialog)
            except Exception as fault:
                faults.append(fault)
                dialog.reject()

    timer.timeout.connect(answer)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    if faults:
        raise faults[0]
    assert not left, "a dialog did not appear"


def file(path):
    def answer(dialog):
        dialog.selectFile(str(path))  # which alone is ignored while the name has the focus
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def press(button):
    return lambda box: QTest.mouseClick(box.button(button), LEFT)


def choose(dialog, **choices):
    for name, value in choices.items():
        choice = dialog.findChild(QComboBox, f"choose-{name}")
        assert choice.findData(value) >= 0
        choice.setCurrentIndex(choice.findData(value))


def open_button(dialog):
    return dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Open)


def columns(**choices):
    def answer(dialog):
        choose(dialog, **choices)
        assert open_button(dialog).isEnabled()
        QTest.mouseClick(open_button(dialog), LEFT)

    return answer


def run(app, command, *answers):
    with answering(*answers):
        app.run(command)


def problem(app):
    """Return the text of the message that is up, and close it."""
    (box,) = (each for each in app.window.findChildren(QMessageBox) if each.isVisible())
    text = box.text()
    box.accept()
    return text
