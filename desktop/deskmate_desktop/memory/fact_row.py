"""One fact on a card, with its dates and the words it came from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from deskmate.records import Fact, Source
from deskmate.services import spoken
from deskmate.text import shorten
from deskmate_desktop.memory.actions import Actions
from deskmate_desktop.memory.words import day, origin, quoted
from deskmate_desktop.shell.desk import Links
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.theme.theme import DARK
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row
from deskmate_desktop.widgets.dialogs import menu_button

QUOTE_LENGTH = 300
MORE_QUOTES = 10


class FactRow(QFrame):
    def __init__(self, fact: Fact, date: str, marked: bool, held: bool, actions: Actions, links: Links) -> None:
        """Only an event or a plan has a `date`."""
        super().__init__()
        self.fact = fact
        self._links = links
        self._date = date
        self._unshown = list(fact.sources)
        self.setProperty("kind", "panel")
        self.title = label(spoken(fact), wrap=True)
        self.title.setProperty("kind", "fact" if fact.current else "ended")
        self.correct = button(self.tr("Correct"), "quiet", "pencil", icon_only=True)
        self.correct.clicked.connect(lambda: actions.correct(fact))
        self.more = menu_button(self.tr("More about this fact"), lambda: actions.for_fact(fact, marked))
        self.setAccessibleName(spoken(fact))
        dates = self.tr("{since} to {until}") if fact.until else self.tr("Since {since}")
        notes = [date or dates.format(since=day(fact.since), until=day(fact.until or fact.since))]
        if fact.own:
            notes.append(origin(fact))
        states = ("pin", self.tr("Pinned"), fact.pinned), ("lock", self.tr("Stays on this computer"), held)
        notes += [text for _, text, holds in states if holds]
        badges = [QLabel(pixmap=icon(symbol, DARK.accent).pixmap(14)) for symbol, _, holds in states if holds]
        self.notes = label(" · ".join(notes), "caption", wrap=True)
        head = row(column(self.title, self.notes, spacing=1), *badges, self.correct, self.more, spacing=4)
        head.setStretch(0, 1)
        for widget in (*badges, self.correct, self.more):
            head.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        for badge in badges:
            badge.setMinimumSize(20, self.more.sizeHint().height())
        self._quotes = column(spacing=4)
        self.rest = button("", "quiet")
        self.rest.clicked.connect(lambda: self._show_quotes(MORE_QUOTES))
        self.setLayout(column(head, self._quotes, row(self.rest, STRETCH), spacing=6, margins=(14, 10, 8, 10)))
        self._show_quotes(1)

    def _show_quotes(self, count: int) -> None:
        for source in self._unshown[:count]:
            self._quotes.addWidget(self._quote(source))
        del self._unshown[:count]
        self.rest.setText(self.tr("More times you said it: {count:,}").format(count=len(self._unshown)))
        self.rest.setAccessibleName(self.rest.text())
        if not self._unshown:
            self.rest.hide()

    def _quote(self, source: Source) -> QWidget:
        dated_above = not self._date and source.time.date() == self.fact.since.date()
        link = button(day(source.time), "quiet", "arrow-up-right", icon_only=dated_above)
        link.setAccessibleName(self.tr("Show the message"))
        link.setToolTip(link.accessibleName())
        link.clicked.connect(lambda: self._links.message.emit(source.message_id))
        words = label(quoted(shorten(source.quote, QUOTE_LENGTH)), "muted", wrap=True)
        line = row(words, link, margins=(10, 0, 0, 0))
        line.setStretch(0, 1)
        return frame(line, "said")
