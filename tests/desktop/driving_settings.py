"""What a user does with the mouse, for the settings and the first run."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QMenu

# The offscreen platform warns of each menu and dialog that it opens.


def click(widget):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def words(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def select(choice, text):
    choice.showPopup()
    choice.view().setCurrentIndex(choice.model().index(choice.findText(text), 0))
    QTest.keyClick(choice.view(), Qt.Key.Key_Return)


def from_menu(button, text):
    click(button)
    [menu] = [menu for menu in button.findChildren(QMenu) if menu.isVisible()]
    menu.setActiveAction(next(action for action in menu.actions() if action.text() == text))
    QTest.keyClick(menu, Qt.Key.Key_Return)


def dialog(qtbot):
    qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), QDialog))
    return QApplication.activeModalWidget()


def answer(qtbot, text=None):
    asking = dialog(qtbot)
    if text is not None:
        asking.findChild(QLineEdit).setText(text)
    click(asking.action)


def choose_path(qtbot, path):
    asking = dialog(qtbot)
    assert isinstance(asking, QFileDialog)
    asking.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    asking.accept()
