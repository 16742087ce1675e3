"""Sheets as a grid. Only the rows in sight are read, so the length of a sheet costs nothing."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelectionModel, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from deskmate.services import Grid, Grids
from deskmate.text import shorten
from deskmate_desktop.markdown.copying import rows_as_cells
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.viewer.leaves import MARKER
from deskmate_desktop.widgets.basics import STRETCH, button, column, label, row, tooltip
from deskmate_desktop.widgets.rows import ROOT, Index

BLOCK, KEPT_BLOCKS = 100, 50  # rows that are read together
COLUMN_WIDTH, MEASURED_COLUMNS = 240, 100
LEAD_LINES, LEAD_LINE_LENGTH = 6, 100  # the rest is under Text
LANE = "grid"
FIGURE = re.compile(r"[-+(]?[$€£¥]?\d[\d.,  ]*[%)€]?")
Role = Qt.ItemDataRole
Cells = Sequence[Sequence[str]]


class GridModel(QAbstractTableModel):
    loaded = Signal(object)  # the cells of one more block
    failed = Signal(str)

    def __init__(self, grids: Grids, runner: Runner) -> None:
        super().__init__()
        self._grids = grids
        self._runner = runner
        self.grid = Grid(0, "", (), range(0))
        self.marked: frozenset[int] = frozenset()
        self._blocks: dict[int, Cells] = {}  # empty while on their way

    def show_grid(self, grid: Grid) -> None:
        self.beginResetModel()
        self.grid, self.marked, self._blocks = grid, frozenset(grid.marked), {}
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.ids)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1)
        return self.grid.header[section] if section < len(self.grid.header) else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        match role:
            case Role.DisplayRole:
                return self._cell(index)
            case Role.ToolTipRole if cell := self._cell(index):
                return tooltip(cell)
            case Role.TextAlignmentRole if FIGURE.fullmatch(self._cell(index)):
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            case Role.BackgroundRole if index.row() in self.marked:
                return MARKER
            case Role.ForegroundRole if index.row() in self.marked:
                return QColor(theme.LIGHT.text)
        return None

    def want(self, block: int) -> None:
        if block not in self._blocks:
            blocks, read = self._blocks, partial(self._grids.rows, self.grid, block * BLOCK, BLOCK)
            blocks[block] = ()
            if len(blocks) > KEPT_BLOCKS:
                del blocks[next(iter(blocks))]
            # Dragging the scroll bar passes many blocks, which are dropped again before their turn.
            self._runner.run(
                lambda: read() if block in blocks else (),
                partial(self._take, blocks, block),
                lane=LANE,
                failed=self.failed.emit,
            )

    def _cell(self, index: Index) -> str:
        block, number = divmod(index.row(), BLOCK)
        self.want(block)
        rows = self._blocks[block]
        return rows[number][index.column()] if rows and index.column() < len(rows[number]) else ""

    def _take(self, blocks: dict[int, Cells], block: int, rows: Cells) -> None:
        if blocks is self._blocks and block in blocks and rows:
            blocks[block], first = rows, block * BLOCK
            self.dataChanged.emit(self.index(first, 0), self.index(first + len(rows) - 1, self.columnCount() - 1))
            self.loaded.emit(rows)


class CellInSight(QStyledItemDelegate):
    """Writes a cell in the part of it that is in sight: cut off by the edge, 58.48 would read as 5."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._viewport = table.viewport()
        # Scrolling would only shift what was painted.
        table.horizontalScrollBar().valueChanged.connect(lambda: self._viewport.update())

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.rect = option.rect & QRect(0, option.rect.top(), self._viewport.width(), option.rect.height())


class GridSheet(QFrame):
    shown = Signal()

    def __init__(self, grids: Grids, runner: Runner) -> None:
        super().__init__()
        self._grids = grids
        self._runner = runner
        self._all: Sequence[Grid] = ()
        self._is_measured = False
        self.cells = GridModel(grids, runner)
        self.cells.setParent(self)
        self.cells.loaded.connect(self._measure)
        self.table = QTableView(wordWrap=False)
        self.table.setModel(self.cells)
        self.table.setItemDelegate(CellInSight(self.table))
        self.table.setAccessibleName(self.tr("Sheet"))
        self.table.setTabKeyNavigation(False)
        self.table.setCornerButtonEnabled(False)
        self.table.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.installEventFilter(self)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in self.table.horizontalHeader(), self.table.verticalHeader():
            # With the table's, painting a heading asks of every row whether it is selected.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
        self.sheets = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.sheets.setAccessibleName(self.tr("Sheet"))
        self.sheets.activated.connect(self._turn)
        self.count = label(kind="caption")
        self.previous = button(self.tr("Previous marked row"), "quiet", "chevron-up", icon_only=True)
        self.next = button(self.tr("Next marked row"), "quiet", "chevron-down", icon_only=True)
        self.previous.clicked.connect(lambda: self._step(-1))
        self.next.clicked.connect(lambda: self._step(1))
        self.lead = label(wrap=True)
        foot = row(self.count, STRETCH, self.previous, self.next, spacing=2)
        self.setLayout(column(self.sheets, self.lead, self.table, foot))

    def show_grids(self, grids: Sequence[Grid]) -> None:
        """It opens at the first marked row."""
        self._all = grids
        self.sheets.clear()
        self.sheets.addItems([translated(grid.place, "place") or str(n) for n, grid in enumerate(grids, 1)])
        self.sheets.setVisible(len(grids) > 1)
        self.sheets.setCurrentIndex(next((n for n, grid in enumerate(grids) if grid.marked), 0))
        self._turn(self.sheets.currentIndex())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_copy = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)
        if is_copy and event.type() == QEvent.Type.KeyPress:
            self._copy()
            return True
        return False

    def _turn(self, number: int) -> None:
        grid, self._is_measured = self._all[number], False
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.cells.show_grid(grid)
        lines = [shorten(line, LEAD_LINE_LENGTH) for line in grid.lead.splitlines()]
        self.lead.setText("\n".join(lines[:LEAD_LINES] + ["…"] * (len(lines) > LEAD_LINES)))
        self.lead.setVisible(bool(lines))
        words = self.tr("Rows marked: {marked:,} of {count:,}") if grid.marked else self.tr("Rows: {count:,}")
        self.count.setText(words.format(marked=len(grid.marked), count=len(grid.ids)))
        for stepper in self.previous, self.next:
            stepper.setVisible(len(grid.marked) > 1)
        self.cells.want(grid.marked[0] // BLOCK if grid.marked else 0)

    def _step(self, way: int) -> None:
        marked = self.cells.grid.marked
        at = bisect_left(marked, self.table.currentIndex().row() + (way > 0)) - (way < 0)
        self._go_to(marked[at % len(marked)])

    def _go_to(self, number: int) -> None:
        index = self.cells.index(number, max(self.table.columnAt(0), 0))
        self.table.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.Clear)
        self.table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)

    def _measure(self, rows: Cells) -> None:
        if not self._is_measured:
            self._is_measured, grid, width = True, self.cells.grid, self.fontMetrics().horizontalAdvance
            for number in range(min(len(grid.header), MEASURED_COLUMNS)):
                longest = max((cells[number] for cells in rows if number < len(cells)), key=len, default="")
                heading = self.table.horizontalHeader().sectionSizeHint(number)
                self.table.setColumnWidth(number, min(max(heading, width(longest) + 12), COLUMN_WIDTH))
            self._go_to(grid.marked[0] if grid.marked else 0)
            self.shown.emit()

    def _copy(self) -> None:
        """The selection may reach far beyond the rows that have been read."""

        def read(grid: Grid, top: int, height: int, left: int, right: int) -> str:
            return rows_as_cells([cells[left : right + 1] for cells in self._grids.rows(grid, top, height)])[0]

        if not (selection := self.table.selectionModel().selection()).isEmpty():
            area = selection.at(0)
            work = partial(read, self.cells.grid, area.top(), area.height(), area.left(), area.right())
            self._runner.run(work, QGuiApplication.clipboard().setText, lane=LANE, failed=self.cells.failed.emit)
