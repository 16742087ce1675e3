"""The list of backups: make, restore and delete."""

from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from deskmate.services import Backup
from deskmate_desktop.settings import model_words
from deskmate_desktop.settings.groups import Entries, Group, Item, action, reveal
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.shell.recovery import moment, warning
from deskmate_desktop.widgets.dialogs import confirm
from deskmate_desktop.widgets.files import ask_file, ask_target


def gone_from_backups() -> str:
    """For the question that comes before a deletion."""
    return QCoreApplication.translate(
        "BackupList", "It also goes from the backup folder, and no restore brings it back."
    )


class BackupList(Group):
    def __init__(self, section: Section) -> None:
        super().__init__()
        self._section = section
        self._backups = section.app.backups
        self.now = action(self.tr("Back up now"), self._make)
        self.more = section.more(self._choices)
        self.task = Task(section.desk.runner, "backups")
        self._head = Item(self.tr("Backup folder"), str(self._backups.folder), self.now, self.more)
        self._head.body.addWidget(self.task)
        self.task.busy.connect(self._on_busy)
        self.task.failed.connect(self._show_task)
        self.fill([self._head])

    def refresh(self) -> None:
        self._section.load(self._backups.all, self._show)

    def _show(self, backups: list[Backup]) -> None:
        self.fill([self._head, *(map(self._item, backups) if backups else [Item(self.tr("There is no backup yet."))])])

    def _on_busy(self, busy: bool) -> None:
        for widget in (self.now, self.more, *self.items[1:]):
            widget.setDisabled(busy)
        if busy:
            self._show_task()

    def _show_task(self) -> None:
        """It may be out of sight, above a long list."""
        self._section.area.ensureWidgetVisible(self._head)

    def _item(self, backup: Backup) -> Item:
        kinds = {
            "automatic": self.tr("Daily backup"),
            "manual": self.tr("Made by you"),
            "update": self.tr("Made before an update"),
            "restore": self.tr("What a restore replaced"),
            "damaged": self.tr("Damaged data that a restore replaced"),
        }
        parts, controls = [kinds[backup.reason]], [self._section.more(partial(self._entries, backup))]
        if backup.reason != "damaged":
            parts.append(self.tr("Messages: {count:,}").format(count=backup.contents.messages))
            controls.insert(0, action(self.tr("Restore…"), partial(self._verify, backup.path)))
        place = "" if backup.path.parent == self._backups.folder else f"\n{backup.path}"
        return Item(moment(backup), " · ".join([*parts, model_words.size(backup.size)]) + place, *controls)

    def _choices(self) -> Entries:
        return [
            (self.tr("Back up to a file…"), "download", self._pick_target),
            (self.tr("Restore from a file…"), "import", self._pick_source),
        ]

    def _entries(self, backup: Backup) -> Entries:
        return [
            (self.tr("Open the folder"), "folder-open", partial(reveal, backup.path.parent)),
            (self.tr("Delete…"), "trash-2", partial(self._ask_delete, backup)),
        ]

    def _pick_target(self) -> None:
        name = f"deskmate-{date.today()}.zip"
        ask_target(self, self.tr("Back up now"), self._make, name, [self.tr("Backups (*.zip)")])

    def _pick_source(self) -> None:
        ask_file(self, self.tr("Restore a backup"), self._verify, [self.tr("Backups (*.zip)")])

    def _make(self, path: Path | None = None) -> None:
        def made(backup: Backup) -> None:
            self.task.tell(self.tr("Saved as {file}").format(file=backup.path.name))
            self.refresh()

        self.task.cancel.show()
        self.task.start(self.tr("Backing up…"), lambda _, stop: self._backups.make(path, stop=stop), made)

    def _verify(self, path: Path) -> None:
        """A bad file is refused here, while the window is still open."""

        def ask(backup: Backup) -> None:
            title = self.tr("Go back to {time}?").format(time=moment(backup))
            text = f"{warning()}\n\n" + self.tr("Deskmate closes for this and starts again.")
            confirm(self, title, text, self.tr("Restore"), partial(self._section.desk.bridge.restoring.emit, path))

        self.task.cancel.hide()
        self.task.start(self.tr("Checking…"), lambda *_: self._backups.verify(path), ask)

    def _ask_delete(self, backup: Backup) -> None:
        title = self.tr("Delete “{name}”?").format(name=backup.path.name)
        delete = partial(self._section.change, partial(self._backups.delete, backup.path))
        confirm(self, title, self.tr("This backup is deleted for good."), self.tr("Delete"), delete)
