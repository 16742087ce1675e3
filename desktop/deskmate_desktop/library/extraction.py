"""Extract the same details from each file into a table."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QScrollArea

from deskmate.services import Column, Row, schema_of, write_rows
from deskmate.space import Space
from deskmate_desktop.library.results import ResultTable
from deskmate_desktop.library.task import Task, Work
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import STRETCH, button, column, discard, frame, label, row
from deskmate_desktop.widgets.files import ask_file

IN_SIGHT = 4  # columns
GAP = 6
GATHER_MS = 200


class ColumnLine(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.name = QLineEdit(placeholderText=self.tr("Name, such as Total"))
        self.name.setAccessibleName(self.tr("The column's name"))
        self.kind = QComboBox()
        self.kind.setAccessibleName(self.tr("The column's kind"))
        for name, kind in (
            (self.tr("Text"), "text"),
            (self.tr("Number"), "number"),
            (self.tr("Date"), "date"),
            (self.tr("Yes or no"), "yes-no"),
            (self.tr("Choice"), "choice"),
            (self.tr("List"), "list"),
        ):
            self.kind.addItem(name, kind)
        self.about = QLineEdit()
        self.remove = button(self.tr("Remove this column"), "quiet", "x", icon_only=True)
        self.kind.currentIndexChanged.connect(self._hint)
        layout = row(self.name, self.kind, self.about, self.remove, spacing=GAP)
        layout.setStretch(0, 2)
        layout.setStretch(2, 3)
        self.setLayout(layout)
        self._hint()

    def column(self) -> Column:
        return Column(self.name.text(), self.kind.currentData(), self.about.text())

    def _hint(self) -> None:
        is_choice = self.kind.currentData() == "choice"
        hint = self.tr("The choices, with commas between") if is_choice else self.tr("What it holds (optional)")
        self.about.setPlaceholderText(hint)
        self.about.setAccessibleName(hint)


class TableTask(Task):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self.columns: list[ColumnLine] = []
        self.rows: list[Row] = []
        self._schema_file = ""
        self._lines = column(spacing=GAP)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(content := frame(self._lines))
        content.setAutoFillBackground(False)
        self.more = button(self.tr("Add a column"), "quiet", "plus")
        self.more.clicked.connect(self.add_column)
        self._choose = button(self.tr("Use a schema file…"), "quiet")
        self._choose.clicked.connect(self._choose_schema)
        self._named = button(self.tr("Name the columns instead"), "quiet")
        self._named.clicked.connect(lambda: self.use_schema(""))
        self._schema_note = label(wrap=True)
        self.table = ResultTable(space, desk)
        self._gathering = QTimer(self, singleShot=True, interval=GATHER_MS)
        self._gathering.timeout.connect(self._show_rows)
        self.ended.connect(self._show_rows)
        self._hint = label(kind="caption", wrap=True)
        choices = row(self.more, self._choose, self._named, STRETCH)
        result = frame(column(self.table, self._hint, STRETCH))
        result.layout().setStretchFactor(self.table, 100)  # type: ignore[union-attr]
        self.lay_out(self.tr("Table"), self.tr("Fill the table"), [self._scroll, self._schema_note, choices], result)
        self.save_button.setText(" " + self.tr("Save as CSV…"))
        self.add_column()
        self.add_column()
        self.use_schema("")

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self.offer_models()
        self.columns[0].name.setFocus()

    def add_column(self) -> None:
        line = ColumnLine()
        line.remove.clicked.connect(lambda: self._remove(line))
        self.columns.append(line)
        self._lines.addWidget(line)
        self._fit()
        line.name.setFocus()
        QTimer.singleShot(0, line, partial(self._scroll.ensureWidgetVisible, line))

    def use_schema(self, path: str) -> None:
        self._schema_file = path
        self._schema_note.setText(self.tr("The columns come from {name}.").format(name=Path(path).name))
        for widget in (self._scroll, self.more):
            widget.setVisible(not path)
        for other in (self._schema_note, self._named):
            other.setVisible(bool(path))

    def work(self) -> Work:
        files, file, columns = self.files(), self._schema_file, [line.column() for line in self.columns]
        remote, report = self.model_choice.currentData() or False, self.reporter(self.tr("Filling the table"))

        def extract(stop: Event) -> Generator[Row, None, None]:
            schema = Path(file) if file else schema_of(columns)
            yield from self.space.extractor.files(files, schema, remote=remote, on_progress=report, stop=stop)

        return extract

    def take(self, item: Row) -> None:
        self.rows.append(item)
        if not self._gathering.isActive():
            self._gathering.start()

    def clear(self) -> None:
        self.rows = []
        self._show_rows()

    def saving(self) -> tuple[str, Callable[[Path], None]]:
        return "csv", partial(write_rows, list(self.rows))

    def _show_rows(self) -> None:
        self.table.show_rows(self.rows)
        self.table.setVisible(bool(self.rows))
        self.save_button.setVisible(bool(self.rows))
        advice = self.tr("Name the details that you want. Each file becomes a row.")
        self._hint.setText(self.tr("Click a cell to check it against its document.") if self.rows else advice)

    def _remove(self, line: ColumnLine) -> None:
        self.columns.remove(line)
        discard(line)
        self._fit()

    def _fit(self) -> None:
        for line in self.columns:
            line.remove.setEnabled(len(self.columns) > 1)
        self.columns[0].ensurePolished()
        height = self.columns[0].sizeHint().height() + GAP
        self._scroll.setFixedHeight(height * min(len(self.columns), IN_SIGHT))

    def _choose_schema(self) -> None:
        ask_file(self, self.tr("Choose a JSON Schema"), lambda path: self.use_schema(str(path)))
