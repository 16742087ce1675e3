"""The first run: get the models, then bring something along."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from deskmate.space import Space
from deskmate_desktop.settings.appearance import language_choice
from deskmate_desktop.settings.groups import Group, Item, action, scrolled
from deskmate_desktop.settings.importer import Importer
from deskmate_desktop.settings.task import Task
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme.icons import logo
from deskmate_desktop.welcome.models import ModelsStep
from deskmate_desktop.widgets.basics import STRETCH, centred, column, frame, label, row
from deskmate_desktop.widgets.files import ask_folder

WIDTH = 640


class Welcome(QWidget):
    done = Signal()

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._library = space.library
        self._title = label(self.tr("Welcome to Deskmate"), "title", wrap=True)
        about = self.tr(
            "It remembers you and reads your documents, and all of that stays with you.\n"
            "These three models suit this computer. They are downloaded once."
        )
        self._about = label(about, "muted", wrap=True)
        mark = QLabel(pixmap=logo().pixmap(48))
        for line in (mark, self._title, self._about):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.language = language_choice(desk.preferences)
        self.models = ModelsStep(desk)
        self.models.busy.connect(self.language.setDisabled)  # a new language makes this screen anew
        self.models.ready.connect(self._offer)
        self.models.skipped.connect(self.done)
        self.extras = self._extras(space)
        content = frame(column(column(mark, self._title, self._about), self.models, self.extras, spacing=22))
        self.extras.hide()
        middle = centred(content)
        content.setMaximumWidth(WIDTH)
        page = column(row(STRETCH, self.language), STRETCH, middle, STRETCH, spacing=0, margins=(20, 16, 20, 40))
        area = scrolled(page)
        bar = area.verticalScrollBar()
        bar.rangeChanged.connect(lambda: bar.setValue(bar.maximum()))  # keeps buttons and errors in sight
        self.setLayout(column(area))

    def _extras(self, space: Space) -> QFrame:
        self.choose_folder = action(self.tr("Choose a folder…"), self._pick_folder)
        about = self.tr("Deskmate reads the files in it, and follows their changes.")
        self.folder = Item(self.tr("Add a folder of documents"), about, self.choose_folder, symbol="folder-plus")
        self.adding = Task(self._desk.runner, "folder")
        self.adding.cancel.hide()
        self.folder.body.addWidget(self.adding)
        self.importer = Importer(space.transfer, self._desk.runner, "import")
        for task in (self.adding, self.importer.task):
            task.busy.connect(self._on_busy)
        self.finish = action(self.tr("Skip and start chatting"), self.done.emit, "primary")
        return frame(column(Group(self.folder, self.importer), row(STRETCH, self.finish, STRETCH), spacing=22))

    def _offer(self) -> None:
        self._title.setText(self.tr("Deskmate is ready"))
        self._about.setText(self.tr("Give it something to work with now, or at any time later."))
        self.models.hide()
        self.extras.show()
        self.finish.setFocus()

    def _pick_folder(self) -> None:
        ask_folder(self, self.tr("Add a folder of documents"), self._add_folder)

    def _add_folder(self, folder: Path) -> None:
        def queued(count: int) -> None:
            if count:
                words = self.tr("Files in {folder} that will be read in the background: {count}")
            else:
                words = self.tr("{folder} holds nothing to read yet. Files that you put there will be read.")
            self.adding.tell(words.format(folder=folder.name, count=count))

        self.adding.start(self.tr("Looking through the folder…"), lambda *_: self._library.queue_folder(folder), queued)

    def _on_busy(self) -> None:
        busy = self.adding.running or self.importer.task.running
        self.language.setDisabled(busy)
        self.finish.setDisabled(busy)  # leaving would stop the work
        self.finish.setText(self.tr("Start chatting"))
        self.finish.setAccessibleName(self.finish.text())
