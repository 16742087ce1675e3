"""The list of documents. It is a table of one column, since a list view would visit every row to lay itself out."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from os.path import dirname
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QItemSelection, QItemSelectionModel, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from deskmate.services import is_recording, is_url
from deskmate_desktop.library.listing import Entry
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.viewer.places import name_of
from deskmate_desktop.widgets.basics import tooltip
from deskmate_desktop.widgets.rows import ROOT, Index, write_line

PADDING, ICON = 12, 20
HOME = str(Path.home())


class EntryModel(QAbstractListModel):
    entries: Sequence[Entry] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if not index.isValid() or role not in (roles.DisplayRole, roles.AccessibleTextRole, roles.ToolTipRole):
            return None
        entry = self.entries[index.row()]
        if role == roles.DisplayRole:
            return name_of(entry.source)
        whole = "\n".join(filter(None, [entry.source, self.state(entry), translated(entry.error)]))
        return tooltip(whole) if role == roles.ToolTipRole else whole

    def state(self, entry: Entry) -> str:
        match entry.state:
            case "ready":
                state = self.tr("Partly read") if entry.error else self.tr("Ready")
            case "queued":
                state = self.tr("Waiting")
            case "locked":
                state = self.tr("Needs a password")
            case "watched":
                state = self.tr("Watched · Documents: {count:,}").format(count=entry.documents)
            case "mail":
                state = self.tr("Messages: {count:,}").format(count=entry.documents)
            case "away":
                state = self.tr("Not found")
            case _:
                state = self.tr("Could not be read")
        if entry.documents and not entry.is_folder:
            state = self.tr("{state} · Messages: {count:,}").format(state=state, count=entry.documents)
        return self.tr("Local only · {state}").format(state=state) if entry.local_only else state


class EntryList(QTableView):
    chosen = Signal()  # the selection, or the state of what is selected, has changed
    opened = Signal(object)  # an Entry

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._model = EntryModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self._model))
        self.setAccessibleName(self.tr("Documents"))
        self.setProperty("kind", "entries")
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.selectionModel().selectionChanged.connect(lambda: self.chosen.emit())
        self.doubleClicked.connect(lambda index: self.opened.emit(self.entries[index.row()]))
        self._fit_rows()

    @property
    def entries(self) -> Sequence[Entry]:
        return self._model.entries

    def show_entries(self, entries: Sequence[Entry]) -> None:
        """The selection and the place in the list stay."""
        model, old = self._model, self.entries
        if len(entries) == len(old) and all(a is b or a.source == b.source for a, b in zip(entries, old, strict=True)):
            model.entries = entries
            top = max(0, self.rowAt(0))
            in_sight = slice(top, top + self.height() // self.verticalHeader().defaultSectionSize() + 2)
            if entries[in_sight] != old[in_sight]:
                self.viewport().update()
        else:
            selected, place = [entry.source for entry in self.selected()], self.verticalScrollBar().value()
            model.beginResetModel()
            model.entries = entries
            model.endResetModel()
            self.select(*selected)
            self.verticalScrollBar().setValue(place)
        self.chosen.emit()

    def selected(self) -> list[Entry]:
        ranges = sorted((part.top(), part.bottom()) for part in self.selectionModel().selection().toList())
        return [entry for top, bottom in ranges for entry in self.entries[top : bottom + 1]]

    def select(self, *sources: str) -> None:
        wanted, selection, top = set(sources), QItemSelection(), 0
        for is_wanted, run in groupby(entry.source in wanted for entry in (self.entries if wanted else ())):
            count = len(list(run))
            if is_wanted:
                selection.select(self._model.index(top), self._model.index(top + count - 1))
            top += count
        flags = QItemSelectionModel.SelectionFlag
        if not selection.isEmpty():
            self.selectionModel().setCurrentIndex(selection.first().topLeft(), flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.opened.emit(self.entries[self.currentIndex().row()])
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would ask for every row's name. The filter does this job."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 16)


class _Painter(QStyledItemDelegate):
    def __init__(self, model: EntryModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colours, flag, box = self._model.entries[index.row()], theme.current(), QStyle.StateFlag, option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours.link if option.state & flag.State_HasFocus else "transparent"))
        hover = colours.card if option.state & flag.State_MouseOver else "transparent"
        painter.setBrush(QColor(colours.tint if option.state & flag.State_Selected else hover))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 1.5, -0.5, -1.5), 8, 8)
        icon(_symbol(entry)).paint(painter, box.left() + PADDING, box.center().y() - ICON // 2, ICON, ICON)

        height, inset = option.fontMetrics.height(), 2 * PADDING + ICON
        line = QRect(box.left() + inset, box.center().y() - height + 1, box.width() - inset - PADDING, height)
        quiet = colours.error if entry.error or entry.state == "away" else colours.muted
        state, side = self._model.state(entry), Qt.AlignmentFlag
        folder = entry.source if is_url(entry.source) else dirname(entry.source)  # noqa: PTH120
        folder = f"~{folder.removeprefix(HOME)}" if Path(folder).is_relative_to(HOME) else folder
        write = partial(write_line, painter, cut=Qt.TextElideMode.ElideMiddle)  # a path's end says most
        painter.setFont(theme.scaled(option.font, 0.9))
        taken = painter.fontMetrics().horizontalAdvance(state) + PADDING
        write(line, state, quiet, side.AlignRight)
        write(line.translated(0, height), translated(entry.error) or folder, colours.muted, side.AlignLeft)
        painter.setFont(option.font)
        write(line.adjusted(0, 0, -taken, 0), name_of(entry.source), colours.text, side.AlignLeft)
        painter.restore()


def _symbol(entry: Entry) -> str:
    symbols = {"locked": "lock", "failed": "circle-alert", "refused": "circle-alert"}
    kind = "globe" if is_url(entry.source) else "audio-lines" if is_recording(entry.source) else "file-text"
    return "folder" if entry.is_folder else symbols.get(entry.state, kind)
