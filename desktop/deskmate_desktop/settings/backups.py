"""The list of backups: make, restore and delete."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFileDialog

from deskmate.backups import Backup
from deskmate_desktop.recovery import moment, warning
from deskmate_desktop.settings.parts import Entries, Group, Item, action, pick, reveal
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.widgets.dialogs import confirm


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
        self.fill([self._head])

    def refresh(self) -> None:
        self._section.load(self._backups.all, self._show)

    def _show(self, backups: list[Backup]) -> None:
        self.fill([self._head, *map(self._item, backups)])

    def _item(self, backup: Backup) -> Item:
        kinds = {
            "automatic": self.tr("Daily backup"),
            "manual": self.tr("Made by you"),
            "update": self.tr("Made before an update"),
            "restore": self.tr("What a restore replaced"),
            "damaged": self.tr("Damaged data that a restore replaced"),
        }
        parts = [kinds[backup.reason], QLocale().formattedDataSize(backup.size, 1)]
        if backup.path.parent != self._backups.folder:
            parts.append(str(backup.path))
        restore = (
            [action(self.tr("Restore…"), partial(self._verify, backup.path))] if backup.reason != "damaged" else []
        )
        return Item(moment(backup), " · ".join(parts), *restore, self._section.more(partial(self._entries, backup)))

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
        dialog = pick(self, self.tr("Back up now"), self._make, [self.tr("Backups (*.zip)")])
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setFileMode(QFileDialog.FileMode.AnyFile)
        dialog.setDefaultSuffix("zip")
        dialog.open()

    def _pick_source(self) -> None:
        pick(self, self.tr("Restore a backup"), self._verify, [self.tr("Backups (*.zip)")]).open()

    def _make(self, path: Path | None = None) -> None:
        self.task.cancel.show()
        self.task.start(
            self.tr("Backing up…"), lambda _, stop: self._backups.make(path, stop=stop), lambda _: self.refresh()
        )

    def _verify(self, path: Path) -> None:
        """A bad file is refused here, while the window is still open."""

        def ask(backup: Backup) -> None:
            title = self.tr("Go back to {time}?").format(time=moment(backup))
            text = f"{warning()}\n\n" + self.tr("Deskmate closes for this and starts again.")
            confirm(self, title, text, self.tr("Restore"), partial(self._section.desk.bridge.restoring.emit, path))

        self.task.cancel.hide()
        self.task.start(self.tr("Checking…"), lambda *_: self._backups.verify(path), ask)

    def _ask_delete(self, backup: Backup) -> None:
        title = self.tr("Delete “{name}”?").format(name=moment(backup))
        delete = partial(self._section.change, partial(self._backups.delete, backup.path))
        confirm(self, title, self.tr("This backup is deleted for good."), self.tr("Delete"), delete)
