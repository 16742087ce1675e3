"""The models on this computer, and how they run."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from deskmate.services import ROLES, Model
from deskmate.settings import Settings
from deskmate_desktop.settings import model_words
from deskmate_desktop.settings.doctor import Doctor
from deskmate_desktop.settings.groups import Choice, Entries, Group, Item, action, heading, with_menu
from deskmate_desktop.settings.model_item import ModelItem
from deskmate_desktop.settings.pack import PackItem
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.widgets import basics
from deskmate_desktop.widgets.dialogs import ask_text
from deskmate_desktop.widgets.files import ask_file, ask_folder
from deskmate_models import Role

FOLLOW_MS = 1000


class ModelsSection(Section):
    def build(self) -> None:
        self.items: dict[tuple[Role, str], ModelItem] = {}
        self.groups = {role: Group() for role in ROLES}
        self.adding = {role: Task(self.desk.runner, f"adding {role}") for role in ROLES}
        self.add = {role: basics.button(self.tr("Add"), "quiet", "plus") for role in ROLES}
        lists: list[basics.Item] = []
        for role in ROLES:
            with_menu(self.add[role], partial(self._sources, role))
            about = heading(model_words.role_title(role), model_words.role_purpose(role), self.add[role])
            lists += [about, self.adding[role], self.groups[role]]
        devices = {"auto": self.tr("Graphics card if possible"), "cpu": self.tr("Processor only")}
        self.device = Choice(devices, lambda device: self.set(device=device))
        waits = {minutes: self._wait(minutes) for minutes in (5, 20, 60, 0)}
        self.unload = Choice(waits, lambda minutes: self.set(unload_minutes=minutes))
        ways = {"auto": self.tr("On a graphics card only"), "on": self.tr("Always"), "off": self.tr("Never")}
        self.reasoning = Choice(ways, lambda way: self.set(reasoning=way))
        slower = self.tr("Helps with hard questions, and can take minutes on a processor.")
        self.doctor = Doctor(self.app.models, self.desk.runner)
        self.pack = PackItem(self)
        allow = action(self.tr("Open Privacy"), lambda: self.desk.links.settings.emit("privacy"))
        self._offline = Group(Item(self.tr("Deskmate is offline"), self.tr("Nothing can be downloaded."), allow))
        self._offline.hide()
        self.lay_out(
            self.tr("Models"),
            self.tr("Four models work together, all on this computer."),
            self._offline,
            *lists,
            heading(self.tr("With no network")),
            Group(self.pack),
            heading(self.tr("Hardware")),
            Group(
                Item(self.tr("Run models on"), "", self.device),
                Item(self.tr("Reason before replying"), slower, self.reasoning),
                Item(self.tr("Unload idle models"), self.tr("Frees memory. The next reply starts later."), self.unload),
                self.doctor,
            ),
        )
        # A download that was started elsewhere sends no news.
        self._follow = QTimer(self, interval=FOLLOW_MS)
        self._follow.timeout.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        self.load(self.app.settings.read, self._show_settings)
        self.load(self.app.models.all, self._show_models, lane="settings")

    def _show_settings(self, settings: Settings) -> None:
        self.device.show_value(settings.device)
        self.reasoning.show_value(settings.reasoning)
        self.unload.show_value(settings.unload_minutes, self._wait(settings.unload_minutes))
        self._offline.setVisible(settings.offline)

    def _show_models(self, models: tuple[Model, ...]) -> None:
        before, self.items = self.items, {}
        for model in models:
            item = self.items[model.role, model.name] = before.get((model.role, model.name)) or ModelItem(self, model)
            item.show_model(model)
        for role, group in self.groups.items():
            group.fill([item for item in self.items.values() if item.model.role == role])
        if any(model.downloading for model in models):
            self._follow.start()
        else:
            self._follow.stop()

    def _wait(self, minutes: int) -> str:
        return self.tr("After {count} minutes").format(count=minutes) if minutes else self.tr("Never")

    def _sources(self, role: Role) -> Entries:
        own = self.tr("A GGUF file on this computer…") if role == "chat" else self.tr("A folder on this computer…")
        return [
            (own, "folder-plus", partial(self._pick, role)),
            (self.tr("From Hugging Face…"), "download", partial(self._ask, role)),
        ]

    def _pick(self, role: Role) -> None:
        title, add = self.tr("Choose a model"), partial(self._add, role)
        if role == "chat":
            ask_file(self, title, add, model_words.gguf_files())
        else:
            ask_folder(self, title, add)

    def _ask(self, role: Role) -> None:
        ask_text(self, self.tr("The model's name on Hugging Face, as owner/name"), "", partial(self._add, role))

    def _add(self, role: Role, name: str | Path) -> None:
        work = partial(self.app.models.download, role, str(name).strip())
        finishing = self.tr("Getting it ready…")
        self.adding[role].start(self.tr("Downloading…"), work, lambda _: self.refresh(), finishing=finishing)
