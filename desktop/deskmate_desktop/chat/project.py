"""The page of a project: its instructions, its sources and its chats."""

from functools import partial
from pathlib import PurePath

from PySide6.QtCore import QCoreApplication, QModelIndex
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from deskmate.records import Project
from deskmate.space import Space
from deskmate.text import fold
from deskmate_desktop.chat.attachments import Attachments
from deskmate_desktop.chat.chat_list import Listed, read_chats, when
from deskmate_desktop.chat.project_actions import LANE, ProjectActions
from deskmate_desktop.settings.groups import heading
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.viewer.places import name_of
from deskmate_desktop.widgets.basics import button, centred, column, frame, label, row
from deskmate_desktop.widgets.dialogs import Dialog, menu, menu_button
from deskmate_desktop.widgets.files import ask_files, ask_folder
from deskmate_desktop.widgets.rows import Row, RowList
from deskmate_desktop.widgets.status import Banner
from deskmate_desktop.widgets.wishes import Wishes


class ProjectPage(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._desk = desk
        self._actions = ProjectActions(self, space, desk)
        self._id = 0
        self._listed: list[Listed] = []
        self.project: Project | None = None
        self.title = label(kind="title", wrap=True)
        self.local_only = label(self.tr("Local-only"), "state")
        self.new_chat = button(self.tr("New chat"), "primary", "plus", then=lambda: desk.links.new_chat.emit(self._id))
        self.more = menu_button(
            self.tr("More about this project"),
            lambda: self._actions.items(self.project, self.local_only.isVisible()) if self.project else [],
        )
        self.errors = Banner("error")
        name, example = self.tr("Instructions"), self.tr("This is for my thesis on soil. Name the page for each claim.")
        self.instructions = Wishes(name, example, desk.runner, LANE)
        self.sources = Attachments(space.library, desk.runner)
        self.sources.failed.connect(self.errors.say)
        self.add = button(self.tr("Add"), symbol="plus")
        ways = [
            (self.tr("From the library…"), "files", self._choose_documents),
            (self.tr("Files…"), "file-text", lambda: ask_files(self, self.tr("Add sources"), self.sources.add)),
            (self.tr("A folder…"), "folder", self._choose_folder),
        ]
        self.add.setMenu(menu(self, ways))
        self.chats = RowList(self.tr("Chats"), lines=1)
        self.chats.clicked.connect(self._open)
        self.chats.activated.connect(self._open)
        head = row(self.title, self.local_only, self.new_chat, self.more)
        head.setStretch(0, 1)
        content = column(
            head,
            self.errors,
            heading(name, self.tr("Each chat in this project follows them.")),
            self.instructions,
            heading(self.tr("Sources"), self.tr("Its chats read these in place of the whole library."), self.add),
            self.sources,
            heading(self.tr("Chats")),
            self.chats,
        )
        content.setStretchFactor(self.chats, 1)
        self.setLayout(centred(frame(content), top=24, bottom=12))
        self.setFocusProxy(self.new_chat)
        desk.bridge.watch(self, self._refresh, "conversations", "documents", "marks")

    def show_project(self, project_id: int) -> None:
        if project_id != self._id:
            self._id, self.project = project_id, None
            for part in self.title, self.errors, self.instructions, self.sources:
                part.clear()
            self.chats.show_rows([])
            self.add.setEnabled(False)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        space, project_id = self._space, self._id

        def read() -> tuple[Project | None, bool, list[Listed]]:
            project = space.projects.get(project_id)
            return project, bool(project and space.privacy.is_marked(project)), read_chats(space, "", project_id)

        if project_id and self.isVisible():
            self._desk.runner.run(read, lambda found: self._show(project_id, *found), lane=LANE)

    def _show(self, project_id: int, project: Project | None, local_only: bool, listed: list[Listed]) -> None:
        if project_id != self._id:
            return
        if project is None:
            self._id = 0
            if self.isVisible():
                self._desk.links.conversation.emit(None)
            return
        self.project, self._listed = project, [one for one in listed if not one.conversation.archived]
        self.title.setText(project.name or self.tr("Project"))
        self.local_only.setVisible(local_only)
        self.instructions.show_text(project.instructions, partial(self._space.projects.instruct, project))
        self.sources.follow(self._space.chats.sources, project)
        self.add.setEnabled(True)
        self.chats.show_rows([Row(one.conversation.id, one.label, note=when(one.conversation)) for one in self._listed])

    def _open(self, index: QModelIndex) -> None:
        self._desk.links.conversation.emit(self._listed[index.row()].conversation)

    def _choose_folder(self) -> None:
        ask_folder(self, self.tr("Add sources"), lambda folder: self.sources.add([str(folder)]))

    def _choose_documents(self) -> None:
        def choose(sources: list[str]) -> None:
            chooser = DocumentChooser(self, sources)
            chooser.accepted.connect(lambda: self.sources.name([str(key) for key in chooser.list.selected()]))
            chooser.open()

        self._desk.runner.run(lambda: [document.source for document in self._space.library.all()], choose)


class DocumentChooser(Dialog):
    def __init__(self, parent: ProjectPage, sources: list[str]) -> None:
        super().__init__(parent, QCoreApplication.translate("DocumentChooser", "Add sources"))
        self._rows = [Row(source, name_of(source), str(PurePath(source).parent)) for source in sources]
        self.search = QLineEdit(placeholderText=self.tr("Filter by name"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.textChanged.connect(self._filter)
        self.list = RowList(self.tr("Documents"), lines=2)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        self.lay_out(self.search, self.list, action=self.tr("Add"))
        self.resize(520, 460)
        self._filter("")

    def content(self) -> None:
        """A filter is not worth a question."""

    def _filter(self, text: str) -> None:
        """What is chosen stays in the list."""
        chosen = set(self.list.selected())
        self.list.show_rows([one for one in self._rows if one.key in chosen or fold(text) in fold(one.title)])
