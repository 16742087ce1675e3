"""Results as prose with quotes, and as a table. Both lead back to the documents."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QScrollArea, QTableView, QWidget

from deskmate.records import Citation
from deskmate.services import Row, flatten, trace
from deskmate.space import Space
from deskmate.text import shorten
from deskmate_desktop.shell.desk import Desk, Links
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.viewer.places import name_of, place_of
from deskmate_desktop.widgets.basics import STRETCH, Item, button, column, frame, label, literal, row, tooltip
from deskmate_desktop.widgets.rows import ROOT, Index

LINK_LENGTH, COLUMN_WIDTH, MEASURED_ROWS = 44, 260, 30


class Findings(QScrollArea):
    def __init__(self, links: Links) -> None:
        super().__init__(widgetResizable=True)
        self._links = links
        self.setAccessibleName(self.tr("Result"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_items(self, *items: Item) -> None:
        content = frame(column(*items, STRETCH, spacing=8, margins=(0, 0, 4, 0)))
        self.setWidget(content)
        content.setAutoFillBackground(False)

    def card(self, text: str, citations: Sequence[Citation], *, quoting: bool = False) -> QWidget:
        """Each citation is a link. With `quoting`, its words stand under it."""
        items: list[Item] = [label(text, wrap=True)]
        places = {place_of(citation): citation for citation in reversed(citations)}
        for citation in citations if quoting else reversed(places.values()):
            opening = partial(self._links.citation.emit, citation)
            link = button(literal(shorten(place_of(citation), LINK_LENGTH)), "cite", then=opening)
            link.setToolTip(tooltip(citation.quote or citation.source))
            items.append(row(link, STRETCH))
            if quoting and citation.quote != text:
                items.append(label(f"“{citation.quote}”", "muted", wrap=True))
        return frame(column(*items, spacing=2, margins=(14, 10, 14, 8)), "card")


class TableModel(QAbstractTableModel):
    """The first column names the file, and a last one, if need be, says why a row is empty."""

    headers: Sequence[str] = ()
    lines: Sequence[tuple[Row, Sequence[Any]]] = ()

    def show_rows(self, rows: Sequence[Row]) -> None:
        names, lines = flatten(rows)
        problem = [self.tr("Problem")] * any(one.error for one in rows)
        self.beginResetModel()
        self.headers = [self.tr("File"), *(name or self.tr("Value") for name in names), *problem] if rows else []
        self.lines = [
            (one, [name_of(one.source), *map(cells.get, names), one.error and translated(one.error)])
            for one, cells in lines
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_named = orientation == Qt.Orientation.Horizontal and section < len(self.headers)
        return self.headers[section] if is_named and role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        one, cells = self.lines[index.row()]
        value = cells[index.column()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                words = {"true": self.tr("Yes"), "false": self.tr("No")}
                return "" if value is None else words.get(value, str(value))
            case Qt.ItemDataRole.ToolTipRole if value is not None:
                return tooltip(str(value) if index.column() else one.source)
            case Qt.ItemDataRole.ForegroundRole if one.error or not index.column():
                return QColor(theme.current().error if one.error else theme.current().link)
        return None


class ResultTable(QTableView):
    """A cell opens its file at the words that state its value."""

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(wordWrap=False)
        self.setTabKeyNavigation(False)
        self._pages = space.pages
        self._desk = desk
        self.cells = TableModel(self)
        self.setModel(self.cells)
        self.setAccessibleName(self.tr("Result"))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(MEASURED_ROWS)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.clicked.connect(self._open)
        self.activated.connect(self._open)

    def show_rows(self, rows: Sequence[Row]) -> None:
        place, headers = self.verticalScrollBar().value(), self.cells.headers
        self.cells.show_rows(rows)
        if len(rows) <= MEASURED_ROWS or headers != self.cells.headers:
            self.resizeColumnsToContents()
            for number in range(self.cells.columnCount()):
                self.setColumnWidth(number, min(self.columnWidth(number) + 12, COLUMN_WIDTH))
        self.verticalScrollBar().setValue(place)

    def _open(self, index: Index) -> None:
        one, cells = self.cells.lines[index.row()]
        if one.source:
            value = cells[index.column()] if index.column() and not one.error else None
            self._desk.runner.run(partial(self._cite, one.source, value), self._desk.links.citation.emit, lane="viewer")

    def _cite(self, source: str, value: Any) -> Citation:
        return trace(value, self._pages.sections(source)) or Citation(source, None, "")
