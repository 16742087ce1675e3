"""A reply's citations: as numbers in its text, and as cards that fold away."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame

from deskmate.records import Citation
from deskmate.services import Footnote
from deskmate.text import shorten
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.viewer.places import place_of
from deskmate_desktop.widgets.basics import PRESSING, STRETCH, button, column, frame, label, row, tooltip
from deskmate_desktop.widgets.wrapping import Wrapping

QUOTE_LENGTH = 240


def footnotes(citations: Sequence[Citation]) -> list[Footnote]:
    return [Footnote(one.claim_end, place_of(one), one.quote, one.later_ends) for one in citations]


class CitationCard(QFrame):
    chosen = Signal(object)

    def __init__(self, citation: Citation, number: int = 0) -> None:
        super().__init__()
        self.citation = citation
        self.setProperty("kind", "citation")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        where = place_of(citation)
        self.source = label(f"{number} · {where}" if number else where, "source", wrap=True)
        quote = shorten(citation.quote, QUOTE_LENGTH)
        self.quote = label(self.tr("“{quote}”").format(quote=quote), "muted", wrap=True)
        for line in self.source, self.quote:
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setToolTip(tooltip(citation.source))
        self.setAccessibleName(self.tr("Open {source}").format(source=where))
        self.setAccessibleDescription(quote)
        self.setLayout(column(self.source, self.quote, spacing=2, margins=(14, 10, 14, 10)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.citation)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PRESSING:
            self.chosen.emit(self.citation)
        else:
            super().keyPressEvent(event)


class Quotes(QFrame):
    """One line, until it is opened."""

    def __init__(self, cards: Sequence[CitationCard]) -> None:
        super().__init__()
        self.toggle = button(self.tr("Quotes: {count}").format(count=len(cards)), "quiet", "chevron-right")
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(self._toggled)
        self.beside = row(STRETCH, spacing=0)
        self._cards = frame(column(*cards, spacing=6))
        self._cards.hide()
        self.setLayout(column(Wrapping(row(self.toggle, STRETCH, spacing=0), self.beside), self._cards, spacing=4))

    def _toggled(self, opened: bool) -> None:
        self.toggle.setIcon(icon("chevron-down" if opened else "chevron-right"))
        self._cards.setVisible(opened)
