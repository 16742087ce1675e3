"""Installing from a model pack, here and on the first run, and writing one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from deskmate.services import Model, ModelManager
from deskmate_desktop.settings.groups import Item, action
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.widgets.files import ask_file, ask_target


def install_pack(task: Task, manager: ModelManager, done: Callable[[tuple[Model, ...]], object]) -> None:
    """Ask for the file, and show the work in `task`."""

    def start(path: Path) -> None:
        what = QCoreApplication.translate("PackItem", "Installing from {file}…").format(file=path.name)
        finishing = QCoreApplication.translate("PackItem", "Getting it ready…")
        task.start(what, partial(manager.unpack, path), done, finishing=finishing)

    kinds = [_packs(), QCoreApplication.translate("PackItem", "All files (*)")]
    ask_file(task, QCoreApplication.translate("PackItem", "Choose a model pack"), start, kinds)


def _packs() -> str:
    return QCoreApplication.translate("PackItem", "Model packs (*.pack *.zip)")


class PackItem(Item):
    def __init__(self, section: Section) -> None:
        self.install = action(QCoreApplication.translate("PackItem", "Install…"), lambda: self._install())
        self.save = action(QCoreApplication.translate("PackItem", "Save…"), lambda: self._pick_target())
        super().__init__(QCoreApplication.translate("PackItem", "Model pack"), "", self.save, self.install)
        self.describe(self.tr("Save the models in use as one file, or install such a file and use its models."))
        self._manager = section.app.models
        self.task = Task(section.desk.runner, "pack")
        for each in (self.install, self.save):
            self.task.busy.connect(each.setDisabled)
        self.task.busy.connect(lambda _: section.refresh())
        self.body.addWidget(self.task)

    def _install(self) -> None:
        def installed(models: tuple[Model, ...]) -> None:
            self.task.tell(self.tr("Now in use: {names}").format(names=", ".join(model.name for model in models)))

        install_pack(self.task, self._manager, installed)

    def _pick_target(self) -> None:
        ask_target(self, self.tr("Save a model pack"), self._write, "models.pack", [_packs()])

    def _write(self, path: Path) -> None:
        def written(_: object) -> None:
            self.task.tell(self.tr("Saved as {file}").format(file=path))

        self.task.start(self.tr("Saving the pack…"), partial(self._manager.pack, path), written)
