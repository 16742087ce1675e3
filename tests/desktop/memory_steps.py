"""What a user does with menus and dialogs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPushButton

from tests.helpers import say


def learn(app, space, *texts, conversation=None):
    for text in texts:
        say(space, text, conversation)
    app.upkeep.finish()


def click(qtbot, widget):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


def choose(qtbot, opener, text):
    click(qtbot, opener)
    menu = QApplication.activePopupWidget()
    (action,) = (action for action in menu.actions() if action.text() == text)
    qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def dialog(qtbot, parent, kind=QDialog):
    def shown():
        return [found for found in parent.findChildren(kind) if found.isVisible()]

    qtbot.waitUntil(lambda: len(shown()) == 1)
    return shown()[0]


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisibleTo(widget) and label.text()]


def named(widget, name):
    return next(button for button in widget.findChildren(QPushButton) if button.accessibleName() == name)
