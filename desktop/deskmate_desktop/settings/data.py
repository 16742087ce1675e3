"""Spaces, import and export, what a prompt may hold, and the data folder."""

from functools import cached_property, partial
from pathlib import Path

from deskmate.records import Job
from deskmate.services import plug_in_names
from deskmate.settings import Settings
from deskmate_desktop.chat.choices import PLAIN, Presets
from deskmate_desktop.settings.backups import BackupList
from deskmate_desktop.settings.groups import Choice, Group, Item, Number, action, heading, reveal
from deskmate_desktop.settings.importer import Importer
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.spaces import SpaceList
from deskmate_desktop.settings.task import Task
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.basics import button
from deskmate_desktop.widgets.files import ask_target

SHOWN = 5  # faults, or errors of jobs


class DataSection(Section):
    topics = ("spaces", "jobs")

    def build(self) -> None:
        self.spaces = SpaceList(self)
        about_spaces = self.tr("Each has its own conversations, memory and documents. Nothing crosses between them.")
        self.backups = BackupList(self)
        about_backups = self.tr("One is made each day. What you forget or delete goes from those in this folder too.")
        self._sizes = Group()
        self._sizes.hide()
        self.advanced = button(self.tr("Advanced"), "chip")
        self.advanced.setCheckable(True)
        self.advanced.toggled.connect(self._sizes.setVisible)
        self.advanced.toggled.connect(lambda: self._offer_presets(self.preset.currentData() or PLAIN[0]))
        self.lay_out(
            self.tr("Data"),
            self.tr("All of it is kept in one folder on this computer."),
            heading(self.tr("Spaces"), about_spaces, self.spaces.new),
            self.spaces,
            heading(self.tr("Import and export")),
            self._transfer(),
            heading(self.tr("Memory in a reply"), "", self.advanced),
            self._memory(),
            self._sizes,
            heading(self.tr("Storage")),
            self._storage(),
            heading(self.tr("Backups"), about_backups),
            self.backups,
        )

    def refresh(self) -> None:
        self.spaces.refresh()
        self.backups.refresh()
        self.load(lambda: (self.app.settings.read(), self._presets), self._show_memory)
        self.load(self.app.upkeep.set_aside, self._show_jobs)

    def _transfer(self) -> Group:
        self.importer = Importer(self.space.transfer, self.desk.runner)
        self.export = action(self.tr("Export…"), self._pick_target)
        self.exporting = Task(self.desk.runner, "export")
        self.exporting.cancel.hide()
        about = self.tr("All conversations in this space, with local-only marks and your edits to memory.")
        item = Item(self.tr("Export conversations"), about, self.export)
        item.body.addWidget(self.exporting)
        return Group(self.importer, item)

    def _memory(self) -> Group:
        self.preset = Choice({}, lambda name: self.set(memory=name))
        self.preset.setMaximumWidth(self.fontMetrics().averageCharWidth() * 28)
        items = []
        self.budgets: dict[str, Number] = {}
        for name, title, number in (
            ("memory_tokens", self.tr("Tokens for memory"), Number(100, 200_000, 100)),
            ("document_tokens", self.tr("Tokens for documents (0 follows the model)"), Number(0, 200_000, 500)),
            ("recent_tokens", self.tr("Tokens of recent messages kept word for word"), Number(50, 200_000, 100)),
            ("window_turns", self.tr("Turns in “Last few turns”"), Number(1, 500, 1)),
            ("reply_tokens", self.tr("Longest reply, in tokens"), Number(16, 200_000, 128)),
        ):
            number.valueChanged.connect(lambda value, name=name: self.set(**{name: value}))
            self.budgets[name] = number
            items.append(Item(title, "", number))
        items[0].describe(self.tr("A token is about a short word. Fewer make replies faster."))
        self._sizes.fill(items)
        return Group(Item(self.tr("Kind of memory"), self.tr("A conversation can choose another."), self.preset))

    def _storage(self) -> Group:
        show = action(self.tr("Open the folder"), partial(reveal, self.app.home))
        self.check = action(self.tr("Check"), self._check)
        self.checking = Task(self.desk.runner, "check")
        self.checking.cancel.hide()
        about = self.tr("Looks for damage in the database and indexes.")
        self.repair = action(self.tr("Repair"), partial(self._check, repair=True))
        self.repair.hide()
        self.checking.failed.connect(self.repair.show)
        check = Item(self.tr("Check the data"), about, self.repair, self.check)
        check.body.addWidget(self.checking)
        self.retry = action(self.tr("Try again"), partial(self.change, self.app.upkeep.retry))
        self.jobs = Item(self.tr("Background work"), "", self.retry)
        return Group(Item(self.tr("Data folder"), str(self.app.home), show), check, self.jobs)

    @cached_property
    def _presets(self) -> list[str]:
        return [*self.space.presets(), *plug_in_names()]

    def _show_memory(self, found: tuple[Settings, list[str]]) -> None:
        settings, _ = found
        self._offer_presets(settings.memory)
        for name, number in self.budgets.items():
            if not number.hasFocus():
                number.show_value(getattr(settings, name))

    def _offer_presets(self, current: str) -> None:
        titles = {name: title for name, (title, _) in Presets().named().items()}
        self.preset.clear()
        for name in (*PLAIN, *(self._presets if self.advanced.isChecked() else ()), current):
            self.preset.show_value(name, titles.get(name, name))

    def _show_jobs(self, jobs: list[Job]) -> None:
        errors = list(dict.fromkeys(job.error or "" for job in jobs))[:SHOWN]
        lead = self.tr("Jobs that failed and were set aside: {count}").format(count=len(jobs))
        self.jobs.describe("\n".join([lead, *map(translated, errors)]) if jobs else self.tr("Nothing has failed."))
        self.retry.setVisible(bool(jobs))

    def _pick_target(self) -> None:
        kinds = [
            self.tr("Deskmate, to import again (*.jsonl)"),
            self.tr("Markdown, to read (*.md)"),
            self.tr("LangChain (*.json)"),
        ]
        ask_target(self, self.tr("Export conversations"), self._export, "conversations.jsonl", kinds)

    def _export(self, path: Path) -> None:
        def written(count: int) -> None:
            self.exporting.tell(self.tr("Messages written to {file}: {count}").format(file=path.name, count=count))

        self.exporting.start(self.tr("Exporting…"), lambda *_: self.space.transfer.export_file(path), written)

    def _check(self, repair: bool = False) -> None:
        def work(*_: object) -> list[str]:
            if repair:
                self.app.repair()
            return self.app.check()

        def checked(faults: list[str]) -> None:
            self.repair.setVisible(bool(faults))
            if faults:
                lead = self.tr("Faults found: {count}. Repair them, or restore a backup.")
                self.checking.warn("\n".join([lead.format(count=len(faults)), *map(translated, faults[:SHOWN])]))
            else:
                self.checking.tell(self.tr("All is sound."))

        self.checking.start(self.tr("Checking…"), work, checked)
