"""What the sections are made of: groups of items, each with its controls at the right."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import button, column, frame, label, row
from deskmate_desktop.widgets.dialogs import MenuItem, pop_up

Entries = Sequence[MenuItem]


class Item(QFrame):
    def __init__(self, title: str, detail: str = "", *controls: QWidget, symbol: str = "") -> None:
        super().__init__()
        self.title = label(title, "item", wrap=True)
        self.detail = label(kind="caption", wrap=True)
        self.words = column(self.title, self.detail, spacing=2)
        line = row(self.words, *controls, spacing=10)
        line.setStretch(0, 1)
        for control in controls:
            line.setAlignment(control, Qt.AlignmentFlag.AlignVCenter)
            control.setAccessibleName(control.accessibleName() or title)
            control.setAccessibleDescription(title)
        if symbol:
            line.insertWidget(0, QLabel(pixmap=icon(symbol).pixmap(22)))
            line.insertSpacing(1, 4)
        self.body = column(line, spacing=10, margins=(16, 12, 14, 12))
        self.setLayout(self.body)
        self.describe(detail)

    def describe(self, detail: str) -> None:
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))


class Group(QFrame):
    def __init__(self, *items: Item) -> None:
        super().__init__()
        self.setProperty("kind", "group")
        self.items: Sequence[Item] = ()
        self._column = column(spacing=0)
        self.setLayout(self._column)
        self.fill(items)

    def fill(self, items: Sequence[Item]) -> None:
        """Items that are given again live on, with whatever they are doing."""
        if list(items) == self.items:
            return
        while taken := self._column.takeAt(0):
            if (widget := taken.widget()) and widget not in items:
                widget.hide()
                widget.deleteLater()
        self.items = list(items)
        for number, item in enumerate(items):
            if number:
                self._column.addWidget(frame(row(), "divider"))
            self._column.addWidget(item)


class Choice(QComboBox):
    """Shows names and stands for values."""

    def __init__(self, options: Mapping[Any, str], chosen: Callable[[Any], object]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(190)
        for value, name in options.items():
            self.addItem(name, value)
        self.activated.connect(lambda: chosen(self.currentData()))

    def show_value(self, value: object, name: str = "") -> None:
        """A value that was set in a file need not be among the options."""
        if self.findData(value) < 0:
            self.addItem(name or str(value), value)
        self.setCurrentIndex(self.findData(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must change no setting


class Number(QSpinBox):
    def __init__(self, least: int, most: int, step: int) -> None:
        super().__init__(minimum=least, maximum=most, singleStep=step)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(136)

    def show_value(self, value: int) -> None:
        self.blockSignals(True)
        self.setRange(min(self.minimum(), value), max(self.maximum(), value))
        self.setValue(value)
        self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def action(text: str, call: Callable[[], object], kind: str = "plain", symbol: str = "") -> QPushButton:
    widget = button(text, kind, symbol)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: call())
    return widget


def switch(call: Callable[[bool], object]) -> QCheckBox:
    widget = QCheckBox()
    widget.setProperty("kind", "switch")
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: call(widget.isChecked()))
    return widget


def with_menu(widget: QPushButton, entries: Callable[[], Entries]) -> QPushButton:
    def drop() -> None:
        pop_up(widget, entries(), widget.mapToGlobal(widget.rect().bottomLeft()))

    widget.clicked.connect(drop)
    return widget


def heading(title: str, about: str = "", *buttons: QWidget) -> QBoxLayout:
    words = column(label(title, "subheading"), *([label(about, "caption", wrap=True)] if about else []), spacing=2)
    line = row(words, *buttons, margins=(0, 16, 0, 0))
    line.setStretch(0, 1)
    for each in buttons:
        line.setAlignment(each, Qt.AlignmentFlag.AlignBottom)
    return line


def form(*fields: tuple[str, QWidget], beside: int = 14) -> QFormLayout:
    """`beside` is the fields' padding, which the names need too to stand level with them."""
    layout = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields:
        caption = label(name, "muted")
        caption.setMinimumHeight(caption.fontMetrics().height() + beside)
        layout.addRow(caption, field)
        field.setAccessibleName(field.accessibleName() or name)
    return layout


def source_field(name: str, text: str = "") -> QPlainTextEdit:
    widget = QPlainTextEdit(text, tabChangesFocus=True)
    widget.setAccessibleName(name)
    widget.setProperty("kind", "field")
    widget.setProperty("source", True)
    return widget


def text_field(name: str, text: str = "", *, lines: int) -> QPlainTextEdit:
    widget = QPlainTextEdit(text, tabChangesFocus=True)
    widget.setAccessibleName(name)
    widget.setProperty("kind", "field")
    widget.setFixedHeight(widget.fontMetrics().lineSpacing() * lines + 24)
    return widget


def scrolled(layout: QBoxLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(frame(layout))
    bar = area.verticalScrollBar()

    def keep_room() -> None:
        """For the scroll bar, so that short pages line up with long ones."""
        area.setViewportMargins(0, 0, 0 if bar.maximum() else bar.sizeHint().width(), 0)

    bar.rangeChanged.connect(keep_room)
    keep_room()
    return area


def reveal(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))
