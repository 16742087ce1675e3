"""How one message looks."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate.records import Citation, Message, Receipt
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row, tooltip
from deskmate_desktop.widgets.prose import Prose


class UserMessage(QFrame):
    def __init__(self, message: Message) -> None:
        super().__init__()
        self.body = Prose()
        self.body.setAccessibleName(message.speaker or self.tr("You"))
        self.body.show_plain(message.content)
        speaker = [label(message.speaker, "source")] if message.speaker else []
        bubble = frame(column(*speaker, self.body, spacing=2, margins=(14, 10, 12, 10)), "bubble")
        self.setLayout(row(STRETCH, bubble, margins=(96, 0, 0, 0)))


class CitationCard(QFrame):
    def __init__(self, citation: Citation) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        where = Path(citation.source).name
        if citation.page is not None:
            where = self.tr("{file}, page {page}").format(file=where, page=citation.page)
        self.source = label(where, "source", wrap=True)
        self.source.setToolTip(tooltip(citation.source))
        self.quote = label(self.tr("“{quote}”").format(quote=" ".join(citation.quote.split())), "muted", wrap=True)
        self.setLayout(column(self.source, self.quote, spacing=2, margins=(14, 10, 14, 10)))


class AssistantMessage(QFrame):
    explain = Signal(Receipt)

    def __init__(self, text: str, receipt: Receipt | None = None) -> None:
        super().__init__()
        self._receipt = receipt
        self.body = Prose()
        self.body.setAccessibleName(self.tr("Deskmate"))
        self.body.show_markdown(text)
        self.citations = [CitationCard(citation) for citation in receipt.citations] if receipt else []
        layout = column(self.body, *self.citations)
        if receipt:
            self.why = button(self.tr("Why this answer?"), "quiet", "info")
            self.why.clicked.connect(self._explain)
            self.note = label(self._note(receipt), "caption")
            layout.addLayout(row(self.why, self.note, STRETCH))
        self.setLayout(layout)

    def _explain(self) -> None:
        self.explain.emit(self._receipt)

    def _note(self, receipt: Receipt) -> str:
        if receipt.stopped:
            return self.tr("Stopped early")
        return self.tr("Used memory") if any(block.kind in ("fact", "message") for block in receipt.given) else ""
