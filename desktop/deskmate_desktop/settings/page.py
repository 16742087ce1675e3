"""The list of sections, and the one that is open. Each is made when it is first opened."""

from functools import partial

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from deskmate.space import Space
from deskmate_desktop.settings.appearance import AppearanceSection
from deskmate_desktop.settings.assistants import AssistantsSection
from deskmate_desktop.settings.data import DataSection
from deskmate_desktop.settings.groups import action
from deskmate_desktop.settings.models import ModelsSection
from deskmate_desktop.settings.privacy import PrivacySection
from deskmate_desktop.settings.quick import QuickSection
from deskmate_desktop.settings.remote import RemoteSection
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.servers import ServersSection
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import STRETCH, column, frame, label, row

SECTION_LETTERS = 76


class SettingsPage(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._desk = desk
        listed: dict[str, tuple[str, str, type[Section]]] = {
            "models": (self.tr("Models"), "cpu", ModelsSection),
            "remote": (self.tr("Remote models"), "cloud", RemoteSection),
            "privacy": (self.tr("Privacy"), "shield-check", PrivacySection),
            "assistants": (self.tr("Assistants"), "bot", AssistantsSection),
            "quick": (self.tr("Quick ask"), "message-circle", QuickSection),
            "servers": (self.tr("Tool servers"), "plug", ServersSection),
            "data": (self.tr("Data"), "database", DataSection),
            "appearance": (self.tr("Appearance"), "palette", AppearanceSection),
        }
        self._kinds = {name: kind for name, (_, _, kind) in listed.items()}
        self.sections: dict[str, Section] = {}
        self.buttons: dict[str, QPushButton] = {}
        for name, (title, symbol, _) in listed.items():
            self.buttons[name] = entry = action(title, partial(self.show_section, name), "nav", symbol)
            entry.setCheckable(True)
        self._stack = QStackedWidget()
        self._title = label(self.tr("Settings"), "heading")
        title_line = row(self._title, margins=(10, 0, 0, 10))
        self._side = side = frame(
            column(title_line, *self.buttons.values(), STRETCH, spacing=2, margins=(12, 34, 0, 12))
        )
        self._side_width = max(184, side.sizeHint().width())
        layout = row(side, self._stack, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def current(self) -> str:
        """The name of the open section, or nothing before the first is opened."""
        return next((name for name, section in self.sections.items() if section is self._stack.currentWidget()), "")

    def show_section(self, name: str) -> None:
        if name not in self.sections:
            self.sections[name] = self._kinds[name](self._space, self._desk)
            self._stack.addWidget(self.sections[name])
        self._stack.setCurrentWidget(self.sections[name])
        for each, entry in self.buttons.items():
            entry.setChecked(each == name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where a section would be too narrow, the list has icons alone."""
        named = self.width() >= self._side_width + SECTION_LETTERS * self.fontMetrics().averageCharWidth()
        self._title.setVisible(named)
        self._side.setMinimumWidth(self._side_width if named else 0)
        for entry in self.buttons.values():
            entry.setText(f" {entry.accessibleName()}" if named else "")
            entry.setToolTip("" if named else entry.accessibleName())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.sections:
            self.show_section("models")
