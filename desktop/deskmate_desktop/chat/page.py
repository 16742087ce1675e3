"""Joins a chat session to its views."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from deskmate.records import Conversation, Message
from deskmate.services import Preview
from deskmate.space import Space
from deskmate_desktop.chat.choices import ChoiceBar
from deskmate_desktop.chat.composer import Composer
from deskmate_desktop.chat.dialogs import PreviewDialog
from deskmate_desktop.chat.dictation import SHORTCUT
from deskmate_desktop.chat.drafts import Drafts
from deskmate_desktop.chat.footer import Footer, Notes
from deskmate_desktop.chat.messages import MessageActions
from deskmate_desktop.chat.session import LANE, ChatSession
from deskmate_desktop.chat.setup import Setup, read_setup
from deskmate_desktop.chat.stretch import Latest
from deskmate_desktop.chat.transcript import Transcript
from deskmate_desktop.chat.waiting import Waiting
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import centred, column, empty_view, frame
from deskmate_desktop.widgets.dialogs import confirm
from deskmate_desktop.widgets.files import ask_files

COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
REDRAW_MS = 50  # Markdown is parsed whole, so not for every word
PAUSE_MS = 1200  # in typing, after which the model starts on what is there


class ChatPage(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._desk = desk
        self._setups = Latest(desk.runner, "setup")
        self._actions = MessageActions(desk.links)
        self.session = ChatSession(space, desk.runner)
        self.choices = ChoiceBar(desk.links)
        self.transcript = Transcript(self._actions)
        self.notes = Notes()
        self.composer = Composer(space.library, space.speech, desk.runner)
        self.waiting = Waiting(self.session)
        self.footer = Footer()
        self._drafts = Drafts(self.composer.editor, self.waiting, self.session, space.conversations, desk.runner)
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._lay_out()
        self._connect()
        desk.bridge.watch(self, self._refresh, "messages", "conversations", "facts", "marks")
        desk.bridge.watch(self, self._follow_sources, "conversations", "documents")
        desk.bridge.watch(self, self._drafts.load, "drafts", "conversations")
        self._show()

    def open(self, conversation: Conversation | None) -> None:
        self._leave(partial(self.session.open, conversation))

    def start_in(self, project_id: int) -> None:
        def begin() -> None:
            self.session.open(None)
            self.session.choose("project_id", project_id)

        self._leave(begin)

    def show_message(self, message_id: int) -> None:
        session, history = self.session, self._space.conversations

        def show(conversation: Conversation) -> None:
            session.open(conversation, at=message_id)
            self.transcript.seek(message_id)

        def find() -> Conversation:
            return history.conversation_of(history.switch(message_id))

        # An incognito chat numbers its own messages.
        if not session.incognito and any(entry.message.id == message_id for entry in session.tail.entries):
            self.transcript.seek(message_id)
        else:
            self._desk.runner.run(find, lambda found: self._leave(partial(show, found)), failed=session.fail)

    def ask_about(self, sources: Sequence[str]) -> None:
        def begin() -> None:
            self.session.open(None)
            self.composer.attachments.name(sources)
            self.composer.setFocus()

        self._leave(begin)

    def attach(self, paths: Sequence[str | Path]) -> None:
        add = partial(self.composer.attachments.add, [str(path) for path in paths])
        if self.session.incognito:
            text = self.tr("This chat is incognito, but attached files stay in the library until you remove them.")
            confirm(self, self.tr("Add to the library?"), text, self.tr("Add"), add)
        else:
            add()
        self.composer.setFocus()

    def send(self, text: str) -> None:
        """Now, or when its turn comes."""
        waiter = self.waiting.add(text)
        self._send_next()
        if waiter in self.waiting.waiters:
            waiter.destination = self.session.note_destination()
        self._drafts.save()

    def finish(self) -> None:
        """Call this before the runner closes, which then has the draft and the reply so far to save."""
        self._drafts.save()
        self.session.finish()

    def event(self, event: QEvent) -> bool:
        # Settings are files, which announce no change.
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._refresh()
            self._follow_sources()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.composer.dictation.is_active:
            self.composer.dictation.cancel()
        elif event.key() == Qt.Key.Key_Escape and self.session.answering_here:
            self.session.stop()
        elif event.text().strip() and event.text().isprintable() and not event.modifiers() & COMMANDS:
            self.composer.setFocus()  # from a button or a reply
            self.composer.editor.insertPlainText(event.text())
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self._welcome = empty_view(
            "message-square",
            self.tr("What is on your mind?"),
            self.tr("Tell Deskmate something to remember, or drop a file here to ask about it."),
        )
        self._incognito_welcome = empty_view(
            "eye-off",
            self.tr("Incognito chat"),
            self.tr("It can use your memory and documents, but adds nothing. It is gone when you leave it."),
        )
        self._body = QStackedWidget()
        for view in self._welcome, self._incognito_welcome, self.transcript:
            self._body.addWidget(view)
        writing = frame(column(self.notes, self.waiting, self.composer, self.footer, spacing=6))
        layout = column(self.choices, self._body, centred(writing, bottom=6), spacing=0)
        layout.setStretchFactor(self._body, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.composer)

    def _connect(self) -> None:
        session, composer, notes, actions = self.session, self.composer, self.notes, self._actions
        self._redraw.timeout.connect(self._show_live)
        self._pause.timeout.connect(self._read_ahead)
        for change in composer.editor.textChanged, composer.attachments.changed:
            change.connect(lambda: self._pause.start())
        session.leaving.connect(self._leaving)
        session.entered.connect(self._entered)
        session.changed.connect(self._show)
        self.waiting.changed.connect(self._allow_switching)
        session.streamed.connect(self._streamed)
        session.noticed.connect(notes.notice.say)
        for signal in session.opened, session.chose, session.finished:
            signal.connect(self._read_setup)
            signal.connect(self._follow_sources)
        session.finished.connect(self._send_next)
        session.chose.connect(self._send_next)  # an incognito chat is ready
        composer.attachments.changed.connect(self._send_next)
        composer.attachments.failed.connect(self._file_failed)
        self._drafts.returned.connect(composer.give_back)
        self._drafts.set_aside.connect(self._tell_set_aside)
        # Qt would hand the focus of a button that goes to the next one, where typing presses it.
        for ending in (
            *(actions.release, actions.regenerate, actions.regenerate_with, actions.go_on, actions.undo),
            *(notes.retry.clicked, notes.locally.clicked, composer.stop.clicked, self.waiting.returned),
            self.transcript.answer.clicked,
        ):
            ending.connect(self._focus_box)
        self.choices.chosen.connect(session.choose)
        self.choices.counts.setChecked(self._desk.preferences.get("token_counts", False))
        self.choices.counts.toggled.connect(partial(self._desk.preferences.set, "token_counts"))
        self.choices.counts.toggled.connect(self._read_setup)
        self.choices.growth.triggered.connect(self._show_growth)
        self.choices.incognito.clicked.connect(self._switch_incognito)
        composer.submitted.connect(self.send)
        composer.stop.clicked.connect(session.stop)
        composer.attach.clicked.connect(self._choose_files)
        composer.attachments.failed.connect(notes.problems.say)
        composer.dictation.began.connect(notes.problems.clear)
        composer.dictation.failed.connect(notes.problems.say)
        self.footer.preview.clicked.connect(self._preview)
        self.transcript.earlier_wanted.connect(session.load_earlier)
        self.transcript.later_wanted.connect(session.load_later)
        self.transcript.answer.clicked.connect(self._answer)
        notes.error.dismiss.clicked.connect(session.dismiss_failure)
        notes.retry.clicked.connect(lambda: self._retry())
        notes.locally.clicked.connect(lambda: self._retry(remote=False))
        notes.settings.clicked.connect(lambda: self._desk.links.settings.emit("remote"))
        notes.elsewhere.clicked.connect(self._go_to_reply)
        actions.regenerate.connect(self._regenerate)
        actions.regenerate_with.connect(lambda reply, remote: self._regenerate(reply, remote=remote))
        actions.switch.connect(self._switch)
        actions.go_on.connect(partial(self._regenerate, go_on=True))
        actions.edit.connect(self._edit)
        actions.forget.connect(self._forget)
        actions.undo.connect(self._undo)
        QShortcut("Ctrl+Shift+A", self).activated.connect(composer.attach.click)
        QShortcut(SHORTCUT, self).activated.connect(composer.dictation.button.click)

    def _focus_box(self) -> None:
        self.composer.setFocus()

    def _tell_set_aside(self) -> None:
        self.notes.notice.say(self.tr("A message was not sent. It is back in the draft of its own chat."))

    def _send_next(self) -> None:
        session, attachments, here = self.session, self.composer.attachments, self.waiting.here
        for waiter in self.waiting.waiters:
            # Its own sources count in the open chat too, whose list is empty for a moment after a return.
            own = attachments.is_reading(waiter.options.get("sources", ()))
            waiter.awaits_files = own or (waiter in here and attachments.reading)
        ready = next((one for one in self.waiting.waiters if not one.awaits_files), None)
        if ready and not session.busy:
            self.waiting.remove([ready])
            self._drafts.save()
            if ready in here:
                self.notes.notice.clear()
                self.transcript.follow_end()
                session.send(ready.text, ready.destination, **self.composer.options)
            else:
                session.send_to(ready.to, ready.text, ready.destination, **ready.options)

    def _file_failed(self) -> None:
        """The user may think again about a message whose file could not be read."""
        self.waiting.give_back([waiter for waiter in self.waiting.waiters if waiter.awaits_files])

    def _leaving(self) -> None:
        if self.session.incognito:
            self.waiting.remove(self.waiting.here)
        for waiter in self.waiting.here:
            waiter.options = self.session.chosen | self.composer.options

    def _refresh(self) -> None:
        if self.isVisible():
            self.session.refresh()
            self._read_setup()

    def _follow_sources(self) -> None:
        home = self.session.home
        self.composer.attachments.follow(home.chats.sources if home else None, self.session.conversation)

    def _read_setup(self) -> None:
        session = self.session
        if session.home:
            given = self._desk.app, self._space, session.home, session.conversation, dict(session.chosen)
            visit = session.visit
            self._setups.run(
                partial(read_setup, *given),
                partial(self._show_setup, visit),
                failed=lambda reason: session.fail(reason) if visit == session.visit else None,
            )

    def _show_setup(self, visit: int, setup: Setup) -> None:
        if visit == self.session.visit:
            self.choices.show_setup(setup)
            self._actions.titles, self._actions.models = self.choices.titles, self.choices.models
            self.footer.show_destination(setup.destination, self.session.incognito)
            self.footer.show_spent(setup.spent, self.choices.counts.isChecked())

    def _entered(self) -> None:
        self._actions.incognito = self.session.incognito
        self.choices.incognito.setChecked(self.session.incognito)
        self.footer.clear()
        self.composer.attachments.clear()
        self.composer.dictation.cancel()  # What was said in an incognito chat must not become another's draft.
        self.notes.notice.clear()
        self.notes.problems.clear()
        self.transcript.follow_end()

    def _show(self) -> None:
        session, failure, exchange = self.session, self.session.failure, self.session.exchange
        empty = self._incognito_welcome if session.incognito else self._welcome
        self._body.setCurrentWidget(self.transcript if session.conversation else empty)
        self.composer.set_busy(session.busy)
        self._allow_switching()
        self.transcript.show_tail(session.tail, session.busy)
        self.transcript.no_reply.setVisible(session.unanswered is not None)
        self._show_live()
        self.notes.show_failure(failure, answerable=bool(failure and failure.question) and not session.busy)
        away = exchange and exchange.conversation and exchange.visit != session.visit and not exchange.incognito
        self.notes.elsewhere.setVisible(bool(away) and self.transcript.live is None)

    def _allow_switching(self) -> None:
        # A message that waits must follow the version that it was written under.
        self.transcript.allow_switching(self.session.can_switch and not self.waiting.here)

    def _read_ahead(self) -> None:
        session = self.session
        if session.home and not session.busy:
            draft, options = self.composer.editor.toPlainText(), session.chosen | self.composer.options
            expect = partial(session.home.chats.expect, session.conversation, draft, **options)
            self._desk.runner.run(expect, lane=LANE, failed=lambda reason: None)  # Sending will tell.

    def _streamed(self) -> None:
        if not self._redraw.isActive():
            self._redraw.start()

    def _show_live(self) -> None:
        self.transcript.show_live(self.session.exchange)

    def _go_to_reply(self) -> None:
        if exchange := self.session.exchange:
            self._desk.links.conversation.emit(exchange.conversation)

    def _show_growth(self) -> None:
        conversation = None if self.session.incognito else self.session.conversation
        self._desk.links.growth.emit(conversation.id if conversation else 0)

    def _switch_incognito(self) -> None:
        session = self.session
        self.choices.incognito.setChecked(session.incognito)
        self._leave(partial(session.open, None, incognito=not session.incognito))

    def _leave(self, go: Callable[[], None]) -> None:
        if self.session.fleeting or (self.session.incognito and self.waiting.here):
            text = self.tr("Its messages were never saved, and will be gone.")
            confirm(self, self.tr("End this incognito chat?"), text, self.tr("End chat"), go)
        else:
            go()

    def _choose_files(self) -> None:
        ask_files(self, self.tr("Attach files"), self.attach)

    def _preview(self) -> None:
        session, text = self.session, self.composer.editor.toPlainText()
        if not text.strip():
            self.notes.notice.say(self.tr("Write a message first, to see what would be sent with it."))
        elif session.home:
            options = session.chosen | self.composer.options
            work = partial(session.home.chats.preview, session.conversation, text, **options)
            self._desk.runner.run(
                work, partial(self._show_preview, session.visit, text), lane=LANE, failed=session.fail
            )

    def _show_preview(self, visit: int, text: str, preview: Preview) -> None:
        if visit == self.session.visit and text == self.composer.editor.toPlainText():
            dialog = PreviewDialog(self, preview)
            dialog.accepted.connect(self.composer.send.click)
            dialog.open()

    def _retry(self, **options: Any) -> None:
        if (failure := self.session.failure) and failure.question:
            self.session.answer_again(failure.question, **self.composer.options | options)

    def _answer(self) -> None:
        if question := self.session.unanswered:
            self.session.answer_again(question, **self.composer.options)

    def _regenerate(self, reply: Message, **options: Any) -> None:
        if question := self.session.tail.before(reply):
            self.session.answer_again(question, **self.composer.options | options)

    def _edit(self, message: Message, text: str) -> None:
        self.transcript.follow_end()
        self.session.answer_again(message, text, **self.composer.options)

    def _switch(self, message: Message, version: int) -> None:
        self.transcript.expect_version(message.id, version)
        self.session.switch(version)

    def _forget(self, message: Message) -> None:
        from deskmate_desktop.memory.forget_dialog import confirm_forgetting

        trace = partial(self._space.forgetting.of_messages, [message], echoes=True)
        confirm_forgetting(self, self._space, self._desk.runner, trace)

    def _undo(self, message: Message) -> None:
        self._desk.runner.run(
            partial(self._space.facts.learning.undo, message), lane="forget", failed=self.session.fail
        )
