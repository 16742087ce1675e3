"""The frame of one section, and its way of calling the core."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from deskmate.space import Space
from deskmate_desktop.settings.groups import Entries, scrolled, with_menu
from deskmate_desktop.settings.task import while_alive
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import STRETCH, Item, button, centred, column, frame, label
from deskmate_desktop.widgets.status import Banner

T = TypeVar("T")


class Section(QWidget):
    """Most settings live in files that commands change too, so a section reads them whenever it is shown."""

    topics: tuple[str, ...] = ()

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self.space = space
        self.desk = desk
        self.app = desk.app
        self.error = Banner("error")
        self._shown: dict[Callable[..., object], object] = {}
        desk.bridge.watch(self, self._refresh_if_shown, *self.topics)
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def lay_out(self, title: str, about: str, *items: Item) -> None:
        header = column(label(title, "title"), label(about, "muted", wrap=True), spacing=4, margins=(0, 0, 0, 6))
        self.area = scrolled(centred(frame(column(header, *items, STRETCH, spacing=10)), top=28, bottom=28))
        self.error.setProperty("flush", True)  # above the scrolling part, so that it is always in sight
        self.setLayout(column(self.error, self.area, spacing=0))

    def load(self, work: Callable[[], T], show: Callable[[T], object], *, lane: str = "read") -> None:
        """Nothing is shown twice, so a refresh that finds no change leaves the keyboard's focus where it is."""

        def arrived(found: T) -> None:
            if show not in self._shown or self._shown[show] != found:
                self._shown[show] = found
                show(found)

        self.desk.runner.run(work, while_alive(self, arrived), lane=lane, failed=while_alive(self, self.error.say))

    def change(self, work: Callable[[], object], then: Callable[[], object] = lambda: None) -> None:
        def changed(_: object) -> None:
            self.refresh()
            then()

        def failed(message: str) -> None:
            self.error.say(message)
            self._shown.clear()  # a control may show what was refused
            self.refresh()

        self.error.clear()
        self.desk.runner.run(work, while_alive(self, changed), lane="settings", failed=while_alive(self, failed))

    def set(self, **values: object) -> None:
        self.change(lambda: self.app.settings.change(**values))

    def more(self, entries: Callable[[], Entries]) -> QPushButton:
        return with_menu(button(self.tr("More"), "quiet", "ellipsis", icon_only=True), entries)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()
