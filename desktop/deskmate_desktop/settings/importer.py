"""Importing a chat history, here and on the first run."""

from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QCoreApplication

from deskmate.services import PartlyImported, Transfer
from deskmate_desktop.settings.groups import Item, action
from deskmate_desktop.settings.task import Task
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.files import ask_file
from deskmate_models import OnProgress

PROBLEMS_SHOWN = 5


class Importer(Item):
    def __init__(self, transfer: Transfer, runner: Runner, symbol: str = "") -> None:
        choose = action(QCoreApplication.translate("Importer", "Choose a file…"), lambda: self._pick())
        super().__init__(QCoreApplication.translate("Importer", "Import a chat history"), "", choose, symbol=symbol)
        self.describe(self.tr("The export from ChatGPT, Claude, LangChain or Deskmate, as a ZIP or JSON file."))
        self.choose = choose
        self._transfer = transfer
        self.task = Task(runner, "import")
        self.task.busy.connect(choose.setDisabled)
        self.body.addWidget(self.task)

    def _pick(self) -> None:
        kinds = [self.tr("Chat histories (*.zip *.json *.jsonl)"), self.tr("All files (*)")]
        ask_file(self, self.title.text(), self._start, kinds)

    def _start(self, path: Path) -> None:
        finishing = self.tr("Making the messages searchable…")
        self.task.start(self.tr("Importing…"), partial(self._read, path), self._show, finishing=finishing)

    def _read(self, path: Path, on_progress: OnProgress, stop: Event) -> int | PartlyImported:
        try:
            return self._transfer.import_file(path, on_progress)
        except PartlyImported as partly:
            return partly

    def _show(self, result: int | PartlyImported) -> None:
        count = result if isinstance(result, int) else result.messages
        if isinstance(result, PartlyImported):
            lead = self.tr("Parts that could not be read: {count}").format(count=result.count)
            self.task.warn("\n".join([lead, *(translated(str(one)) for one in result.problems[:PROBLEMS_SHOWN])]))
        if count:
            self.task.tell(self.tr("New messages imported: {count}").format(count=self.locale().toString(count)))
        elif isinstance(result, int):
            self.task.tell(self.tr("The file holds no new messages."))
