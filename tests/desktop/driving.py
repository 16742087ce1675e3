"""What a user does and sees."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
)

from tests.helpers import say


def learn(app, space, *texts, conversation=None):
    for text in texts:
        say(space, text, conversation)
    app.upkeep.finish()


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisibleTo(widget) and label.text()]


def words(widget):
    return "\n".join(texts(widget))


def named(widget, name):
    return next(button for button in widget.findChildren(QPushButton) if button.accessibleName() == name)


def click(widget):
    for _ in range(100):  # A new widget has no room for a click until it is laid out.
        if widget.size().isEmpty():
            QTest.qWait(10)
    assert widget.isEnabled() and not widget.size().isEmpty()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def select(choice, text):
    choice.showPopup()
    choice.view().setCurrentIndex(choice.model().index(choice.findText(text), 0))
    QTest.keyClick(choice.view(), Qt.Key.Key_Return)


def choose(text):
    """From the menu that is open."""
    (menu,) = _open(QMenu)
    menu.setActiveAction(next(action for action in menu.actions() if action.text() == text))
    QTest.keyClick(menu, Qt.Key.Key_Return)


def from_menu(button, text):
    click(button)
    choose(text)


def dialog(qtbot, kind=QDialog):
    qtbot.waitUntil(lambda: len(_open(kind)) == 1)
    return _open(kind)[0]


def answer(qtbot, text=None):
    asking = dialog(qtbot)
    if text is not None:
        asking.findChild(QLineEdit).setText(text)
    click(asking.action)


def choose_path(qtbot, path):
    asking = dialog(qtbot, QFileDialog)
    asking.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    asking.accept()


def cut_off(view):
    """Whatever needs more width than it has."""
    faults = [type(view).__name__] * (view.minimumSizeHint().width() > view.width())
    for area in view.findChildren(QScrollArea):
        if area.isVisible() and area.widgetResizable() and area.horizontalScrollBar().maximum():
            faults.append(f"{type(area.parent()).__name__} scrolls sideways")
    for button in (one for one in view.findChildren(QAbstractButton) if one.isVisible() and one.text()):
        if (
            button.width() < button.sizeHint().width()
            or button.mapTo(view, QPoint(button.width(), 0)).x() > view.width()
        ):
            faults.append(button.text())
    return faults


def _open(kind):
    return [one for one in QApplication.topLevelWidgets() if isinstance(one, kind) and one.isVisible()]
