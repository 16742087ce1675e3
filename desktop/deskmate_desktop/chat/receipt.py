"""The panel that says what a reply was given."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFormLayout, QFrame, QWidget

from deskmate.errors import DeskmateError
from deskmate.records import ANSWER, NEAREST, Block, Fact, Message, Receipt
from deskmate.space import Space
from deskmate_desktop.chat.receipt_items import ReceiptItems, Shares, dot, fact_id
from deskmate_desktop.memory.actions import Actions
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme.core_texts import translated_title
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row
from deskmate_desktop.widgets.feed import Feed
from deskmate_desktop.widgets.status import Banner

Entry = tuple[Hashable, Callable[[], QWidget]]

# In the order of the sections. All read on light and on dark.
COLOURS = {
    "fact": "#2f9e86",
    "profile": "#8fb339",
    "passage": "#e09f2b",
    "result": "#d1694a",
    "message": "#4a90d9",
    "summary": "#a678c9",
    "turn": "#d081a8",
}
OTHER, OWN = "#5fb0c0", "#8b938f"
ALIKE = {"reply": "message", "request": "message", "draft": "message", "page": "result", "notes": "passage"}
ALIKE |= dict.fromkeys(["table", "listing"], "result")


@dataclass(frozen=True)
class Standing:
    """A receipt, and what has become of its facts."""

    receipt: Receipt | None  # None once the reply is gone
    kept: bool  # False in an incognito chat, whose message numbers mean nothing to the space
    facts: dict[int, Fact] = field(default_factory=dict)
    marked: set[int] = field(default_factory=set)


class ReceiptPanel(QFrame):
    closed = Signal()

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._runner = desk.runner
        self._shown: tuple[Message, Receipt] | None = None
        self._kept = False
        self.setProperty("kind", "panel")
        self.errors = Banner("error")
        self._items = ReceiptItems(
            self, space.search, desk, Actions(self, space, desk.runner, self.errors), self.errors
        )
        self.dismiss = button(self.tr("Close"), "quiet", "x", icon_only=True)
        self.dismiss.clicked.connect(self.closed)
        title = self.tr("Why this answer?")
        self.feed = Feed(title, margins=(18, 0, 18, 18))
        head = column(row(label(title, "heading"), STRETCH, self.dismiss), self.errors, margins=(18, 18, 12, 0))
        self.setLayout(column(head, self.feed))
        self.setFocusProxy(self.feed)
        desk.bridge.watch(self, self._follow, "facts", "marks", "messages")

    def show_receipt(self, message: Message, receipt: Receipt) -> None:
        self._shown, self._kept = (message, receipt), False
        self.errors.clear()
        self.feed.rewind()
        self.feed.show_items({})
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        else:
            super().keyPressEvent(event)

    def _follow(self) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        if shown := self._shown:
            work = partial(_standing, self._space, *shown, self._kept)
            self._runner.run(work, partial(self._show, shown), failed=self.errors.say)

    def _show(self, shown: tuple[Message, Receipt], standing: Standing) -> None:
        if shown is self._shown:
            self._kept = standing.kept
            self.feed.show_items(dict(self._entries(standing)))

    def _entries(self, standing: Standing) -> Iterator[Entry]:
        receipt = standing.receipt
        if receipt is None:
            yield _note(self.tr("This reply has been erased."))
            return
        groups: dict[str, list[Block]] = {kind: [] for kind in COLOURS}
        for block in receipt.given:
            if block.kind != ANSWER:
                groups.setdefault(ALIKE.get(block.kind, block.kind), []).append(block)
        groups["turn"].sort(key=lambda block: block.sources)
        groups = {kind: blocks for kind, blocks in groups.items() if blocks}
        answered = not receipt.reply_tokens and (not receipt.found or any(one.kind == ANSWER for one in receipt.given))
        if receipt.prompt_tokens:
            yield receipt, partial(self._budget, receipt, groups)
        if receipt.redacted:
            yield _note(self.tr("Something here was since changed or forgotten, so it and the prompt are not kept."))
        elif answered:
            yield _note(self.tr("Deskmate answered from the library itself, so no model was asked."))
        elif not groups and not receipt.steps:
            yield _note(self.tr("The model was given your message and nothing else."))
        if receipt.stopped:
            yield _note(self.tr("The reply was cut short."))
        for title, text in (self.tr("Exact prompt"), receipt.prompt), (self.tr("Reasoning"), receipt.reasoning):
            if text:
                yield (title, text), partial(self._items.folded, title, text)
        if receipt.steps:
            yield "steps", partial(self._heading, self.tr("Tool steps"), "", 0)
            yield from (((n, step), partial(self._items.step, step)) for n, step in enumerate(receipt.steps))
        for kind, blocks in groups.items():
            yield from self._section(self._title(kind), COLOURS.get(kind, OTHER), blocks, standing)
        for title, unused in (
            (self.tr("Held back on this computer"), receipt.held_back),
            (self.tr("Did not fit"), [block for block in receipt.left_out if block.kind != NEAREST]),
            (self.tr("Nearest passages"), [block for block in receipt.left_out if block.kind == NEAREST]),
        ):
            yield from self._section(title, "", unused, standing)

    def _section(self, title: str, colour: str, blocks: Sequence[Block], standing: Standing) -> Iterator[Entry]:
        if blocks:
            heading = title, colour, sum(block.tokens for block in blocks)
            yield heading, partial(self._heading, *heading)
        for block in blocks:
            number = fact_id(block)
            state = block, standing.facts.get(number), number in standing.marked, standing.kept or not block.is_turn
            yield (title, state), partial(self._items.block, *state)

    def _title(self, kind: str) -> str:
        return {
            "style": self.tr("How you want to be answered"),
            "project": self.tr("The project's instructions"),
            "fact": self.tr("Remembered facts"),
            "profile": self.tr("Your profile"),
            "passage": self.tr("From your documents"),
            "result": self.tr("From tools"),
            "message": self.tr("Recalled messages"),
            "summary": self.tr("Summary of this conversation"),
            "turn": self.tr("Recent messages"),
        }.get(kind, kind)

    def _heading(self, title: str, colour: str, tokens: int) -> QWidget:
        count = label(self.tr("{count:,} tokens").format(count=tokens) if tokens else "", "caption")
        name = label(title, "fact", wrap=True)
        line = row(*([dot(colour)] if colour else []), name, count, margins=(0, 12, 0, 0))
        line.setStretchFactor(name, 1)
        return frame(line)

    def _budget(self, receipt: Receipt, groups: dict[str, list[Block]]) -> QWidget:
        shares = [(COLOURS.get(kind, OTHER), sum(block.tokens for block in group)) for kind, group in groups.items()]
        bar = Shares([*shares, (OWN, max(0, receipt.prompt_tokens - sum(n for _, n in shares)))], receipt.budget)
        used = self.tr("{used:,} of {budget:,} tokens").format(used=receipt.prompt_tokens, budget=receipt.budget)
        bar.setAccessibleName(used)
        sent = self.tr("Sent through {profile}").format(profile=receipt.remote)
        lines = {
            self.tr("Model"): receipt.model,
            self.tr("Where"): sent if receipt.remote else self.tr("On this computer"),
            self.tr("Assistant"): translated_title(receipt.assistant[:1].upper() + receipt.assistant[1:]),
            self.tr("Reply"): receipt.reply_tokens and self.tr("{count:,} tokens").format(count=receipt.reply_tokens),
            self.tr("Cost"): receipt.cost is not None and self.locale().toString(receipt.cost, "f", 4),
            self.tr("Prompt"): self.tr("{tokens}, estimated").format(tokens=used) if receipt.estimated else used,
        }
        table = QFormLayout(horizontalSpacing=16, verticalSpacing=5)
        table.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, value in lines.items():
            if value:
                table.addRow(label(name, "muted"), label(str(value), wrap=True))
        return frame(column(table, bar, spacing=10, margins=(0, 4, 0, 0)))


def _note(text: str) -> Entry:
    return text, partial(label, text, "muted", wrap=True)


def _standing(space: Space, message: Message, given: Receipt, kept: bool) -> Standing:
    """Forgetting changes a stored receipt, so it is read again."""
    with suppress(DeskmateError):
        kept = kept or space.conversations.message(message.id) == message
    receipt = space.conversations.receipt(message) if kept else given
    facts = {}
    for number in {*map(fact_id, (*receipt.given, *receipt.left_out, *receipt.held_back))} - {0} if receipt else ():
        with suppress(DeskmateError):
            facts[number] = space.facts.get(number)
    return Standing(receipt, kept, facts, {fact.id for fact in facts.values() if space.privacy.is_marked(fact)})
