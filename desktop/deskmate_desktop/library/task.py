"""The frame of all work on a selection: a form, Start and Stop, progress, and a result."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from deskmate.services import Profile, is_url
from deskmate.space import Space
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.viewer.places import name_of
from deskmate_desktop.widgets.basics import STRETCH, Item, button, centred, column, frame, label, row
from deskmate_desktop.widgets.files import ask_target
from deskmate_desktop.widgets.status import Banner, ProgressLine
from deskmate_models import Progress

NAMED = 3
Work = Callable[[Event], Generator[Any, None, None]]


class Task(QFrame):
    """It goes on while the user looks elsewhere. Subclasses call `lay_out`, and give `work` and `take`."""

    left = Signal()
    started = Signal()
    ended = Signal()

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self.space = space
        self.desk = desk
        self.sources: list[str] = []
        self.is_running = False
        self._ran_on: list[str] = []  # the sources of the result in view
        self._stop = Event()
        self._turn = 0  # What an earlier start still has to say is dropped.
        self.error, self.notice, self.progress = Banner("error"), Banner("notice"), ProgressLine()
        self.model_choice = QComboBox()
        self.model_choice.setAccessibleName(self.tr("Model"))
        self.model_choice.hide()
        self.back = button(self.tr("Back to the library"), "quiet", "arrow-left", icon_only=True)
        self.back.clicked.connect(self.left)
        self.stop_button = button(self.tr("Stop"), symbol="square")
        self.stop_button.clicked.connect(self.stop)
        self.save_button = button(self.tr("Save…"), symbol="download")
        self.save_button.clicked.connect(self.choose_target)
        self.earlier = label(kind="muted", wrap=True)
        self.about = label(kind="muted", wrap=True)

    def lay_out(self, title: str, action: str, form: list[Item], result: QWidget) -> None:
        self.start_button = button(action, "primary")
        self.start_button.clicked.connect(self.start)
        self.form = frame(column(*form))
        header = column(row(self.back, label(title, "title"), STRETCH), self.about, spacing=2)
        buttons = row(self.start_button, self.stop_button, self.model_choice, STRETCH, self.save_button)
        news = self.progress, self.earlier, self.error, self.notice
        content = column(header, self.form, buttons, *news, result, spacing=12)
        content.setStretchFactor(result, 1)
        self.setLayout(centred(frame(content), top=28, bottom=16))
        self.form.setVisible(bool(form))
        self._reset()

    def begin(self, sources: list[str]) -> None:
        """The last result stays until a new run replaces it."""
        self.sources = sources
        self._abandon()
        self.about.setText(self._names(sources))
        self.earlier.setText(self.tr("The result below is from {names}.").format(names=self._names(self._ran_on)))
        self.earlier.setVisible(bool(self._ran_on) and self._ran_on != sources)

    def work(self) -> Work:
        """Reads the form. What it returns runs in the background, and may yield `Progress` among its items."""
        raise NotImplementedError

    def take(self, item: Any) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def saving(self) -> tuple[str, Callable[[Path], None]]:
        """The file ending of the result, and what writes it."""
        raise NotImplementedError

    def start(self) -> None:
        if self.is_running:
            return
        self._reset()
        self._ran_on = self.sources
        self.started.emit()
        self._show_running(running=True)
        self.progress.report(Progress(self.tr("Starting")))
        each, failed, ended = (
            partial(self._if_current, self._turn, call) for call in (self._take, self.error.say, self._end)
        )
        self._stop = self.desk.runner.stream(self.work(), each, lane="library-task", failed=failed, ended=ended)

    def stop(self) -> None:
        self._stop.set()

    @property
    def was_stopped(self) -> bool:
        return self._stop.is_set()

    def reporter(self, words: str) -> Callable[[Progress], None]:
        """For the core's callbacks, whose own labels are English."""
        report = partial(self._if_current, self._turn, self._take)
        return lambda progress: self.desk.runner.post(partial(report, Progress(words, progress.done, progress.total)))

    def offer_models(self) -> None:
        """For work that reads files from the disk, and that a remote model can do."""

        def offer(profiles: list[Profile]) -> None:
            for profile in profiles:
                self.model_choice.addItem(self.tr("Send the text to {name}").format(name=profile.name), profile.name)
            self.model_choice.setVisible(bool(profiles))

        self.model_choice.clear()
        self.model_choice.addItem(self.tr("On this computer"), "")
        self.desk.runner.run(self.desk.app.profiles.all, offer, failed=self.error.say)

    def files(self) -> list[str]:
        if any(map(is_url, self.sources)):
            self.notice.say(self.tr("Web pages are left out: this works on files."))
        return [source for source in self.sources if not is_url(source)]

    def choose_target(self) -> None:
        ask_target(self, self.tr("Save the result"), self.save, self.tr("result") + f".{self.saving()[0]}")

    def save(self, path: Path) -> None:
        saved = self.tr("Saved as {path}.").format(path=path)
        work = partial(self.saving()[1], path)
        self.desk.runner.run(work, lambda _: self.notice.say(saved), lane="library-edit", failed=self.error.say)

    def _if_current(self, turn: int, call: Callable[..., object], *values: object) -> None:
        if turn == self._turn:
            call(*values)

    def _take(self, item: object) -> None:
        if isinstance(item, Progress):
            self.progress.report(item)
        else:
            self.take(item)

    def _names(self, sources: list[str]) -> str:
        names = ", ".join(map(name_of, sources[:NAMED]))
        more = self.tr("{names} and {count:,} more").format(names=names, count=len(sources) - NAMED)
        return more if len(sources) > NAMED else names

    def _abandon(self) -> None:
        self.stop()
        self._turn += 1
        self._show_running(running=False)

    def _reset(self) -> None:
        self._abandon()
        self.earlier.hide()
        self.save_button.hide()
        self.error.clear()
        self.notice.clear()
        self.clear()

    def _end(self) -> None:
        self._show_running(running=False)
        if self.was_stopped:
            self.notice.say(self.tr("Stopped."))
        self.ended.emit()

    def _show_running(self, *, running: bool) -> None:
        self.is_running = running
        self.form.setEnabled(not running)
        self.model_choice.setEnabled(not running)
        self.start_button.setVisible(not running)
        self.stop_button.setVisible(running)
        self.progress.hide()
