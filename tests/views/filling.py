"""Fills in forms as a person does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def pick(picker, name):
    assert picker.findData(name) >= 0
    picker.setCurrentIndex(picker.findData(name))


def enter(form, name, text):
    field = form.fields[name][0]
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
