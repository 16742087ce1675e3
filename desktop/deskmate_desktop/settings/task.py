"""Long work, shown where it was started: its progress, a way to stop it, and how it ended."""

import time
from collections.abc import Callable, Generator
from functools import partial
from threading import Event
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFrame
from shiboken6 import isValid

from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import button, column, frame, row
from deskmate_desktop.widgets.status import Banner, ProgressLine
from deskmate_models import OnProgress, Progress, Stopped

T = TypeVar("T")
P = ParamSpec("P")
REPORT_SECONDS = 0.05


def while_alive(owner: QObject, call: Callable[P, object]) -> Callable[P, None]:
    """Work may outlast the widget that asked for it."""

    def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
        if isValid(owner):
            call(*args, **kwargs)

    return guarded


class Task(QFrame):
    """Hidden while it has nothing to show."""

    busy = Signal(bool)
    failed = Signal()
    resized = Signal()

    def __init__(self, runner: Runner, lane: str) -> None:
        super().__init__()
        self._runner = runner
        self._lane = lane
        self._stop: Event | None = None
        self.line = ProgressLine()
        self.cancel = button(self.tr("Cancel"))
        self.cancel.clicked.connect(self.stop)
        self.error, self.notice = Banner("error"), Banner("notice")
        working = row(self.line, self.cancel, spacing=16)
        working.setStretch(0, 1)
        working.setAlignment(self.cancel, Qt.AlignmentFlag.AlignVCenter)
        self._working = frame(working)
        self.setLayout(column(self._working, self.error, self.notice))
        for each in (self.cancel, self.error.dismiss, self.notice.dismiss):
            each.setAutoDefault(False)
        for banner in (self.error, self.notice):
            banner.dismiss.clicked.connect(self._fit)
        self._fit()

    @property
    def running(self) -> bool:
        return self._stop is not None

    def start(
        self, what: str, work: Callable[[OnProgress, Event], T], done: Callable[[T], object], *, finishing: str = ""
    ) -> None:
        """`what` is shown while bytes are counted, and `finishing` for the steps after. `done` follows success."""
        if self.running:
            return
        results: list[T] = []
        errors: list[str] = []
        show = while_alive(self, partial(self._show, what, finishing or what))

        def steps(stop: Event) -> Generator[T, None, None]:
            shown = 0.0

            def report(progress: Progress) -> None:
                nonlocal shown
                if stop.is_set():
                    raise Stopped
                if time.monotonic() - shown > REPORT_SECONDS:
                    shown = time.monotonic()
                    self._runner.post(partial(show, progress))

            yield work(report, stop)

        def ended() -> None:
            self._stop = None
            self._fit()
            self.busy.emit(False)
            if results:
                done(results[0])
            elif errors:
                self.warn(errors[0])
                self.failed.emit()

        self.line.report(Progress(what))
        self._stop = self._runner.stream(
            steps, results.append, lane=self._lane, failed=errors.append, ended=while_alive(self, ended)
        )
        self.clear()
        self.busy.emit(True)

    def stop(self) -> None:
        if self._stop:
            self._stop.set()

    def tell(self, message: str) -> None:
        self.notice.say(message)
        self._fit()

    def warn(self, message: str) -> None:
        self.error.say(message)
        self._fit()

    def clear(self) -> None:
        self.error.clear()
        self.notice.clear()
        self._fit()

    def _show(self, what: str, finishing: str, progress: Progress) -> None:
        if progress.done >= progress.total:
            self.line.report(Progress(finishing))
        else:
            words = what if progress.unit == "B" else finishing
            self.line.report(Progress(words, progress.done, progress.total, progress.unit))

    def _fit(self) -> None:
        self._working.setVisible(self.running)
        self.setHidden(not (self.running or self.error.messages or self.notice.messages))
        self.resized.emit()
