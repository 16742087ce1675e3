"""Search in the documents' text."""

from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QComboBox, QDateEdit, QFrame, QLineEdit, QStackedWidget

from deskmate.services import FORMATS, RECORDINGS, Scope, citation_of
from deskmate.space import Space
from deskmate.text import excerpt
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.viewer.places import place_of
from deskmate_desktop.widgets.basics import STRETCH, column, frame, label, row
from deskmate_desktop.widgets.rows import Row, RowList

HITS, EXCERPT = 30, 140
RANGE = -1  # in place of a number of days


class PassageSearch(QFrame):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._runner = desk.runner
        self._words = ""
        self._turn = 0
        self.kind, self.age = QComboBox(), QComboBox()
        self.kind.setAccessibleName(self.tr("Type of file"))
        self.age.setAccessibleName(self.tr("Last changed or sent"))
        for name, readers in (
            (self.tr("Any type"), ""),
            (self.tr("PDFs"), "pdf"),
            (self.tr("Word documents"), "word"),
            (self.tr("Spreadsheets"), "sheets delimited"),
            (self.tr("Presentations"), "slides"),
            (self.tr("Pictures"), "image"),
            (self.tr("Text and Markdown"), "plain markdown"),
            (self.tr("Books"), "epub"),
            (self.tr("Saved web pages"), "html"),
            (self.tr("E-mail"), "mail outlook"),
            (self.tr("Calendars and contacts"), "calendar contacts"),
        ):
            self.kind.addItem(name, " ".join(kind.endings for kind in FORMATS if kind.module in readers.split()))
        self.kind.addItem(self.tr("Recordings"), " ".join(ending.lstrip(".") for ending in RECORDINGS))
        for name, days in (
            (self.tr("Any date"), 0),
            (self.tr("Past week"), 7),
            (self.tr("Past month"), 31),
            (self.tr("Past year"), 366),
            (self.tr("Between dates…"), RANGE),
        ):
            self.age.addItem(name, days)
        self.since, self.until = QDateEdit(QDate.currentDate().addYears(-1)), QDateEdit(QDate.currentDate())
        for edit, name in ((self.since, self.tr("From")), (self.until, self.tr("Until"))):
            edit.setAccessibleName(name)
            edit.setDisplayFormat("yyyy-MM-dd")
            edit.setCalendarPopup(True)
            edit.setKeyboardTracking(False)
            edit.dateChanged.connect(self.again)
        self._range = frame(row(self.since, label("–", "muted"), self.until, STRETCH))
        self.writer = QLineEdit(clearButtonEnabled=True, placeholderText=self.tr("Sender of the e-mail"))
        self.writer.setAccessibleName(self.writer.placeholderText())
        self.writer.returnPressed.connect(self.again)
        self.writer.textChanged.connect(lambda text: None if text else self.again())
        self.kind.currentIndexChanged.connect(self.again)
        self.age.currentIndexChanged.connect(self.again)
        self.hits = RowList(self.tr("Passages found"), lines=2)
        for signal in (self.hits.clicked, self.hits.activated):
            signal.connect(lambda index: desk.links.citation.emit(self.hits.rows[index.row()].key))
        self.note = label(kind="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body = QStackedWidget()
        self._body.addWidget(self.note)
        self._body.addWidget(self.hits)
        self.setLayout(column(row(self.kind, self.age, self.writer), self._range, self._body, spacing=10))
        self.again()

    def search(self, words: str) -> None:
        self._words = words.strip()
        self.again()

    def again(self) -> None:
        self._range.setVisible(self.age.currentData() == RANGE)
        self._turn += 1
        if not self._words:
            self._say(self._turn, self.tr("Type a question or some words above, and press Enter."))
            return
        self._say(self._turn, self.tr("Searching…"))
        work, turn = partial(self._find, self._turn, self._words, self._scope()), self._turn
        self._runner.run(work, partial(self._show, turn), lane="library-search", failed=partial(self._say, turn))

    def _scope(self) -> Scope:
        types, days = tuple(self.kind.currentData().split()), self.age.currentData()
        senders = tuple(filter(None, [self.writer.text().strip()]))
        if days == RANGE:
            since, until = sorted(date(*edit.date().getDate()) for edit in (self.since, self.until))
            return Scope((), types, since, until, senders=senders)
        return Scope((), types, date.today() - timedelta(days) if days else None, senders=senders)

    def _find(self, turn: int, words: str, scope: Scope) -> list[Row]:
        rows = []
        for found in self._space.search.find(words, HITS, scope) if turn == self._turn else ():
            citation = citation_of(found.passage)
            note = "" if found.relevant else self.tr("Loose match")
            rows.append(Row(citation, place_of(citation), excerpt(citation.quote, words, EXCERPT), note))
        return rows

    def _show(self, turn: int, rows: list[Row]) -> None:
        self._say(turn, self.tr("Nothing was found. Try other words, or fewer filters."))
        if rows and turn == self._turn:
            self.hits.show_rows(rows)
            self._body.setCurrentWidget(self.hits)

    def _say(self, turn: int, note: str) -> None:
        if turn == self._turn:
            self.hits.show_rows([])
            self.note.setText(note)
            self._body.setCurrentWidget(self.note)
