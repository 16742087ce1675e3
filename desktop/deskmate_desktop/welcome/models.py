"""The models that suit this computer, downloaded one after another, or those of a pack."""

from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate.models.manager import Model
from deskmate.models.running import ROLES
from deskmate_desktop.desk import Desk
from deskmate_desktop.settings import model_words
from deskmate_desktop.settings.pack import install_pack
from deskmate_desktop.settings.parts import Group, Item, action
from deskmate_desktop.settings.task import Task, while_alive
from deskmate_desktop.widgets.basics import STRETCH, column, label, row
from deskmate_desktop.widgets.files import ask_file
from deskmate_models import OnProgress, Role, catalogue

SYMBOLS = {"chat": "message-circle", "embedding": "search", "reranker": "list-ordered"}


class ModelsStep(QFrame):
    ready = Signal()
    skipped = Signal()
    busy = Signal(bool)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._manager = desk.app.models
        self.plan: dict[Role, Model] = {}
        self._smaller: dict[Role, Model] = {}
        self._trying: Role | None = None
        self._failed: Role | None = None
        self.states = {role: label(self.tr("Ready"), "state") for role in ROLES}
        self.items = {
            role: Item(model_words.role_title(role), "", self.states[role], symbol=SYMBOLS[role]) for role in ROLES
        }
        self.task = Task(desk.runner, "welcome")
        self.task.busy.connect(self._on_busy)
        self.task.failed.connect(self._on_failure)
        self.advice = label(wrap=True)
        self.go = action("", self._download, "primary")
        self.small = action(self.tr("Use the smaller model"), self._take_smaller)
        self.pack = action(self.tr("I have a model pack…"), self._take_pack, "quiet")
        self.own = action(self.tr("I have a model file…"), self._pick, "quiet")
        self.later = action(self.tr("Set up later"), self.skipped.emit, "quiet")
        others = row(STRETCH, self.pack, self.own, self.later, STRETCH)
        buttons = column(row(STRETCH, self.go, self.small, STRETCH), others)
        self.setLayout(column(Group(*self.items.values()), self.task, self.advice, buttons, spacing=16))
        self._show_plan()
        self._refresh()

    def _refresh(self) -> None:
        failed = while_alive(self, self.task.warn)
        self._desk.runner.run(self._manager.all, while_alive(self, self._make_plan), lane="welcome", failed=failed)

    def _make_plan(self, models: tuple[Model, ...]) -> None:
        for role in ROLES:
            listed = [model for model in models if model.role == role]
            kept = self.plan[role].name if role in self.plan else None
            usable = (model for model in listed if model.installed or model.source != "own")
            self.plan[role] = max(usable, key=lambda model: (model.name == kept, model.in_use, model.recommended))
            self._smaller[role] = next(model for model in listed if model.name == catalogue.small(role))
        self._show_plan()
        if self.go.isVisible():
            self.go.setFocus()

    def _show_plan(self) -> None:
        for role, item in self.items.items():
            model = self.plan.get(role)
            about = " · ".join(filter(None, [Path(model.name).name, model_words.particulars(model)])) if model else ""
            item.describe(f"{model_words.role_purpose(role)}\n{about}")
            self.states[role].setVisible(bool(model and model.installed))
        missing = [model for model in self.plan.values() if not model.installed]
        if not missing:
            words = self.tr("Continue")
        elif self._failed:
            words = self.tr("Try again")
        else:
            resumed = any(model.arrived for model in missing)
            words = self.tr("Resume ({size} left)") if resumed else self.tr("Download ({size})")
        self.go.setText(words.format(size=model_words.size(sum(max(0, m.size - m.arrived) for m in missing))))
        self.go.setAccessibleName(self.go.text())
        idle = not self.task.running
        offer = self._offer() if idle else ""
        unconnected = self.tr(
            "No network here? Save a model pack on a computer that has one, under Settings, Models. "
            "Bring the file over, and choose “I have a model pack…”."
        )
        self.advice.setText("\n\n".join(filter(None, [unconnected, offer])))
        for widget, shown in (
            (self.go, idle and self.plan),
            (self.pack, idle),
            (self.own, idle),
            (self.later, idle and (missing or not self.plan)),
            (self.advice, idle and self._failed),
            (self.small, offer),
        ):
            widget.setVisible(bool(shown))

    def _offer(self) -> str:
        if self._failed is None or (smaller := self._smaller[self._failed]).name == self.plan[self._failed].name:
            return ""
        words = self.tr(
            "{name} could not be downloaded. You can try again, or take {smaller} for now ({particulars}). "
            "It is less able, and you can change it later in Settings."
        )
        name = self.plan[self._failed].name
        return words.format(name=name, smaller=smaller.name, particulars=model_words.particulars(smaller))

    def _on_busy(self, busy: bool) -> None:
        self._failed = None
        self._show_plan()
        self.busy.emit(busy)
        if busy:
            self.task.cancel.setFocus()
        else:
            self._refresh()  # to learn how much has arrived

    def _on_failure(self) -> None:
        self._failed = self._trying
        self._show_plan()

    def _download(self) -> None:
        self._fetch([role for role, model in self.plan.items() if not (model.installed and model.in_use)])

    def _fetch(self, roles: list[Role]) -> None:
        if not roles:
            self.ready.emit()
            return
        role, *rest = roles
        model = self.plan[role]

        def arrived(model: Model) -> None:
            self.plan[role] = model
            self._show_plan()
            self._fetch(rest)

        what = self.tr("Downloading {name} ({number} of {count})…")
        what = what.format(name=model.name, number=ROLES.index(role) + 1, count=len(ROLES))
        self._trying = role
        self.task.start(what, partial(self._install, role, model.name), arrived, finishing=self.tr("Getting it ready…"))

    def _install(self, role: Role, name: str, on_progress: OnProgress, stop: Event) -> Model:
        name = self._manager.switch(role, name, on_progress, stop)
        return self._manager.download(role, name)

    def _take_smaller(self) -> None:
        if role := self._failed:
            self.plan[role] = self._smaller[role]
            self._download()

    def _take_pack(self) -> None:
        def installed(models: tuple[Model, ...]) -> None:
            self.plan = {model.role: model for model in models}
            self.ready.emit()

        self._trying = None
        install_pack(self.task, self._manager, installed)

    def _pick(self) -> None:
        ask_file(self, self.tr("Choose a chat model"), self._take_own, model_words.gguf_files())

    def _take_own(self, path: Path) -> None:
        def taken(model: Model) -> None:
            self.plan["chat"] = model
            self._show_plan()

        self._trying = None
        self.task.start(self.tr("Reading the file…"), partial(self._install, "chat", str(path)), taken)
