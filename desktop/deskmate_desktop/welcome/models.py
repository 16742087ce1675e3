"""The models that suit this computer, downloaded one after another, or those of a pack."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate.errors import EXPECTED
from deskmate.services import FIRST_ROLES, Model
from deskmate_desktop.settings import model_words
from deskmate_desktop.settings.groups import Group, Item, action
from deskmate_desktop.settings.pack import install_pack
from deskmate_desktop.settings.task import Task, while_alive
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import STRETCH, column, label, row
from deskmate_desktop.widgets.files import ask_file
from deskmate_models import OnProgress, Role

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
        self._failed = False  # a download did
        self._downloading = False
        self._stand_in: tuple[Model, Exception] | None = None  # on offer, and how the default failed
        self.states = {role: label(self.tr("Ready"), "state") for role in FIRST_ROLES}
        self.items = {
            role: Item(model_words.role_title(role), "", self.states[role], symbol=SYMBOLS[role])
            for role in FIRST_ROLES
        }
        self.task = Task(desk.runner, "welcome")
        self.task.busy.connect(self._on_busy)
        self.task.failed.connect(self._on_failure)
        self.advice = label(wrap=True)
        self.go = action("", self._download, "primary")
        self.stand_in = action(self.tr("Use the stand-in"), self._take_stand_in)
        self.pack = action(self.tr("I have a model pack…"), self._take_pack, "quiet")
        self.own = action(self.tr("I have a model file…"), self._pick, "quiet")
        self.later = action(self.tr("Set up later"), self.skipped.emit, "quiet")
        others = row(STRETCH, self.pack, self.own, self.later, STRETCH)
        buttons = column(row(STRETCH, self.go, self.stand_in, STRETCH), others)
        self.setLayout(column(Group(*self.items.values()), self.task, self.advice, buttons, spacing=16))
        self._show_plan()
        self._refresh()

    def _refresh(self) -> None:
        failed = while_alive(self, self.task.warn)
        self._desk.runner.run(self._manager.all, while_alive(self, self._make_plan), lane="welcome", failed=failed)

    def _make_plan(self, models: tuple[Model, ...]) -> None:
        for role in FIRST_ROLES:
            listed = [model for model in models if model.role == role]
            before = self.plan.get(role)
            kept = before.name if before and not before.stands_in_for else None  # which must not become a choice
            usable = (model for model in listed if model.installed or model.source != "own")
            self.plan[role] = max(usable, key=lambda model: (model.name == kept, model.in_use, model.recommended))
        self._show_plan()
        if self.go.isVisible():
            self.go.setFocus()

    def _show_plan(self) -> None:
        for role, item in self.items.items():
            model = self.plan.get(role)
            about = " · ".join(filter(None, [Path(model.name).name, model_words.particulars(model)])) if model else ""
            note = model_words.standing_in(model.stands_in_for) if model else ""
            item.describe(f"{model_words.role_purpose(role)}\n{about}" + (note and f"\n{note}"))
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
            (self.stand_in, offer),
        ):
            widget.setVisible(bool(shown))

    def _offer(self) -> str:
        if not (self._failed and self._stand_in):
            return ""
        words = self.tr(
            "{name} could not be downloaded. You can try again, or let {other} stand in ({particulars}). "
            "Deskmate goes back to {name} when it can be had."
        )
        other, _ = self._stand_in
        return words.format(
            name=self.plan[other.role].name, other=other.name, particulars=model_words.particulars(other)
        )

    def _on_busy(self, busy: bool) -> None:
        self._failed = False
        self._show_plan()
        self.busy.emit(busy)
        if busy:
            self.task.cancel.setFocus()
        else:
            self._refresh()  # to learn how much has arrived

    def _on_failure(self) -> None:
        self._failed = self._downloading
        self._show_plan()

    def _download(self) -> None:
        self._fetch_each(self._unready())

    def _unready(self) -> list[Model]:
        return [model for model in self.plan.values() if not (model.installed and model.in_use)]

    def _fetch_each(self, models: list[Model]) -> None:
        if models:
            model, *rest = models
            self._fetch(model, partial(self._install, model.role, model.name), rest)
        else:
            self.ready.emit()

    def _fetch(self, model: Model, work: Callable[[OnProgress, Event], Model], rest: list[Model]) -> None:
        def arrived(model: Model) -> None:
            self.plan[model.role] = model
            self._show_plan()
            self._fetch_each(rest)

        what = self.tr("Downloading {name} ({number} of {count})…")
        what = what.format(name=model.name, number=FIRST_ROLES.index(model.role) + 1, count=len(FIRST_ROLES))
        self._downloading, self._stand_in = True, None
        self.task.start(what, work, arrived, finishing=self.tr("Getting it ready…"))

    def _install(self, role: Role, name: str, on_progress: OnProgress, stop: Event) -> Model:
        try:
            name = self._manager.switch(role, name, on_progress, stop)
        except EXPECTED as error:
            if other := self._manager.stand_in_after(role, error):
                self._stand_in = other, error
            raise
        return self._manager.download(role, name)

    def _take_stand_in(self) -> None:
        if self._stand_in:
            other, error = self._stand_in
            rest = [model for model in self._unready() if model.role != other.role]
            self._fetch(other, partial(self._manager.stand_in, other, error), rest)

    def _take_pack(self) -> None:
        def installed(models: tuple[Model, ...]) -> None:
            self.plan = {model.role: model for model in models if model.role in FIRST_ROLES}
            self.ready.emit()

        self._downloading = False
        install_pack(self.task, self._manager, installed)

    def _pick(self) -> None:
        ask_file(self, self.tr("Choose a chat model"), self._take_own, model_words.gguf_files())

    def _take_own(self, path: Path) -> None:
        def taken(model: Model) -> None:
            self.plan["chat"] = model
            self._show_plan()

        self._downloading = False
        self.task.start(self.tr("Reading the file…"), partial(self._install, "chat", str(path)), taken)
