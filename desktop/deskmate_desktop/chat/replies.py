"""How a reply looks, while it is written and afterwards."""

from functools import partial

from PySide6.QtWidgets import QFrame

from deskmate.records import Receipt
from deskmate.services import count_rows
from deskmate_desktop.chat.citations import CitationCard, Quotes, footnotes
from deskmate_desktop.chat.exchange import Exchange
from deskmate_desktop.chat.footer import cost
from deskmate_desktop.chat.messages import MessageActions, MessageView
from deskmate_desktop.chat.steps import ApprovalCard, Fold
from deskmate_desktop.chat.stretch import Entry
from deskmate_desktop.markdown.view import MarkdownView
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.widgets.basics import STRETCH, button, column, discard, label, row
from deskmate_desktop.widgets.dialogs import MenuItem, pop_up
from deskmate_desktop.widgets.wrapping import Wrapping


class AssistantMessage(MessageView):
    def __init__(self, entry: Entry, actions: MessageActions, *, answers: bool) -> None:
        """`answers` says that it follows a message of the user's, and so can be written again."""
        super().__init__(entry, actions)
        message, receipt = entry.message, entry.receipt
        self._answers = answers
        layout = column(spacing=6)
        self.setLayout(layout)
        if receipt and receipt.reasoning:
            layout.addWidget(reasoning := Fold())
            reasoning.show_reasoning(receipt.reasoning)
        if receipt and receipt.steps:
            layout.addWidget(steps := Fold())
            steps.show_steps(receipt.steps)
        self.body.setAccessibleName(self.tr("Deskmate"))
        cited = receipt.citations if receipt else ()
        self.body.show_markdown(message.content, footnotes(cited))
        self.body.cited.connect(lambda number: actions.links.citation.emit(cited[number]))
        layout.addWidget(self.body)
        if entry.nearest:
            layout.addWidget(label(self.tr("The nearest passages:"), "caption"))
        nearest = [CitationCard(one) for one in entry.nearest]
        self.citations = nearest or [CitationCard(one, number) for number, one in enumerate(cited, 1)]
        for card in self.citations:
            card.chosen.connect(actions.links.citation)
        for card in nearest:
            layout.addWidget(card)
        if receipt and cited and not nearest:
            self.quotes = Quotes(self.citations)
            layout.addWidget(self.quotes)
            self._offer_rows(receipt)
        self.regenerate = button(self.tr("Answer again"), "quiet", "refresh-cw", icon_only=True)
        self.regenerate.clicked.connect(lambda: actions.regenerate.emit(message))
        self.note = label(self._note(receipt) if receipt else "", "caption", wrap=True)
        self.other_model = button(self.tr("Answer again with another model"), "quiet", "chevron-down", icon_only=True)
        self.other_model.clicked.connect(self._offer_models)
        symbols = *filter(None, [self.versions]), self.copy, self.regenerate, self.other_model, self.more
        self.go_on = button(self.tr("Continue"), "quiet", "play")
        self.go_on.clicked.connect(lambda: actions.go_on.emit(message))
        tools = row(self.go_on, spacing=0)
        if not (receipt and (receipt.cut or receipt.stopped) and message.content):
            self.go_on.hide()
        if receipt:
            self.why = button(self.tr("Why this answer?"), "quiet", "info")
            self.why.clicked.connect(lambda: actions.links.receipt.emit((message, receipt)))
            tools.addWidget(self.why)
        tools.addSpacing(8)
        tools.addWidget(self.note, 1)
        layout.addWidget(Wrapping(row(*symbols, STRETCH, spacing=0), tools))

    def set_busy(self, busy: bool) -> None:
        for control in self.regenerate, self.other_model, self.go_on:
            control.setEnabled(self._answers and not busy)

    def _offer_rows(self, receipt: Receipt) -> None:
        """The first citations are rows of the query's result."""
        for covered in [block.rows for block in receipt.given if block.rows][:1]:
            title = self.tr("Show the query's rows: {count:,}").format(count=count_rows(covered))
            show = partial(self._actions.links.rows.emit, (receipt.citations[0], covered))
            self.quotes.beside.insertWidget(0, button(title, "quiet", "table", then=show))

    def _offer_models(self) -> None:
        actions = self._actions
        items: list[MenuItem] = [
            (title, "globe" if name else "laptop", partial(actions.regenerate_with.emit, self.message, name or False))
            for name, title in actions.models.items()
        ]
        items += [None, (self.tr("Set up remote models…"), "", partial(actions.links.settings.emit, "remote"))]
        pop_up(self, items, self.other_model.mapToGlobal(self.other_model.rect().bottomLeft()))

    def _note(self, receipt: Receipt) -> str:
        titles = self._actions.titles
        usual = next(iter(titles), receipt.assistant)
        parts = (
            self.tr("Stopped early") if receipt.stopped else "",
            self.tr("Cut at the length limit") if receipt.cut else "",
            titles.get(receipt.assistant, receipt.assistant) if receipt.assistant != usual else "",
            self.tr("Sent to “{profile}”").format(profile=receipt.remote) if receipt.remote else "",
            self.tr("Used memory")
            if any(block.kind in ("fact", "message", "request", "draft") for block in receipt.given)
            else "",
            cost(receipt),
        )
        return " · ".join(filter(None, parts))


class LiveReply(QFrame):
    def __init__(self, exchange: Exchange, actions: MessageActions) -> None:
        super().__init__()
        self.exchange = exchange
        self._actions = actions
        self._text = ""
        self.card: ApprovalCard | None = None
        self.reasoning, self.steps = Fold(), Fold()
        self.body = MarkdownView()
        self.body.setAccessibleName(self.tr("Deskmate"))
        self.status = label(kind="muted", wrap=True)
        self._column = column(self.reasoning, self.steps, self.body, self.status, spacing=6)
        self.setLayout(self._column)

    def catch_up(self) -> None:
        exchange = self.exchange
        self.reasoning.show_reasoning(exchange.reasoning)
        self.steps.show_steps(exchange.steps)
        if exchange.text != self._text:
            self._text = exchange.text
            self.body.show_markdown(exchange.text)
        self.body.setVisible(bool(exchange.text))
        if self.card and self.card.approval is not exchange.approval:
            discard(self.card)
            self.card = None
        asking = exchange.approval and not exchange.approval.decided.is_set()
        if exchange.approval and asking and self.card is None:
            self.card = ApprovalCard(exchange.approval)
            self._column.addWidget(self.card)
        self.status.setText(self._status())
        self.status.setVisible(not asking and (not exchange.text or exchange.calling is not None))

    def _status(self) -> str:
        exchange = self.exchange
        if exchange.calling:
            return self.tr("Using {tool}…").format(tool=translated_title(exchange.calling.name))
        if exchange.tasks:
            return self.tr("Working on: {tasks}").format(tasks=" · ".join(exchange.tasks))
        if (reading := exchange.reading) and reading.total:
            return f"{translated(reading.what, 'label')} ({reading.done + 1}/{reading.total})"
        if reading and not exchange.steps:
            return self.tr("Reading {what}…").format(what=reading.what)
        if name := exchange.assistant:
            return self.tr("{assistant} is answering…").format(assistant=self._actions.titles.get(name, name))
        return self.tr("Thinking…")
