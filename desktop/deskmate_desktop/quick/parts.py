"""What the box is made of: the taken text, the numbered tasks, the field and the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QPlainTextEdit, QPushButton, QScrollArea

from deskmate.text import shorten
from deskmate_desktop.chat.citations import CitationCard, footnotes
from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.chat.exchange import Exchange
from deskmate_desktop.chat.messages import MessageActions
from deskmate_desktop.chat.replies import LiveReply
from deskmate_desktop.chat.stretch import Entry
from deskmate_desktop.markdown.view import MarkdownView
from deskmate_desktop.quick.clipboard import Clip
from deskmate_desktop.shell.desk import Links
from deskmate_desktop.widgets.basics import STRETCH, button, column, discard, frame, label, literal, row, tooltip

DIGITS = "123456789"
COLUMNS, TITLE_LENGTH = 4, 16
TEXT_LINES = 4
ANSWER_SHARE = 0.35  # of the screen's height


class TextCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.caption = label(kind="caption")
        self.remove = button(self.tr("Remove the text"), "quiet", "x", icon_only=True)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setProperty("kind", "bare")
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.document().setDocumentMargin(0)
        self.text.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.setLayout(column(row(self.caption, STRETCH, self.remove), self.text, spacing=0, margins=(14, 6, 6, 10)))

    def show_clip(self, clip: Clip) -> None:
        name = self.tr("Selected text") if clip.kind == "selected" else self.tr("Copied text")
        self.caption.setText(self.tr("{name} · characters: {count:,}").format(name=name, count=len(clip.text)))
        self.text.setAccessibleName(name)
        self.text.setPlainText(clip.text)
        self.setVisible(bool(clip.text))
        self._fit()

    def _fit(self) -> None:
        lines = min(max(int(self.text.document().size().height()), 1), TEXT_LINES)  # it is measured in lines
        self.text.setFixedHeight(lines * (self.text.fontMetrics().lineSpacing() + 2) + 2)


@dataclass(frozen=True)
class Task:
    title: str
    run: Callable[[], None]
    profile: str = ""  # the remote model that it would send the text to


class Tasks(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        self._early: list[str] | None = None  # digits that were pressed while the tasks were being read
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)

    def expect(self) -> None:
        self._early = []

    def fill(self, tasks: Sequence[Task]) -> None:
        for old in self.buttons:
            discard(old)
        self.buttons = []
        for number, task in enumerate(tasks):
            words = f"{DIGITS[number : number + 1]}  {literal(shorten(task.title, TITLE_LENGTH))}".strip()
            made = button(words, symbol="globe" if task.profile else "", then=task.run)
            made.setAccessibleName(task.title)
            if task.profile:
                leaves = self.tr("Leaves this computer for “{profile}”").format(profile=task.profile)
                made.setToolTip(tooltip(leaves))
                made.setAccessibleDescription(leaves)
            self._grid.addWidget(made, *divmod(number, COLUMNS))
            self.buttons.append(made)
        early, self._early = self._early or [], None
        for digit in early[:1]:
            self.press(digit)

    def press(self, typed: str) -> bool:
        """Whether this was the digit of a task."""
        if not self.isVisible() or typed not in set(DIGITS):
            return False
        if self._early is not None:
            self._early.append(typed)
            return True
        if chosen := dict(zip(DIGITS, self.buttons, strict=False)).get(typed):
            chosen.click()
        return chosen is not None


class Field(Editor):
    """It keeps the keyboard, so that an input method works from the first key, and lends the box those it can spare."""

    def __init__(self, lend: Callable[[QKeyEvent], bool]) -> None:
        super().__init__()
        self._lend = lend

    def keyPressEvent(self, event: QKeyEvent) -> None:
        types = event.text().isdigit() and bool(self.toPlainText())
        copies = event.matches(QKeySequence.StandardKey.Copy) and self.textCursor().hasSelection()
        if self.composing or types or copies or not self._lend(event):
            super().keyPressEvent(event)


class Answer(QScrollArea):
    """The reply that is being written, or else the stored one. It grows with it, up to a share of the screen."""

    cited = Signal(object)

    def __init__(self, links: Links) -> None:
        super().__init__(widgetResizable=True)
        self.live: LiveReply | None = None
        self.body = MarkdownView()
        self.body.setAccessibleName(self.tr("Deskmate"))
        self.cards: list[CitationCard] = []
        self.body.cited.connect(lambda number: self.cited.emit(self.cards[number].citation))
        self._actions = MessageActions(links)
        self._entry: Entry | None = None
        self._column = column(self.body, spacing=6)
        self._content = frame(column(self._column, STRETCH, spacing=0, margins=(4, 0, 4, 0)))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(self._content)

    @property
    def text(self) -> str:
        return self.live.exchange.text.strip() if self.live else self._entry.message.content if self._entry else ""

    def show_reply(self, exchange: Exchange | None, entry: Entry | None) -> None:
        if self.live and self.live.exchange is not exchange:
            discard(self.live)
            self.live = None
        if exchange:
            if self.live is None:
                self.live = LiveReply(exchange, self._actions)
                self._column.insertWidget(0, self.live)
            self.live.catch_up()
        if entry != self._entry:
            self._show_stored(entry)
        self.body.setVisible(entry is not None)
        self.setVisible(bool(exchange or entry))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and watched is self.widget():
            content = self._content
            height = max(content.heightForWidth(content.width()), content.minimumSizeHint().height())
            self.setFixedHeight(min(height, int(self.screen().availableGeometry().height() * ANSWER_SHARE)))
        return super().eventFilter(watched, event)

    def _show_stored(self, entry: Entry | None) -> None:
        self._entry = entry
        cited = entry.receipt.citations if entry and entry.receipt else ()
        self.body.show_markdown(entry.message.content if entry else "", footnotes(cited))
        for card in self.cards:
            discard(card)
        self.cards = [CitationCard(one, number) for number, one in enumerate(cited, 1)]
        for card in self.cards:
            card.chosen.connect(self.cited)
            self._column.addWidget(card)
