"""Theme, language, text size and the tray icon. The window applies them."""

from functools import partial

from PySide6.QtCore import QCoreApplication

from deskmate_desktop.settings.groups import Choice, Group, Item, switch
from deskmate_desktop.settings.section import Section
from deskmate_desktop.shell.preferences import Preferences

TEXT_PERCENTS = (90, 100, 110, 125, 150)


def language_choice(preferences: Preferences) -> Choice:
    # Each language stands under its own name, so that it can be found from any other.
    names = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}
    system = {"system": QCoreApplication.translate("AppearanceSection", "System language")}
    choice = Choice(system | names, partial(preferences.set, "language"))
    choice.setAccessibleName(QCoreApplication.translate("AppearanceSection", "Language"))
    choice.show_value(preferences.get("language", "system"))
    return choice


class AppearanceSection(Section):
    def build(self) -> None:
        preferences = self.desk.preferences
        themes = {"system": self.tr("Follow the system"), "light": self.tr("Light"), "dark": self.tr("Dark")}
        self.theme = Choice(themes, partial(preferences.set, "theme"))
        self.language = language_choice(preferences)
        self.text = Choice({size: f"{size}%" for size in TEXT_PERCENTS}, partial(preferences.set, "text_percent"))
        self.tray = switch(partial(preferences.set, "tray"))
        preferences.changed.connect(self.refresh)
        self.lay_out(
            self.tr("Appearance"),
            self.tr("How Deskmate looks on this computer."),
            Group(
                Item(self.tr("Theme"), "", self.theme),
                Item(self.tr("Language"), self.tr("Replies follow the language that you write in."), self.language),
                Item(self.tr("Text size"), "", self.text),
                Item(self.tr("Tray icon"), self.tr("Opens quick ask, or the window."), self.tray),
            ),
        )

    def refresh(self) -> None:
        preferences = self.desk.preferences
        self.theme.show_value(preferences.get("theme", "system"))
        self.language.show_value(preferences.get("language", "system"))
        size = preferences.get("text_percent", 100)
        self.text.show_value(size, f"{size}%")
        self.tray.setChecked(preferences.get("tray", True))
