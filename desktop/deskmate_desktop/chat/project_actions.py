"""What can be done to a project, in the sidebar and on its page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from deskmate.records import Conversation, Project
from deskmate.space import Space
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.dialogs import MenuItem, ask_text, confirm

LANE = "conversations"


class ProjectActions(QObject):
    def __init__(self, view: QWidget, space: Space, desk: Desk) -> None:
        super().__init__(view)
        self._view = view
        self._space = space
        self._desk = desk

    def items(self, project: Project, local_only: bool) -> list[MenuItem]:
        return [
            (self.tr("Rename…"), "pencil", partial(self.rename, project)),
            (self.tr("Stop marking its new chats"), "lock-open", partial(self._do, self._space.privacy.unmark, project))
            if local_only
            else (self.tr("Mark local-only…"), "lock", partial(self._mark, project)),
            None,
            (self.tr("Delete…"), "trash-2", partial(self.delete, project)),
        ]

    def create(self, first: Conversation | None = None) -> None:
        def make(name: str) -> int:
            project = self._space.projects.create(name)
            if first:
                self._space.projects.move(first, project.id)
            return project.id

        def named(name: str) -> None:
            self._desk.runner.run(partial(make, name), self._desk.links.project.emit, lane=LANE)

        ask_text(self._view, self.tr("Name the new project"), "", named)

    def rename(self, project: Project) -> None:
        rename = partial(self._do, self._space.projects.rename, project)
        ask_text(self._view, self.tr("Rename this project"), project.name, rename)

    def delete(self, project: Project) -> None:
        text = self.tr(
            "Its name and instructions are erased. Its chats stay in the list, and its files in the library."
        )
        delete = partial(self._do, self._space.projects.delete, project)
        confirm(self._view, self.tr("Delete this project?"), text, self.tr("Delete"), delete)

    def _mark(self, project: Project) -> None:
        text = self.tr("Its instructions, chats and sources never go to a remote model, and nor do any that join it.")
        mark = partial(self._do, self._space.privacy.mark, project)
        confirm(self._view, self.tr("Keep this project on this computer?"), text, self.tr("Mark local-only"), mark)

    def _do(self, work: Callable[..., object], *given: object) -> None:
        self._desk.runner.run(partial(work, *given), lane=LANE)
