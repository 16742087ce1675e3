"""The messages of a conversation. Only a stretch of them has widgets; others come as the user scrolls."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from deskmate_desktop.chat.exchange import Exchange
from deskmate_desktop.chat.messages import MessageActions, MessageView, UserMessage
from deskmate_desktop.chat.replies import AssistantMessage, LiveReply
from deskmate_desktop.chat.stretch import Entry, Stretch
from deskmate_desktop.widgets.basics import STRETCH, button, centred, column, discard, frame, label, row

SPACING = 14
BATCH = 3  # widgets made in one turn of the event loop
BATCH_MS = 4
MARGIN = 12


class Transcript(QScrollArea):
    earlier_wanted = Signal()
    later_wanted = Signal()

    def __init__(self, actions: MessageActions) -> None:
        super().__init__()
        self.views: dict[Entry, MessageView] = {}
        self.live: LiveReply | None = None
        self._actions = actions
        self._tail = Stretch()
        self._busy = False
        self._can_switch = True
        self._exchange: Exchange | None = None
        self._sought: int | None = None
        self._coming: tuple[int, int] | None = None  # a version's id, and its distance from the top once it is there
        self._stepping: tuple[int, bool] | None = None  # a version that a key asked for, and whether it is a later one
        # While the content changes, this view keeps its distance from the top. Without one, the end stays in sight.
        self._anchor: tuple[MessageView, int] | None = None
        self._holding = False
        self._building = QTimer(self, singleShot=True, interval=BATCH_MS)
        self._building.timeout.connect(self._build)
        self.earlier = button(self.tr("Show earlier messages"), "quiet")
        self.earlier.clicked.connect(self.earlier_wanted)
        self.later = button(self.tr("Show later messages"), "quiet")
        self.later.clicked.connect(self.later_wanted)
        self.answer = button(self.tr("Answer it"), "action")
        self.no_reply = frame(row(label(self.tr("This message has no reply."), "caption"), self.answer, STRETCH))
        self._messages = column(spacing=SPACING)
        top, bottom = (row(STRETCH, more, STRETCH) for more in (self.earlier, self.later))
        content = column(top, self._messages, self.no_reply, bottom, STRETCH)
        self._content = frame(centred(frame(content), top=MARGIN, bottom=MARGIN))
        self.setWidget(self._content)
        self.setWidgetResizable(True)
        self.setAccessibleName(self.tr("Conversation"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._hold_place)
        bar.valueChanged.connect(self._moved)
        bar.actionTriggered.connect(self._scrolled)

    def show_tail(self, tail: Stretch, busy: bool) -> None:
        self._tail, self._busy = tail, busy
        kept = set(tail.entries)
        gone = [self.views.pop(entry) for entry in list(self.views) if entry not in kept]
        if self._anchor and self._anchor[0] in gone:
            self._anchor_at(self.verticalScrollBar().value())
        for view in gone:
            self._drop(view)
        self.answer.setEnabled(not busy)
        self.earlier.setVisible(tail.has_earlier)
        self.later.setVisible(tail.has_later)
        self._build()

    def allow_switching(self, allowed: bool) -> None:
        self._can_switch = allowed
        for view in self.views.values():
            if view.versions:
                view.versions.allow(allowed)

    def show_live(self, exchange: Exchange | None) -> None:
        """The reply stands under its question, in place of all that it will put out of view, until it is stored."""
        views = {entry.message.id: view for entry, view in self.views.items()}
        question = views.get(exchange.question.id) if exchange and exchange.question else None
        shown = exchange if question else None
        if exchange and not exchange.go_on and exchange.reply and exchange.reply.id in views:
            shown = None
        if self.live and self.live.exchange is not shown:
            self._drop(self.live)
            self.live = None
        for number, view in views.items():
            replaced = shown and shown.old and (number == shown.old.id or (number > shown.old.id and not shown.go_on))
            view.setVisible(not replaced)
        if shown and question:
            self.live = self.live or LiveReply(shown, self._actions)
            if self._messages.indexOf(self.live) != self._messages.indexOf(question) + 1:
                self._messages.removeWidget(self.live)
                self._messages.insertWidget(self._messages.indexOf(question) + 1, self.live)
            self.live.catch_up()
        self._exchange = exchange

    def follow_end(self) -> None:
        self._sought = self._coming = None
        self._set_anchor(None)

    def expect_version(self, old_id: int, new_id: int) -> None:
        """It takes the old one's place on the screen. A last reply keeps its end there, where its arrows are."""
        self._stepping = None
        for entry, view in self.views.items():
            if view.versions and view.versions.has_focus and entry.message.id == old_id:
                self._stepping = new_id, new_id > old_id
            if entry.message.id == old_id and (self._anchor or entry != self._tail.entries[-1]):
                self._coming = new_id, self._top(view) - self.verticalScrollBar().value()

    def seek(self, message_id: int) -> None:
        """Bring this message to the top and mark it, once it is there."""
        self._sought = message_id
        self._build()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move and isinstance(watched, MessageView):
            self._hold_place()
        return super().eventFilter(watched, event)

    def _build(self) -> None:
        missing = [entry for entry in self._tail.entries if entry not in self.views]
        if focus := self._sought or (self._anchor and self._anchor[0].message.id):
            missing.sort(key=lambda entry: -abs(entry.message.id - focus))
        for entry in reversed(missing[-BATCH:]):
            self._add(entry)
        if len(missing) > BATCH:
            self._building.start()
        for entry in self._tail.entries:
            if view := self.views.get(entry):
                view.set_busy(self._busy)
                if entry.message.id == self._sought:
                    self._mark(view)
                if self._coming and entry.message.id == self._coming[0]:
                    self._set_anchor((view, self._coming[1]))
                    self._coming = None
                if isinstance(view, UserMessage):
                    view.show_learned(entry.learned)
        self.allow_switching(self._can_switch)
        self.show_live(self._exchange)
        self._step_on()

    def _step_on(self) -> None:
        """The arrows of the new version get the keyboard, so that the same key goes on."""
        for view in self.views.values():
            if self._stepping and view.message.id == self._stepping[0] and view.versions and self._can_switch:
                view.versions.take_focus(forward=self._stepping[1])
                self._stepping = None

    def _add(self, entry: Entry) -> None:
        message = entry.message
        view: MessageView
        if message.role == "user":
            view = UserMessage(entry, self._actions)
        else:
            before = self._tail.before(message)
            view = AssistantMessage(entry, self._actions, answers=before is not None and before.role == "user")
        later = [self._messages.indexOf(other) for other in self.views.values() if other.message.id > message.id]
        self._messages.insertWidget(min(later, default=-1), view)
        self.views[entry] = view

    def _mark(self, sought: MessageView) -> None:
        self._sought = None
        for view in self.views.values():
            if view is sought or view.property("sought"):
                view.setProperty("sought", view is sought)
                view.style().polish(view)
        sought.setContentsMargins(10, 6, 6, 6)
        self._set_anchor((sought, 4 * MARGIN))

    def _drop(self, view: QWidget) -> None:
        if view.isAncestorOf(self.window().focusWidget() or self):
            self._actions.release.emit()
        self._messages.removeWidget(view)
        discard(view)

    def _top(self, view: QWidget) -> int:
        return view.mapTo(self._content, QPoint()).y()

    def _anchor_at(self, value: int) -> None:
        views = sorted((view for view in self.views.values() if not view.isHidden()), key=self._top)
        view = next((view for view in views if self._top(view) + view.height() > value), views[-1] if views else None)
        self._set_anchor((view, self._top(view) - value) if view else None)

    def _set_anchor(self, anchor: tuple[MessageView, int] | None) -> None:
        if self._anchor:
            self._anchor[0].removeEventFilter(self)
        self._anchor = anchor
        if anchor:
            anchor[0].installEventFilter(self)
        self._hold_place()

    def _hold_place(self) -> None:
        bar, self._holding = self.verticalScrollBar(), True
        bar.setValue(self._top(self._anchor[0]) - self._anchor[1] if self._anchor else bar.maximum())
        self._holding = False

    def _moved(self, value: int) -> None:
        if self._holding:
            return
        if value >= self.verticalScrollBar().maximum() and not self._tail.has_later:
            self.follow_end()
        else:
            self._anchor_at(value)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        if bar.isSliderDown() or self._building.isActive():
            return
        if bar.sliderPosition() == 0:
            self.earlier_wanted.emit()
        elif bar.sliderPosition() >= bar.maximum():
            self.later_wanted.emit()
