"""The tabs that show something of one conversation: its summary, and what its prompts cost."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QStackedLayout, QWidget

from deskmate.records import Conversation, Spent, Summary
from deskmate.services import MAX_TURNS
from deskmate.space import Space
from deskmate_desktop.memory.cards import beside
from deskmate_desktop.memory.chart import Chart
from deskmate_desktop.memory.forms import LANE
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import STRETCH, button, column, empty_view, frame, label, row
from deskmate_desktop.widgets.rows import Row, RowList
from deskmate_desktop.widgets.status import Banner


class ByConversation(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._runner = desk.runner
        self._all: dict[Row, Conversation] = {}
        self.wanted = 0  # a conversation to choose once the list is read
        self.conversation: Conversation | None = None
        self.errors = Banner("error")
        self.list = RowList(self.tr("Conversations"), lines=1)
        self.list.selectionModel().selectionChanged.connect(self._chosen)
        self._title = label(kind="heading", wrap=True)
        self.open = button(self.tr("Open the conversation"), "quiet", "arrow-up-right", icon_only=True)
        self.open.clicked.connect(lambda: desk.links.conversation.emit(self.conversation))
        self._views = QStackedLayout(self)

    def lay_out(self, body: QLayout, kind: str) -> None:
        head = row(self._title, self.open)
        head.setStretch(0, 1)
        card = column(head, self.errors, body, spacing=6, margins=(18, 14, 16, 16))
        card.setStretch(2, 1)
        advice = self.tr("Start a chat, or search for other words.")
        self._views.addWidget(empty_view("message-square", self.tr("No conversations here"), advice))
        self._views.addWidget(frame(beside(self.list, frame(card, kind))))

    def load(self, conversation: Conversation, anew: bool) -> None:
        """`anew` unless this conversation is already on show."""
        raise NotImplementedError

    def refresh(self, query: str) -> None:
        history = self._space.conversations

        def read() -> dict[Row, Conversation]:
            return {Row(one.id, history.label(one)): one for one in (history.search(query) if query else history.all())}

        self._runner.run(read, self._show)

    def _show(self, found: dict[Row, Conversation]) -> None:
        self._all = found
        self._views.setCurrentIndex(bool(found))
        self.list.show_rows(list(found))
        wanted = self.wanted or (self.conversation and self.conversation.id)
        if chosen := next((one for one in found if one.key == wanted), None) or next(iter(found), None):
            self._open(chosen)
            self.list.select(chosen.key)
        if chosen and chosen.key == self.wanted:
            self.wanted = 0
            self.list.scrollTo(self.list.currentIndex())

    def _chosen(self) -> None:
        for index in self.list.selectedIndexes():
            if not self.conversation or self.list.rows[index.row()].key != self.conversation.id:
                self.wanted = 0
                self._open(self.list.rows[index.row()])

    def _open(self, chosen: Row) -> None:
        anew = not self.conversation or self.conversation.id != chosen.key
        self.conversation = self._all[chosen]
        self._title.setText(chosen.title)
        if anew:
            self.errors.clear()
        self.load(self.conversation, anew)

    def _is_shown(self, conversation: Conversation) -> bool:
        return self.conversation is not None and self.conversation.id == conversation.id


class Summaries(ByConversation):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self._drafts: dict[int, str] = {}  # edits outlast a refresh, and a look at another conversation
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setProperty("kind", "field")
        self.editor.setAccessibleName(self.tr("Summary"))
        self.editor.setPlaceholderText(self.tr("No summary yet. One is written when the conversation grows long."))
        self.editor.textChanged.connect(self._edited)
        self.save = button(self.tr("Save"), "primary")
        self.save.clicked.connect(self._save)
        self.discard = button(self.tr("Discard changes"))
        self.discard.clicked.connect(lambda: self._drop(self.conversation, self.editor.toPlainText()))
        about = self.tr("Replies are given this in place of older messages. What you save here is never rewritten.")
        buttons = row(STRETCH, self.discard, self.save)
        self.lay_out(column(label(about, "muted", wrap=True), self.editor, buttons, spacing=12), "card")

    def load(self, conversation: Conversation, anew: bool) -> None:
        if anew:
            for widget in self.editor, self.save, self.discard:
                widget.setEnabled(False)
        self._runner.run(partial(self._space.conversations.summary, conversation), partial(self._fill, conversation))

    def _fill(self, conversation: Conversation, summary: Summary) -> None:
        if self._is_shown(conversation):
            if (text := self._drafts.get(conversation.id, summary.text)) != self.editor.toPlainText():
                with QSignalBlocker(self.editor):
                    self.editor.setPlainText(text)
            self.editor.setEnabled(True)
            for widget in self.save, self.discard:
                widget.setEnabled(conversation.id in self._drafts)

    def _edited(self) -> None:
        if self.conversation:
            self._drafts[self.conversation.id] = self.editor.toPlainText()
            for widget in self.save, self.discard:
                widget.setEnabled(True)

    def _save(self) -> None:
        if conversation := self.conversation:
            text = self.editor.toPlainText()
            work = partial(self._space.conversations.edit_summary, conversation, text)
            self._runner.run(work, lambda _: self._drop(conversation, text), lane=LANE, failed=self.errors.say)

    def _drop(self, conversation: Conversation | None, text: str) -> None:
        """The draft goes, unless more was typed since it held this text."""
        if conversation and self._drafts.get(conversation.id) == text:
            del self._drafts[conversation.id]
            self.load(conversation, anew=False)


class Growth(ByConversation):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self.chart = Chart()
        self.spent = label(kind="muted", wrap=True)
        # Counting loads the chat model, so it waits to be asked for.
        self.compare = button(self.tr("Compare memory presets"), symbol="chart-line")
        self.compare.clicked.connect(self._replay)
        self._note = label(kind="caption", wrap=True)
        foot = row(self.compare, self._note, spacing=14)
        foot.setStretch(1, 1)
        body = column(self.spent, self.chart, foot, spacing=12)
        body.setStretch(1, 1)
        self.lay_out(body, "panel")

    def load(self, conversation: Conversation, anew: bool) -> None:
        if anew:
            self.chart.show_growth({})
            self._rest()
        self._runner.run(partial(self._space.conversations.spent, conversation), self._show_spent)

    def _show_spent(self, spent: Spent) -> None:
        text = self.tr(
            "Its prompts took {used:,} tokens. With the whole conversation in each, they would take {all:,}."
        )
        if spent.whole_tokens <= spent.prompt_tokens:  # too short for memory to have saved any
            text = self.tr("Its prompts took {used:,} tokens.")
        self.spent.setText(text.format(used=spent.prompt_tokens, all=spent.whole_tokens) if spent.replies else "")

    def _replay(self) -> None:
        if conversation := self.conversation:
            self.errors.clear()
            self.compare.setEnabled(False)
            self._note.setText(self.tr("Replaying the conversation…"))
            work = partial(self._space.growth, conversation)
            self._runner.run(work, partial(self._plot, conversation), lane="growth", failed=self._failed)

    def _plot(self, conversation: Conversation, growth: dict[str, list[int]]) -> None:
        if self._is_shown(conversation):
            self.chart.show_growth(growth)
            self._rest()

    def _failed(self, message: str) -> None:
        self.errors.say(message)
        self._rest()

    def _rest(self) -> None:
        self.compare.setEnabled(True)
        self._note.setText(self.tr("Up to {count} turns. Summaries and recall are estimated.").format(count=MAX_TURNS))
