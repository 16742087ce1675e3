"""Names in a row that wraps, each with a tick, a state and a cross. Only those in sight are painted."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from deskmate_desktop.theme import theme
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import tooltip
from deskmate_desktop.widgets.rows import ROOT, Index, write_line

NAME_LETTERS, LINES = 26, 3
ICON, PAD, GAP = 14, 7, 5


class Chip(NamedTuple):
    key: str
    name: str
    is_on: bool
    state: str = ""
    detail: str = ""  # on pointing
    failed: bool = False


class _Model(QAbstractListModel):
    chips: Sequence[Chip] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.chips)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        chip = self.chips[index.row()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return " · ".join(filter(None, [chip.name, chip.state]))
            case Qt.ItemDataRole.CheckStateRole:
                return Qt.CheckState.Checked if chip.is_on else Qt.CheckState.Unchecked
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(chip.detail)
        return None


class Chips(QListView):
    """A click or Space switches one. Its cross or Delete removes it."""

    switched = Signal(str)
    removed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self._model))
        self.setAccessibleName(name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def chips(self) -> Sequence[Chip]:
        return self._model.chips

    def show_chips(self, chips: Sequence[Chip]) -> None:
        if chips != self.chips:
            current, place = self.currentIndex().row(), self.verticalScrollBar().value()
            self._model.beginResetModel()
            self._model.chips = chips
            self._model.endResetModel()
            self.setCurrentIndex(self._model.index(min(current, len(chips) - 1)))
            self._fit()
            self.verticalScrollBar().setValue(place)

    def cross(self, number: int) -> QRect:
        box = self.visualRect(self._model.index(number))
        return box.adjusted(box.width() - GAP - ICON - 2 * PAD, 0, -GAP, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (number := self.indexAt(at).row()) >= 0:
            (self.removed if self.cross(number).contains(at) else self.switched).emit(self.chips[number].key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It would remove the one that has slid under the pointer."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = {Qt.Key.Key_Space: self.switched, Qt.Key.Key_Delete: self.removed, Qt.Key.Key_Backspace: self.removed}
        if (signal := keys.get(Qt.Key(event.key()))) and self.currentIndex().isValid():
            signal.emit(self.chips[self.currentIndex().row()].key)
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        self.doItemsLayout()
        first, last = (self.visualRect(self._model.index(number)) for number in (0, len(self.chips) - 1))
        self.setFixedHeight(min(last.bottom() - first.top() + 1, LINES * first.height()) + 2)


class _Painter(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        letters = QFontMetrics(theme.scaled(option.font, 0.9))
        words = sum(_widths(self._model.chips[index.row()], letters))
        return QSize(words + 2 * ICON + 3 * PAD + GAP, letters.height() + 8 + GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        chip, colours = self._model.chips[index.row()], theme.current()
        fill, ink = (colours.error_tint, colours.error) if chip.failed else (colours.tint, colours.link)
        fill, ink = (fill, ink) if chip.is_on else (colours.hover, colours.muted)
        box = option.rect.adjusted(1, 1, -GAP, 1 - GAP)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.scaled(option.font, 0.9))
        painter.setPen(QColor(colours.link if option.state & QStyle.StateFlag.State_HasFocus else fill))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box, 7, 7)
        symbol = QRect(box.left() + PAD, box.center().y() - ICON // 2 + 1, ICON, ICON)
        icon("square" if not chip.is_on else "circle-alert" if chip.failed else "check", ink).paint(painter, symbol)
        name, state = _widths(chip, painter.fontMetrics())
        line, left = QRect(symbol.right() + PAD, box.top(), name, box.height()), Qt.AlignmentFlag.AlignLeft
        write_line(painter, line.adjusted(0, 0, 2 - PAD, 0), chip.name, ink, left, Qt.TextElideMode.ElideMiddle)
        write_line(painter, line.adjusted(name, 0, state, 0), chip.state, ink if chip.failed else colours.muted, left)
        symbol.moveRight(box.right() - PAD + 2)
        icon("x").paint(painter, symbol)
        painter.restore()


def _widths(chip: Chip, letters: QFontMetrics) -> tuple[int, int]:
    name = min(letters.horizontalAdvance(chip.name), NAME_LETTERS * letters.averageCharWidth())
    return name + PAD, letters.horizontalAdvance(chip.state) + PAD if chip.state else 0
