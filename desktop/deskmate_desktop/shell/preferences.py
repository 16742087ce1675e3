"""The window's own choices, kept as `window.ini` in the data folder. They hold none of the user's text."""

from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QObject, QSettings, Signal

T = TypeVar("T")

THEMES = ("system", "light", "dark")
LANGUAGES = ("system", "en", "zh_CN", "zh_TW")


class Preferences(QObject):
    """Known names: theme, language, text_percent (100), tray (True), stay_in_tray (False), quick_shortcut (True),
    quick_keys, quick_assistants, token_counts (False), welcomed (False), space (its id) and geometry.
    """

    changed = Signal(str)

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._file = QSettings(str(home / "window.ini"), QSettings.Format.IniFormat)

    def get(self, name: str, default: T) -> T:
        return cast("T", self._file.value(name, default, type(default)))

    def names(self, name: str) -> list[str]:
        return self.get(name, "").splitlines()

    def set_names(self, name: str, names: list[str]) -> None:
        self.set(name, "\n".join(names))  # Qt reads a list of one back as a string

    def set(self, name: str, value: object) -> None:
        self._file.setValue(name, value)
        self._file.sync()
        self.changed.emit(name)
