"""Long lists. Only the rows in sight are painted."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from deskmate_desktop.theme import theme
from deskmate_desktop.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
PADDING = 10
TOOLTIP_LENGTH = 1000


@dataclass(frozen=True)
class Row:
    key: Hashable  # says which thing the row stands for, across refreshes
    title: str
    detail: str = ""  # a second line
    note: str = ""  # at the right: a state or a date
    failed: bool = False


class RowModel(QAbstractListModel):
    rows: Sequence[Row] = ()

    def replace(self, rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        whole = "\n".join(filter(None, [row.title, row.detail, row.note]))
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return row.title
            case Qt.ItemDataRole.AccessibleTextRole:
                return whole
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(whole[:TOOLTIP_LENGTH])
        return None


class RowList(QListView):
    def __init__(self, name: str, *, lines: int) -> None:
        super().__init__()
        self._model = RowModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self._model, lines))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def show_rows(self, rows: Sequence[Row]) -> None:
        """The selection and the place in the list stay."""
        if rows != self.rows:
            selected, place = self.selected(), self.verticalScrollBar().value()
            self._model.replace(rows)
            self.select(*selected)
            self.verticalScrollBar().setValue(place)

    def selected(self) -> list[Hashable]:
        return [self.rows[index.row()].key for index in self.selectedIndexes()]

    def select(self, *keys: Hashable) -> None:
        self.clearSelection()
        wanted = set(keys)
        for number, row in enumerate(self.rows if wanted else ()):
            if row.key in wanted:
                self.selectionModel().select(self._model.index(number), QItemSelectionModel.SelectionFlag.Select)
        for index in self.selectedIndexes()[:1]:
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)


class _Painter(QStyledItemDelegate):
    def __init__(self, model: RowModel, lines: int) -> None:
        super().__init__(model)
        self._model = model
        self._lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, (option.fontMetrics.height() + 6) * self._lines + PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours, state = self._model.rows[index.row()], theme.current(), QStyle.StateFlag
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        resting = colours.card if self._lines > 1 else "transparent"
        fill = colours.hover if option.state & (state.State_MouseOver | state.State_HasFocus) else resting
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.tint if option.state & state.State_Selected else fill))
        painter.drawRoundedRect(option.rect.adjusted(0, self._lines, 0, -self._lines), 8, 8)

        height, inset = option.fontMetrics.height(), PADDING + 4 * (self._lines - 1)
        top = option.rect.top() + (option.rect.height() - height * self._lines) // 2
        line = QRect(option.rect.left() + inset, top, option.rect.width() - 2 * inset, height)
        quiet = colours.error if row.failed else colours.muted
        painter.setFont(theme.scaled(option.font, 0.9))
        note_width = painter.fontMetrics().horizontalAdvance(row.note) + PADDING if row.note else 0
        write_line(painter, line, row.note, quiet, Qt.AlignmentFlag.AlignRight)
        write_line(painter, line.translated(0, height), row.detail, quiet, Qt.AlignmentFlag.AlignLeft)
        painter.setFont(option.font)
        write_line(painter, line.adjusted(0, 0, -note_width, 0), row.title, colours.text, Qt.AlignmentFlag.AlignLeft)
        painter.restore()


def write_line(
    painter: QPainter,
    box: QRect,
    text: str,
    colour: str,
    side: Qt.AlignmentFlag,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    """On one line, shortened at `cut` if it does not fit."""
    painter.setPen(QColor(colour))
    text = painter.fontMetrics().elidedText(" ".join(text.split()), cut, box.width())
    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, text)
