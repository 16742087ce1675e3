"""A dialog that closes only once its content has been saved."""

from collections.abc import Callable
from threading import Event

from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.widgets.dialogs import Dialog
from deskmate_models import OnProgress

WIDTH = 580


class Editor(Dialog):
    def __init__(self, section: Section, title: str) -> None:
        super().__init__(section, title)
        self.setMinimumWidth(WIDTH)
        self.app = section.app
        self.task = Task(section.desk.runner, f"editor {title}")
        self.task.cancel.hide()
        self.task.resized.connect(self._grow)
        self.finished.connect(self.task.stop)
        self.finished.connect(section.refresh)

    def saving(self) -> Callable[[], object]:
        """Read the fields, and return the call to the core that saves them."""
        raise NotImplementedError

    def accept(self) -> None:
        save = self.saving()

        def work(on_progress: OnProgress, stop: Event) -> None:
            save()

        self.task.start(self.tr("Saving…"), work, lambda _: Dialog.accept(self))

    def _grow(self) -> None:
        """Qt lets wrapped text squeeze the fields instead."""
        if layout := self.layout():
            layout.invalidate()
            self.resize(self.width(), max(self.height(), layout.totalHeightForWidth(self.width())))
