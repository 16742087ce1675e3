"""The box itself. What is asked in it is an ordinary chat, or an incognito one while the main window's is."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QLocale, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QCursor, QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from deskmate.errors import DeskmateError
from deskmate.records import Citation
from deskmate.services import QUICK_ASSISTANTS, Destination, QuickMessage, TakenText
from deskmate.space import Space
from deskmate_desktop.chat import drafts
from deskmate_desktop.chat.footer import Footer
from deskmate_desktop.chat.page import REDRAW_MS
from deskmate_desktop.chat.session import ChatSession
from deskmate_desktop.quick.clipboard import Clip, take
from deskmate_desktop.quick.hotkey import is_wayland, is_x11
from deskmate_desktop.quick.parts import ANSWER_SHARE, Answer, Field, Task, Tasks, TextCard
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.theme.language import resolve
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row
from deskmate_desktop.widgets.focus import step_focus
from deskmate_desktop.widgets.status import Banner

WIDTH_LETTERS, LEAST_WIDTH = 80, 560
TOP_SHARE = 0.12  # of the screen, above the box
LINES_BESIDE_ANSWER = 18


class QuickBox(QWidget):
    """A window of its own, so that it shows although the main one is minimised or closed."""

    going_on = Signal()  # in the main window

    def __init__(self, space: Space, desk: Desk, is_incognito: Callable[[], bool]) -> None:
        super().__init__(None, Qt.WindowType.Dialog | Qt.WindowType.WindowStaysOnTopHint)
        self._space = space
        self._desk = desk
        self._is_incognito = is_incognito
        self._waiting: QuickMessage | None = None  # for an incognito chat to be made
        self._taken: TakenText | None = None
        self._typed = ""  # the question that is on its way
        self._awaits_keyboard = False
        self._least_height = 0
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self.session = ChatSession(space, desk.runner)
        self.card, self.tasks, self.answer = TextCard(), Tasks(), Answer(desk.links)
        self.error, self.notice, self.footer = Banner("error"), Banner("notice"), Footer()
        self.field = Field(self._use_key)
        self.send = button(self.tr("Send"), "round", "arrow-up", icon_only=True, then=self._ask)
        self.stop = button(self.tr("Stop"), "round", "square", icon_only=True, then=self.session.stop)
        self.copy = button(self.tr("Copy"), "quiet", "copy", then=self._copy)
        self.go_on = button(self.tr("Go on in Deskmate"), "quiet", "arrow-up-right", then=self._go_on)
        self.note = label(kind="caption")
        self._after = frame(row(self.copy, self.go_on, STRETCH, self.note, spacing=2))
        self._lay_out()
        self._connect()

    def call(self) -> None:
        """Start afresh with what is selected or copied now."""
        if self.isVisible() and self.isActiveWindow():  # a key that is held down repeats
            return
        self._clear()
        self._read_tasks()
        # Wayland shows its clipboard only to the program that has the keyboard.
        self._awaits_keyboard = is_wayland()
        if not self._awaits_keyboard:
            self._take()
        if not self.isVisible():
            screen = (QGuiApplication.screenAt(QCursor.pos()) or self.screen()).availableGeometry()
            if is_wayland():  # which lets no window move itself, so one that grew could leave the screen
                beside = LINES_BESIDE_ANSWER * self.fontMetrics().height()
                self._least_height = min(int(screen.height() * ANSWER_SHARE) + beside, screen.height())
            self._fit(min(max(WIDTH_LETTERS * self.fontMetrics().averageCharWidth(), LEAST_WIDTH), screen.width()))
            self.move(screen.center().x() - self.width() // 2, screen.top() + int(screen.height() * TOP_SHARE))
        self.showNormal()
        self.raise_()
        self.activateWindow()
        self.field.setFocus()
        if is_x11():
            from deskmate_desktop.quick.x11 import activate

            QGuiApplication.sync()  # the window must exist first
            with suppress(OSError):
                activate(int(self.winId()))

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit(self.width())
        elif event.type() == QEvent.Type.WindowActivate and self._awaits_keyboard:
            self._awaits_keyboard = False
            self._take()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._use_key(event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._clear()
        super().closeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward=forward)

    def _lay_out(self) -> None:
        self.setWindowTitle(self.tr("Quick ask"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.field.setAccessibleName(self.tr("Question"))
        writing = row(self.field, self.send, self.stop, margins=(12, 6, 6, 6))
        for control in self.send, self.stop:
            writing.setAlignment(control, Qt.AlignmentFlag.AlignBottom)
        top = self.card, self.tasks, self.answer, self._after, self.notice, self.error
        bottom = column(frame(writing, "composer"), self.footer, spacing=2)
        self.setLayout(column(*top, STRETCH, bottom, spacing=10, margins=(14, 14, 14, 4)))

    def _connect(self) -> None:
        session = self.session
        self._redraw.timeout.connect(self._show)
        session.streamed.connect(self._streamed)
        session.changed.connect(self._show)
        session.chose.connect(self._send_waiting)
        session.finished.connect(self._read_destination)
        session.noticed.connect(self.notice.say)
        session.returned.connect(self._give_back)
        self.card.remove.clicked.connect(self._remove)
        self.answer.cited.connect(self._open_citation)
        self.field.entered.connect(self.send.click)
        self.field.textChanged.connect(self._enable)
        self._desk.bridge.watch(self, self._refresh, "messages", "conversations", "marks")
        _name_keys(self.copy, QKeySequence(QKeySequence.StandardKey.Copy))
        for control, keys in (self.stop, ("Ctrl+.",)), (self.go_on, ("Ctrl+Return", "Ctrl+Enter")):
            _name_keys(control, QKeySequence(keys[0]))
            for key in keys:
                QShortcut(QKeySequence(key), self).activated.connect(control.click)

    def _use_key(self, event: QKeyEvent) -> bool:
        bar = self.answer.verticalScrollBar()
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy.click()
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            bar.setValue(bar.value() + bar.pageStep() * (1 if event.key() == Qt.Key.Key_PageDown else -1))
        else:
            return self.tasks.press(event.text())
        return True

    def _fit(self, width: int) -> None:
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height(), self._least_height))
        screen = self.screen().availableGeometry()
        if self.isVisible() and (below := self.geometry().bottom() - screen.bottom()) > 0:
            self.move(self.x(), max(self.y() - below, screen.top()))

    def _take(self) -> None:
        clip = take(QGuiApplication.clipboard())
        if clip.kind == "secret":
            self.notice.say(self.tr("The copied text is marked as a secret, so it was not taken."))
        try:
            self._attach(clip)
        except DeskmateError as error:
            self.error.say(translated(str(error)))

    def _attach(self, clip: Clip) -> None:
        self._taken = TakenText(clip.text, resolve(QLocale().name(), QLocale())) if clip.text else None
        self.card.show_clip(clip)
        self.tasks.setVisible(bool(clip.text))
        self._show()

    def _remove(self) -> None:
        """A chat that holds the text would hand it to the model again."""
        self._start_afresh()
        self._attach(Clip("nothing"))
        self.field.setFocus()

    def _clear(self) -> None:
        self._remove()
        self._typed = ""
        self.field.clear()

    def _start_afresh(self) -> None:
        self._waiting = None
        self.session.stop()
        self.session.open(None)
        self._clear_remarks()
        self._refresh()

    def _clear_remarks(self) -> None:
        for remark in self.error, self.notice, self.note:
            remark.clear()

    def _read_tasks(self) -> None:
        own = {
            "explain": self.tr("Explain"),
            "translate": self.tr("Translate"),
            "rewrite": self.tr("Rewrite"),
            "summarise": self.tr("Summarise"),
        }
        added = self._desk.preferences.names("quick_assistants")

        def task(title: str, assistant: str, make: Callable[[TakenText], QuickMessage]) -> Task:
            profile = ""
            with suppress(DeskmateError):  # sending meets the same fault, and tells of it
                to = self._space.chats.destination(None, assistant=assistant)
                profile = to.profile if to.kind == "remote" else ""
            return Task(title, partial(self._run, make), profile)

        def read() -> list[Task]:
            titles = {one.name: translated_title(one.title) for one in self._desk.app.assistants.listing()}
            return [
                *(task(title, QUICK_ASSISTANTS[name], partial(TakenText.do, task=name)) for name, title in own.items()),
                *(task(titles[one], one, partial(TakenText.hand_to, assistant=one)) for one in added if one in titles),
            ]

        def failed(reason: str) -> None:
            self.tasks.fill([])
            self.error.say(reason)

        self.tasks.expect()
        self._desk.runner.run(read, self.tasks.fill, lane="quick", failed=failed)

    def _run(self, make: Callable[[TakenText], QuickMessage]) -> None:
        if self._taken is None:
            return
        try:
            message = make(self._taken)
        except DeskmateError as error:
            self.error.say(translated(str(error)))
            return
        self._start_afresh()
        self._send(message, "")

    def _ask(self) -> None:
        typed = self.field.toPlainText().strip()
        is_first = self.session.conversation is None
        self._clear_remarks()
        self.field.clear()
        self._send(self._taken.ask(typed) if self._taken and is_first else QuickMessage(typed), typed)

    def _send(self, message: QuickMessage, typed: str) -> None:
        self._typed, self._waiting = typed, message
        self.field.setFocus()
        if self.session.conversation is None and self._is_incognito():
            self.session.open(None, incognito=True)
        else:
            self._send_waiting()

    def _send_waiting(self) -> None:
        if message := self._waiting:
            self._waiting = None
            self._read_destination(message.choices.get("assistant"))
            self.session.send(message.text, **message.choices)

    def _give_back(self) -> None:
        if self._typed:
            self.field.replace("\n".join(filter(None, [self._typed, self.field.toPlainText()])))

    def _refresh(self) -> None:
        self.session.refresh()
        if not self.session.exchange:
            self._read_destination()

    def _read_destination(self, assistant: str | None = None) -> None:
        def read() -> Destination | str:
            try:
                return home.chats.destination(conversation, assistant=assistant)
            except DeskmateError as error:
                return translated(str(error))

        def show(destination: Destination | str) -> None:
            self.footer.show_destination(destination, incognito)
            self.footer.preview.hide()

        conversation = self.session.conversation
        home = (conversation and self.session.home) or self._space
        incognito = self.session.incognito or (conversation is None and self._is_incognito())
        self._desk.runner.run(read, show, lane="quick", failed=self.error.say)

    def _streamed(self) -> None:
        if not self._redraw.isActive():
            self._redraw.start()

    def _show(self) -> None:
        session = self.session
        live = session.exchange if session.exchange and session.exchange.visit == session.visit else None
        stored = [entry for entry in session.tail.entries[-1:] if entry.message.role == "assistant" and not live]
        self.answer.show_reply(live, stored[0] if stored else None)
        if session.failure and not session.busy:
            self.error.say(session.failure.reason)
            session.dismiss_failure()
        if any(entry.receipt and entry.receipt.stopped for entry in stored) and not self.note.text():
            self.note.setText(self.tr("Stopped early"))
        if session.conversation:
            hint = self.tr("Ask more")
        elif self._taken:
            hint = self.tr("Press a number, or ask about the text")
        else:
            hint = self.tr("Ask Deskmate, and press Enter")
        self.field.setPlaceholderText(hint)
        self._enable()

    def _enable(self) -> None:
        busy, started = self.session.busy, self.session.conversation is not None
        self.tasks.setEnabled(not busy)
        self.send.setEnabled(not busy and bool(self.field.toPlainText().strip()))
        self.send.setVisible(not busy)
        self.stop.setVisible(busy)
        self.copy.setEnabled(bool(self.answer.text))
        self.go_on.setEnabled(started and not busy and not self.session.incognito)
        self.go_on.setVisible(not self.session.incognito)
        self._after.setVisible(started)

    def _copy(self) -> None:
        if self.answer.cards and not self.answer.live:
            self.answer.body.copy_all()
        else:
            QGuiApplication.clipboard().setText(self.answer.text)
        self.note.setText(self.tr("Copied"))

    def _go_on(self) -> None:
        conversation = self.session.conversation
        if typed := self.field.toPlainText():
            self._desk.runner.run(partial(self._space.conversations.save_draft, conversation, typed), lane=drafts.LANE)
        self.close()
        self.going_on.emit()
        self._desk.links.conversation.emit(conversation)

    def _open_citation(self, citation: Citation) -> None:
        if self.session.incognito:  # which would end with the box
            self.going_on.emit()
        else:
            self._go_on()
        self._desk.links.citation.emit(citation)


def _name_keys(control: QPushButton, keys: QKeySequence) -> None:
    control.setToolTip(f"{control.accessibleName()} ({keys.toString(QKeySequence.SequenceFormat.NativeText)})")
