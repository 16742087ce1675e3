"""Quick ask's shortcut and assistants, and keeping Deskmate at hand for it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QCheckBox, QKeySequenceEdit, QSystemTrayIcon

from deskmate.services import Listing
from deskmate_desktop.quick.hotkey import DEFAULT_KEYS, Key
from deskmate_desktop.settings.groups import Group, Item, action, heading, switch
from deskmate_desktop.settings.section import Section
from deskmate_desktop.shell import login
from deskmate_desktop.shell.command import command_line
from deskmate_desktop.theme.core_texts import translated_title


class QuickSection(Section):
    def build(self) -> None:
        preferences = self.desk.preferences
        self.keys = QKeySequenceEdit(maximumSequenceLength=1)
        self.keys.setFixedWidth(190)
        self.keys.setAccessibleName(self.tr("Keys"))
        self.keys.editingFinished.connect(self._choose_keys)
        self.enabled = switch(partial(preferences.set, "quick_shortcut"))
        self.copy = action(self.tr("Copy the command"), self._copy_command, "quiet", "copy")
        self.shortcut = Item(self.tr("Shortcut"), "", self.keys, self.enabled)
        self.shortcut.body.addWidget(self.copy, alignment=Qt.AlignmentFlag.AlignLeft)
        self.stay = switch(self._choose_stay)
        self.staying = Item(self.tr("Stay in the tray"), "", self.stay)
        self.login = switch(lambda wanted: self.change(partial(login.start_at_login, wanted)))
        self.assistants = Group()
        self.added: dict[str, QCheckBox] = {}
        self.desk.hotkey.changed.connect(self._show_shortcut)
        self.lay_out(
            self.tr("Quick ask"),
            self.tr("A small box over any program, with the text that you selected or copied."),
            Group(
                self.shortcut,
                self.staying,
                Item(self.tr("Start at login"), self.tr("In the tray, or else minimised."), self.login),
            ),
            heading(
                self.tr("Assistants"), self.tr("Each gets a key, after Explain, Translate, Rewrite and Summarise.")
            ),
            self.assistants,
        )

    def refresh(self) -> None:
        get, has_tray = self.desk.preferences.get, QSystemTrayIcon.isSystemTrayAvailable()
        self._show_shortcut()
        self.stay.setChecked(has_tray and get("stay_in_tray", False) and get("tray", True))
        self.stay.setEnabled(has_tray)
        self.staying.describe(
            self.tr("Keep running when the window is closed.")
            if has_tray
            else self.tr("This desktop has no tray, so closing the window quits Deskmate.")
        )
        self.load(login.starts_at_login, self.login.setChecked)
        self.load(self.app.assistants.listing, self._show_assistants)

    def _show_shortcut(self, *, refused: bool = False) -> None:
        get = self.desk.preferences.get
        self.enabled.setChecked(get("quick_shortcut", True))
        self.keys.setEnabled(self.enabled.isChecked())
        for control in self.keys, self.enabled:
            control.setVisible(self.desk.hotkey.state != "unavailable")
        self.copy.setVisible(self.desk.hotkey.state in ("off", "taken", "unavailable") and not refused)
        self.keys.setKeySequence(QKeySequence(get("quick_keys", DEFAULT_KEYS)))
        words = {
            "held": self.tr("It works in any program. To change it, press other keys in the field."),
            "off": self.tr("Off. This command opens the box too: {command}"),
            "unfit": self.tr("Use Ctrl or Alt with a letter, a digit or Space, or use F1 to F12."),
            "taken": self.tr(
                "Another program has these keys. Choose others, or give this command a key in your desktop's "
                "settings: {command}"
            ),
            "unavailable": self.tr(
                "This desktop lets no program set a shortcut. Give this command a key in its settings: {command}"
            ),
        }
        self.shortcut.describe(
            words["unfit" if refused else self.desk.hotkey.state].format(command=command_line("--quick"))
        )

    def _copy_command(self) -> None:
        QGuiApplication.clipboard().setText(command_line("--quick"))

    def _choose_keys(self) -> None:
        """Keys that cannot serve leave the old ones in force."""
        keys = self.keys.keySequence().toString()
        if Key.parse(keys):
            self.desk.preferences.set("quick_keys", keys)
        self._show_shortcut(refused=bool(keys) and not Key.parse(keys))

    def _choose_stay(self, wanted: bool) -> None:
        self.desk.preferences.set("stay_in_tray", wanted)
        if wanted:
            self.desk.preferences.set("tray", True)

    def _show_assistants(self, listed: list[Listing]) -> None:
        chosen = self.desk.preferences.names("quick_assistants")
        self.added = {one.name: switch(partial(self._choose_assistant, one.name)) for one in listed}
        for name, control in self.added.items():
            control.setChecked(name in chosen)
        self.assistants.fill(
            [
                Item(translated_title(one.title), translated_title(one.description), self.added[one.name])
                for one in listed
            ]
        )

    def _choose_assistant(self, name: str, wanted: bool) -> None:
        """A new one goes last, so that the others keep their keys."""
        others = [one for one in self.desk.preferences.names("quick_assistants") if one != name]
        self.desk.preferences.set_names("quick_assistants", [*others, name] if wanted else others)
