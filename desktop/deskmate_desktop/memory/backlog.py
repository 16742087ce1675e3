"""How far the messages have been read, and the offer to read them again."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from deskmate.services import Backlog, BacklogStatus, rounded
from deskmate_desktop.memory.actions import Actions
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import button, frame, label, row
from deskmate_desktop.widgets.status import ProgressLine
from deskmate_models import Progress

POLL_MS = 3000  # nothing announces a finished job, or a pulled plug


class BacklogBars(QObject):
    """`offer`, `work` and `recent`, for the page to place. Each stays hidden until it has something to say."""

    def __init__(self, page: QWidget, backlog: Backlog, desk: Desk, actions: Actions) -> None:
        super().__init__(page)
        self._page = page
        self._backlog = backlog
        self._runner = desk.runner
        self.status = BacklogStatus()
        self._why = label(wrap=True)
        self.accept = button(self.tr("Read again"), "quiet", "refresh-cw", then=lambda: actions.run(backlog.read_again))
        self.decline = button(self.tr("No thanks"), "quiet", then=lambda: actions.run(backlog.decline))
        offer = row(self._why, self.accept, self.decline, margins=(14, 6, 8, 6))
        self.progress = ProgressLine()
        self.pause = button(self.tr("Pause"), symbol="pause", then=lambda: actions.run(backlog.pause))
        self.resume = button(self.tr("Resume"), symbol="play", then=lambda: actions.run(backlog.resume))
        work = row(self.progress, self.pause, self.resume, spacing=16, margins=(14, 8, 10, 8))
        for line in (offer, work):
            line.setStretch(0, 1)
        self.offer, self.work = frame(offer, "notice"), frame(work, "panel")
        self.offer.hide()
        self.work.hide()
        self.recent = label(kind="caption", wrap=True)
        self.recent.hide()
        self._poll = QTimer(self, singleShot=True, interval=POLL_MS)
        self._poll.timeout.connect(self.refresh)
        desk.bridge.watch(self, self.refresh, "jobs", "facts")

    def refresh(self) -> None:
        if self._page.isVisible():
            self._runner.run(self._backlog.status, self._show)

    def cost_of_all(self) -> str:
        return self.tr("That takes {time} of idle time.").format(time=self._about(self.status.seconds_for_all))

    def _show(self, status: BacklogStatus) -> None:
        self.status = status
        why = self.tr(
            "Deskmate now also notes events, plans and their dates. It can read your earlier messages again for those, "
            "and your own changes stay."
        )
        self._why.setText(f"{why} {self.cost_of_all()}")
        self.offer.setVisible(status.offered)
        self.work.setVisible(status.waiting)
        recent = self.tr("New messages still to be read: {count:,}. Deskmate learns from them between replies.")
        self.recent.setText(recent.format(count=status.recent))
        self.recent.setVisible(bool(status.recent))
        if status.waiting:
            total = status.total if status.unread else 0
            self.progress.report(Progress(self._state(status), max(0, total - status.unread), total))
            self.progress.bar.setVisible(bool(total) or not status.hold)
            self.pause.setVisible(status.hold != "paused")
            self.resume.setVisible(status.hold == "paused")
        if status.waiting or status.recent:
            self._poll.start()

    def _state(self, status: BacklogStatus) -> str:
        state = {
            None: self.tr("Reading old messages, the newest first."),
            "paused": self.tr("Old messages are paused. New ones are not held up."),
            "not learning": self.tr("Old messages wait until you resume learning."),
            "battery": self.tr("Old messages wait until the computer is plugged in. New ones are not held up."),
        }[status.hold]
        left = self.tr("The rest takes {time}.").format(time=self._about(status.seconds_left))
        return f"{state} {left}" if status.unread else state

    def _about(self, seconds: float) -> str:
        count, unit = rounded(seconds)
        words = self.tr("about {count:,} hours") if unit == "hours" else self.tr("about {count:,} minutes")
        return words.format(count=count)
