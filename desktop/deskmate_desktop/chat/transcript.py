"""The messages of a conversation. Only its end has widgets; earlier pages come as the user scrolls up."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from deskmate.records import Receipt
from deskmate_desktop.chat.messages import AssistantMessage, UserMessage
from deskmate_desktop.chat.session import Entry, Tail
from deskmate_desktop.widgets.basics import STRETCH, button, centred, column, frame, label, row
from deskmate_desktop.widgets.status import Banner

SPACING = 18


class Transcript(QScrollArea):
    earlier_wanted = Signal()
    explain = Signal(Receipt)

    def __init__(self) -> None:
        super().__init__()
        self.views: dict[Entry, QWidget] = {}
        self._live_text: str | None = None
        # How far from the end to stay while the content grows. None leaves the view where the user put it.
        self._from_end: int | None = 0
        self.earlier = button(self.tr("Show earlier messages"), "quiet")
        self.earlier.clicked.connect(self.earlier_wanted)
        self.live = AssistantMessage("")
        self.waiting = label(self.tr("Thinking…"), "muted")
        self.error = Banner("error")
        self._messages = column(spacing=SPACING)
        top = row(STRETCH, self.earlier, STRETCH)
        content = column(top, self._messages, self.live, self.waiting, self.error, STRETCH, spacing=SPACING)
        self.setWidget(frame(centred(frame(content), top=24, bottom=12)))
        self.setWidgetResizable(True)
        self.setAccessibleName(self.tr("Conversation"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().rangeChanged.connect(self._hold_place)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    def show_tail(self, tail: Tail) -> None:
        bar = self.verticalScrollBar()
        if self.views and tail.entries and tail.entries[0] not in self.views:
            self._from_end = bar.maximum() - bar.value()
        elif self._from_end and tail.entries and tail.entries[-1] not in self.views:
            self._from_end = None
        for entry in self.views.keys() - set(tail.entries):
            view = self.views.pop(entry)
            self._messages.removeWidget(view)
            view.hide()
            view.deleteLater()
        for place, entry in enumerate(tail.entries):
            if entry not in self.views:
                self.views[entry] = self._view(entry)
                self._messages.insertWidget(place, self.views[entry])
        self.earlier.setVisible(tail.has_earlier)

    def show_live(self, text: str | None) -> None:
        if text and text != self._live_text:
            self._from_end = 0 if self._from_end == 0 else None
            self.live.body.show_markdown(text)
        self._live_text = text
        self.live.setVisible(bool(text))
        self.waiting.setVisible(text == "")

    def follow_end(self) -> None:
        self._from_end = 0
        self._hold_place()

    def _view(self, entry: Entry) -> QWidget:
        if entry.message.role == "user":
            return UserMessage(entry.message)
        view = AssistantMessage(entry.message.content, entry.receipt)
        view.explain.connect(self.explain)
        return view

    def _hold_place(self) -> None:
        if self._from_end is not None:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum() - self._from_end)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._from_end = 0 if bar.sliderPosition() >= bar.maximum() else None
        if bar.sliderPosition() == 0 and not bar.isSliderDown():
            self.earlier_wanted.emit()
