"""The form for one remote model. What is typed can be tried before it is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QSizePolicy, QWidget

from deskmate.errors import DeskmateError
from deskmate.services import Profile, checked_key
from deskmate_desktop.settings.editor import Editor
from deskmate_desktop.settings.groups import Choice, Number, action, form
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.widgets.basics import STRETCH, frame, label, row
from deskmate_models.remote import Server, presets

NO_PRICE = -0.01


class ProfileEditor(Editor):
    def __init__(self, section: Section, title: str, old: Profile | None) -> None:
        super().__init__(section, title)
        self._old = old
        kinds = {name: preset.title for name, preset in presets().items()}
        self.preset = Choice({"": self.tr("Any OpenAI-compatible server")} | kinds, self._take_preset)
        self.name = QLineEdit(placeholderText=self.tr("As it appears in the chat"), readOnly=bool(old))
        self.url = QLineEdit(placeholderText="https://")
        self.key = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        kept = self.tr("Leave empty to keep the saved one") if old else self.tr("Kept in the system keyring")
        self.key.setPlaceholderText(kept)
        self.model = QComboBox(editable=True)
        self.model.setAccessibleName(self.tr("Model"))
        self.model.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.list_models = action(self.tr("List models"), self._list)
        self.test = action(self.tr("Test"), self._test)
        self.own = QCheckBox(self.tr("This server is mine, and may also write summaries and learn facts"))
        self.url.textEdited.connect(lambda: self.own.setChecked(False))  # trust belongs to an address
        self.prices = _price(self.tr("Prompt price")), _price(self.tr("Reply price"))
        for price in self.prices:
            price.setSpecialValueText(self.tr("Not set"))
        self.context = Number(0, 10_000_000, 1024)
        self.context.setSpecialValueText(self.tr("Automatic"))
        self.context.setAccessibleName(self.tr("Context size"))
        fields = form(
            (self.tr("Service"), self.preset),
            (self.tr("Name"), self.name),
            (self.tr("Address"), self.url),
            (self.tr("API key"), self.key),
            (self.tr("Model"), frame(line := row(self.model, self.list_models, self.test))),
            *(_with_unit(price, self.tr("for a million tokens")) for price in self.prices),
            _with_unit(self.context, self.tr("tokens")),
        )
        line.setStretch(0, 1)
        self.lay_out(fields, self.own, self.task, STRETCH, action=self.tr("Save"))
        if old:
            self._fill(old)

    def saving(self) -> Callable[[], object]:
        profiles, read, key = self.app.profiles, self._reading(), self.key.text()
        taken = self.tr("There is already a remote model called {name}. Choose another name.")

        def save() -> None:
            profile, secret = read(), key and checked_key(key)
            if (namesake := profiles.find(profile.name)) and not (self._old and namesake.name == self._old.name):
                raise DeskmateError(taken.format(name=namesake.name))
            if secret:  # first, so that a refused key leaves no half-made profile
                profiles.set_key(profile, secret)
            profiles.put(profile)

        return save

    def _fill(self, profile: Profile) -> None:
        server = profile.server
        self.preset.show_value(server.preset)
        self.name.setText(profile.name)
        self.url.setText(server.url)
        self.model.setEditText(server.model)
        self.own.setChecked(profile.own)
        self.context.show_value(0 if server.context_size == server.dialect.context_size else server.context_size)
        for field, price in zip(self.prices, (profile.price_in, profile.price_out), strict=True):
            field.setValue(NO_PRICE if price is None else price)

    def _take_preset(self, name: str) -> None:
        if preset := presets().get(name):
            self.url.setText(preset.url)
            self.own.setChecked(False)
            if not (self._old or self.name.isModified()):
                self.name.setText(preset.title)

    def _reading(self, stand_in: str = "") -> Callable[[], Profile]:
        """The fields are read now, and judged by the core when the result is called."""
        name, own, timeout = self.name.text().strip(), self.own.isChecked(), self._old and self._old.server.timeout
        address = self.url.text(), self.model.currentText() or stand_in, self.preset.currentData(), self.context.value()
        price_in, price_out = (None if price.value() < 0 else price.value() for price in self.prices)

        def read() -> Profile:
            server = Server(*address)
            server = replace(server, timeout=timeout or server.timeout)
            return Profile(name or server.host, server, own, price_in, price_out)

        return read

    def _list(self) -> None:
        def show(names: list[str]) -> None:
            typed = self.model.currentText()
            self.model.clear()
            self.model.addItems(names)
            if typed:
                self.model.setEditText(typed)
            self.task.tell(self.tr("Models on this server: {count}").format(count=len(names)))

        read, key = self._reading(stand_in="any"), self.key.text()
        self.task.start(self.tr("Asking the server…"), lambda *_: list(self.app.gate.probe(read(), key).models()), show)

    def _test(self) -> None:
        read, key = self._reading(), self.key.text()
        show = partial(show_test, self.task)
        self.task.start(self.tr("Asking the server…"), lambda *_: self.app.gate.test(read(), key), show)


def show_test(task: Task, trouble: str | None) -> None:
    if trouble:
        words = QCoreApplication.translate("ProfileEditor", "The model answers. The test of tools failed: {cause}")
        task.tell(words.format(cause=trouble))
    else:
        task.tell(QCoreApplication.translate("ProfileEditor", "The model answers. Tools work."))


def _with_unit(field: QWidget, unit: str) -> tuple[str, QWidget]:
    field.setFixedWidth(field.fontMetrics().averageCharWidth() * 20)
    return field.accessibleName(), frame(row(field, label(unit, "caption"), STRETCH))


def _price(name: str) -> QDoubleSpinBox:
    field = QDoubleSpinBox(decimals=3, minimum=NO_PRICE, maximum=100_000, singleStep=0.01)
    field.setAccessibleName(name)
    field.setValue(NO_PRICE)
    return field
