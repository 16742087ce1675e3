"""Dialogs and menus. None blocks the event loop, and all show their text as plain text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QCoreApplication, QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QMenu, QPlainTextEdit, QPushButton, QWidget

from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import STRETCH, Item, button, column, label, literal, row
from deskmate_desktop.widgets.focus import step_focus

MenuItem = tuple[str, str, Callable[[], object]] | None  # its text, icon and action, or a separator


class Dialog(QDialog):
    """Deletes itself when it is closed. Call `lay_out`, then `open`. It asks before it discards what was typed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self._opened_with: object = None
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        self.heading = label(title, "heading", wrap=True)
        self.cancel = button(QCoreApplication.translate("Dialog", "Cancel"))
        self.cancel.setAutoDefault(False)
        self.cancel.clicked.connect(self.reject)

    def showEvent(self, event: QShowEvent) -> None:
        if parent := self.parentWidget():  # It must not reach into the other half of the screen.
            self.resize(min(self.width(), max(parent.window().width(), self.minimumWidth())), self.height())
        if not event.spontaneous():  # as it is when a minimised window comes back
            self._opened_with = self.content()
        super().showEvent(event)

    def content(self) -> object:
        """What the user has filled in, to tell whether it has changed. None if there is nothing to lose."""
        texts = [field.text() for field in self.findChildren(QLineEdit) if not field.isReadOnly()]
        texts += [field.toPlainText() for field in self.findChildren(QPlainTextEdit) if not field.isReadOnly()]
        ticks = [box.isChecked() for box in self.findChildren(QCheckBox)]
        choices = [box.currentText() for box in self.findChildren(QComboBox)]
        return (texts, ticks, choices) if texts else None

    def reject(self) -> None:
        """Esc, Cancel and the window's close button all come here."""
        if not self.isVisible() or self.content() == self._opened_with:
            super().reject()
            return
        asking = confirm(
            self,
            QCoreApplication.translate("Dialog", "Discard your changes?"),
            QCoreApplication.translate("Dialog", "They have not been saved."),
            QCoreApplication.translate("Dialog", "Discard"),
            lambda: self.done(QDialog.DialogCode.Rejected),
        )
        asking.cancel.setText(QCoreApplication.translate("Dialog", "Keep editing"))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward=forward)

    def lay_out(self, *items: Item, action: str = "", kind: str = "primary") -> None:
        """With an `action`, `self.action` is the button that accepts."""
        buttons: list[QPushButton] = [self.cancel]
        if action:
            self.action = button(action, kind)
            self.action.clicked.connect(self.accept)
            # Enter must not destroy anything.
            (self.cancel if kind == "danger" else self.action).setDefault(True)
            buttons.append(self.action)
        else:
            self.cancel.setText(QCoreApplication.translate("Dialog", "Close"))
        self.setLayout(column(self.heading, *items, row(STRETCH, *buttons), spacing=14, margins=(22, 20, 22, 18)))


def confirm(parent: QWidget, title: str, text: str, action: str, then: Callable[[], object]) -> Dialog:
    dialog = Dialog(parent, title)
    dialog.lay_out(label(text, wrap=True), action=action, kind="danger")
    # Qt would size it for a narrower text, and leave gaps.
    dialog.resize(dialog.minimumWidth(), dialog.heightForWidth(dialog.minimumWidth()))
    dialog.accepted.connect(then)
    dialog.open()
    return dialog


def ask_text(
    parent: QWidget, title: str, text: str, then: Callable[[str], object], *, secret: bool = False, lines: int = 1
) -> Dialog:
    """`text` is what the field starts with."""
    dialog = Dialog(parent, title)
    field: QLineEdit | QPlainTextEdit
    if lines > 1:
        field = QPlainTextEdit(tabChangesFocus=True)
        field.setPlainText(text)
        field.setProperty("kind", "field")
        field.setMinimumHeight(field.fontMetrics().lineSpacing() * lines + 24)
        read = field.toPlainText
    else:
        field = QLineEdit(text, echoMode=QLineEdit.EchoMode.Password if secret else QLineEdit.EchoMode.Normal)
        field.selectAll()
        read = field.text
    field.setAccessibleName(title)
    dialog.lay_out(field, action=QCoreApplication.translate("Dialog", "OK"))
    dialog.accepted.connect(lambda: then(read()))
    dialog.open()
    field.setFocus()
    return dialog


def menu(parent: QWidget, items: Sequence[MenuItem]) -> QMenu:
    """To give to a button. See also `pop_up`."""
    made = QMenu(parent)
    for item in items:
        if item is None:
            made.addSeparator()
            continue
        text, symbol, call = item
        action = made.addAction(literal(text))
        if symbol:
            action.setIcon(icon(symbol))
        action.triggered.connect(lambda checked=False, call=call: call())
    return made


def pop_up(parent: QWidget, items: Sequence[MenuItem], at: QPoint, *, leftwards: bool = False) -> QMenu:
    """A menu that deletes itself when it closes. `at` is a point on the screen."""
    made = menu(parent, items)
    made.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    made.popup(at - QPoint(made.sizeHint().width(), 0) if leftwards else at)
    return made


def menu_button(name: str, items: Callable[[], Sequence[MenuItem]]) -> QPushButton:
    """Its menu is made at each click, so a list pays nothing for it and it is never out of date."""

    def offer() -> None:
        pop_up(made, items(), made.mapToGlobal(made.rect().bottomRight()), leftwards=True)

    made = button(name, "quiet", "ellipsis", icon_only=True, then=offer)
    return made
