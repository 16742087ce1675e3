"""The panel that says what a reply was given."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QScrollArea, QWidget

from deskmate.records import Block, Receipt
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row
from deskmate_desktop.widgets.prose import Prose

WIDTH = 340


class ReceiptPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.setFixedWidth(WIDTH)
        close = button(self.tr("Close"), "quiet", "x", icon_only=True)
        close.clicked.connect(self.hide)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = row(label(self.tr("Why this answer?"), "heading"), STRETCH, close, margins=(18, 18, 12, 0))
        self.setLayout(column(header, self._scroll))
        self.hide()

    def show_receipt(self, receipt: Receipt) -> None:
        if receipt.prompt:
            parts = [self._budget(receipt), *self._given(receipt.given)]
            parts += [self._section(self.tr("Did not fit"), receipt.left_out)] if receipt.left_out else []
            parts += [self._prompt(receipt.prompt)]
        else:
            parts = [label(self.tr("No passage matched the question, so no model was asked."), "muted", wrap=True)]
        content = frame(column(*parts, STRETCH, spacing=20, margins=(18, 0, 18, 18)))
        self._scroll.setWidget(content)
        content.setAutoFillBackground(False)
        self.show()

    def _budget(self, receipt: Receipt) -> QWidget:
        bar = QProgressBar(textVisible=False, maximum=receipt.budget)
        bar.setValue(receipt.prompt_tokens)
        used = self.tr("{used:,} of {budget:,} tokens").format(used=receipt.prompt_tokens, budget=receipt.budget)
        bar.setAccessibleName(used)
        return frame(column(label(receipt.model, "caption", wrap=True), bar, label(used, "caption"), spacing=4))

    def _given(self, blocks: Sequence[Block]) -> list[QWidget]:
        if not blocks:
            return [label(self.tr("The model was given your message and nothing else."), "muted", wrap=True)]
        titles = {
            "fact": self.tr("Remembered facts"),
            "message": self.tr("Recalled messages"),
            "passage": self.tr("From your documents"),
            "profile": self.tr("Your profile"),
            "summary": self.tr("Summary of this conversation"),
            "turn": self.tr("Recent messages"),
        }
        kinds: dict[str, list[Block]] = {kind: [] for kind in titles}
        for block in blocks:
            kinds.setdefault(block.kind, []).append(block)
        kinds["turn"].sort(key=lambda block: block.sources)
        return [self._section(titles.get(kind, kind), group) for kind, group in kinds.items() if group]

    def _section(self, title: str, blocks: Sequence[Block]) -> QWidget:
        tokens = self.tr("{count:,} tokens").format(count=sum(block.tokens for block in blocks))
        layout = column(row(label(title, "source"), STRETCH, label(tokens, "caption")), spacing=6)
        speakers = {"user": self.tr("You"), "assistant": self.tr("Deskmate")}
        for block in blocks:
            source = block.label.rstrip(":") or speakers.get(block.place)
            lines = [label(source, "caption", wrap=True)] if source else []
            lines.append(label(block.text.strip(), wrap=True))
            layout.addWidget(frame(column(*lines, spacing=2, margins=(12, 8, 12, 8)), "slip"))
        return frame(layout)

    def _prompt(self, prompt: str) -> QWidget:
        toggle = button(self.tr("Exact prompt"), "chip")
        toggle.setCheckable(True)
        text = Prose()
        text.show_plain(prompt)
        text.hide()
        toggle.toggled.connect(text.setVisible)
        return frame(column(row(toggle, STRETCH), text))
