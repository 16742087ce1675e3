"""The parts of a receipt: a bar of how the budget was spent, and items that each lead to their source."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from deskmate.records import Block, Citation, Fact, Step
from deskmate.services import DocumentSearch, spoken
from deskmate_desktop.chat.steps import result_of
from deskmate_desktop.memory.actions import Actions
from deskmate_desktop.memory.words import day
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.core_texts import translated_title
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row
from deskmate_desktop.widgets.dialogs import menu_button
from deskmate_desktop.widgets.status import Banner

SLIVER = 3  # pixels, so that the smallest share still shows
EXCERPT = 400  # characters. The whole of each text is in the prompt.
PROMPT_HEIGHT = 320


class Shares(QWidget):
    def __init__(self, shares: Sequence[tuple[str, int]], total: int) -> None:
        """Each share is a colour and its tokens."""
        super().__init__()
        self._shares = shares
        self._total = max(1, total, sum(tokens for _, tokens in shares))
        self.setFixedHeight(8)

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setClipPath(outline)
            painter.fillPath(outline, QColor(theme.current().line))
            left, room = 0.0, self.width() - SLIVER * len(self._shares)
            for colour, tokens in self._shares:
                width = SLIVER + room * tokens / self._total
                painter.fillRect(QRectF(left, 0, width, self.height()), QColor(colour))
                left += width


def dot(colour: str) -> QWidget:
    made = Shares([(colour, 1)], 1)
    made.setFixedWidth(made.height())
    return made


def fact_id(block: Block) -> int:
    """The fact that the block words, if any. Further sources only lent it names."""
    return block.sources[0].id if block.sources and block.sources[0].kind == "fact" else 0


class ReceiptItems(QObject):
    def __init__(self, parent: QObject, search: DocumentSearch, desk: Desk, actions: Actions, errors: Banner) -> None:
        super().__init__(parent)
        self._search = search
        self._desk = desk
        self._actions = actions
        self._errors = errors

    def block(self, block: Block, fact: Fact | None, marked: bool, linked: bool) -> QWidget:
        """`fact` is the block's fact as it now stands."""
        speakers = {"user": self.tr("You"), "assistant": "Deskmate"}
        source = block.label.rstrip(":") or speakers.get(block.place)
        lines: list[QWidget] = [label(source, "caption", wrap=True)] if source else []
        lines.append(label(_excerpt(block.text), wrap=True))
        if fact_id(block) and (note := self._fate(fact)):
            lines.append(label(note, "source", wrap=True))
        buttons = self._for_fact(fact, marked) if fact else self._lead(block) if linked else []
        words = column(*lines, spacing=2, margins=(0, 3, 0, 3))
        tools = column(row(*buttons, spacing=0), STRETCH, spacing=0)
        layout = row(words, tools, spacing=4, margins=(12, 6, 6, 6))
        layout.setStretch(0, 1)
        return frame(layout, "panel")

    def step(self, step: Step) -> QWidget:
        outcomes = {"done": self.tr("Done in {seconds:.1f} s"), "failed": self.tr("Failed")}
        outcome = outcomes.get(step.outcome, self.tr("Refused")).format(seconds=step.seconds)
        head = row(label(translated_title(step.tool), "fact", wrap=True), label(outcome, "caption"))
        head.setStretch(0, 1)
        given = "\n".join(f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in step.arguments.items())
        texts = (step.task, "caption"), (given, "caption"), (result_of(step), "")
        lines = [label(_excerpt(text), kind, wrap=True) for text, kind in texts if text]
        return frame(column(head, *lines, spacing=2, margins=(12, 8, 12, 8)), "panel")

    def folded(self, title: str, text: str) -> QWidget:
        toggle = button(title, "chip")
        toggle.setCheckable(True)
        copy = _button(self.tr("Copy"), "copy", lambda: QGuiApplication.clipboard().setText(text))
        field = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        field.setProperty("kind", "field")
        field.setAccessibleName(title)
        field.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        field.setFixedHeight(PROMPT_HEIGHT)
        toggle.toggled.connect(lambda shown: field.setPlainText(text if shown else ""))
        made = frame(column(row(toggle, STRETCH, copy), field, margins=(0, 10, 0, 0)))
        for widget in field, copy:
            widget.hide()
            toggle.toggled.connect(widget.setVisible)
        return made

    def _fate(self, fact: Fact | None) -> str:
        if fact is None:
            return self.tr("No longer in memory")
        if fact.until:
            return self.tr("Ended on {day}").format(day=day(fact.until))
        return self.tr("In your words: {fact}").format(fact=spoken(fact)) if fact.own else ""

    def _for_fact(self, fact: Fact, marked: bool) -> list[QPushButton]:
        links = self._desk.links
        ways = [(self.tr("Show in Memory"), "arrow-up-right", partial(links.fact.emit, fact.id))]
        if fact.message_id:
            ways.append((self.tr("Show the message"), "message-square", partial(links.message.emit, fact.message_id)))
        return [
            _button(self.tr("Correct"), "pencil", partial(self._actions.correct, fact)),
            _button(*ways[0]),
            menu_button(self.tr("More about this fact"), lambda: [*ways, None, *self._actions.for_fact(fact, marked)]),
        ]

    def _lead(self, block: Block) -> list[QPushButton]:
        links = self._desk.links
        for kind, number in block.sources[:1]:
            ways: dict[str, tuple[str, Callable[[], object]]] = {
                "message": (self.tr("Show the message"), partial(links.message.emit, number)),
                "summary": (self.tr("Edit the summary"), partial(links.summary.emit, number)),
                "passage": (self.tr("Open the document"), partial(self._open, number, block.text)),
            }
            if kind in ways:
                return [_button(ways[kind][0], "arrow-up-right", ways[kind][1])]
        return []

    def _open(self, passage_id: int, words: str) -> None:
        def cite() -> Citation:
            return self._search.citation(passage_id, words)

        self._desk.runner.run(cite, self._desk.links.citation.emit, failed=self._errors.say)


def _button(text: str, symbol: str, call: Callable[[], object]) -> QPushButton:
    return button(text, "quiet", symbol, icon_only=True, then=call)


def _excerpt(text: str) -> str:
    text = text.strip()
    return text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…"
