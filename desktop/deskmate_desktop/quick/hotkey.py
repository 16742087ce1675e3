"""The one key that Deskmate registers with the system. It is told of no other key."""

import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from deskmate_desktop.shell.preferences import Preferences

# As Qt spells it, in which "Meta" is a Mac's Control key. That system has its own use for the other.
DEFAULT_KEYS = "Meta+Shift+Space" if sys.platform == "darwin" else "Ctrl+Alt+Space"
_KEYS = re.compile(r"(?P<modifiers>(?:(?:Ctrl|Alt|Shift|Meta)\+)*)(?P<name>[A-Z0-9]|Space|F[1-9]|F1[0-2])")

State = Literal["off", "held", "taken", "unfit", "unavailable"]


@dataclass(frozen=True)
class Key:
    name: str  # a capital letter, a digit, "Space", or "F1" to "F12"
    modifiers: frozenset[str]

    @staticmethod
    def parse(keys: str) -> "Key | None":
        """None for a key that not every system can register, or that is needed for typing."""
        if not (match := _KEYS.fullmatch(keys)):
            return None
        key = Key(match["name"], frozenset(match["modifiers"].split("+")[:-1]))
        return key if key.function or key.modifiers - {"Shift"} else None

    @property
    def function(self) -> int:
        """The number of a function key, or 0."""
        return int(self.name[1:] or 0) if self.name.startswith("F") else 0

    def mask(self, **bits: int) -> int:
        return sum(bits[modifier] for modifier in self.modifiers)


class Registration(Protocol):
    held: bool  # if not, the system refused

    def release(self) -> None: ...


Register = Callable[[Key, Callable[[], None]], Registration]


def is_x11() -> bool:
    """Under Wayland, an X11 program hears a key only while another X11 program has the keyboard."""
    return QGuiApplication.platformName() == "xcb" and os.environ.get("XDG_SESSION_TYPE") != "wayland"


def is_wayland() -> bool:
    return QGuiApplication.platformName().startswith("wayland")


def registrar() -> Register | None:
    if is_x11():
        from deskmate_desktop.quick.x11 import X11Key

        return X11Key
    if QGuiApplication.platformName() == "windows":
        from deskmate_desktop.quick.windows import WindowsKey

        return WindowsKey
    if QGuiApplication.platformName() == "cocoa":
        from deskmate_desktop.quick.macos import MacKey

        return MacKey
    return None


class Hotkey(QObject):
    """It holds no key until it is told to `follow` the user's choice."""

    pressed = Signal()
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.state: State = "off"
        self._registration: Registration | None = None

    def follow(self, preferences: Preferences) -> None:
        def apply(name: str = "quick_keys") -> None:
            if name in ("quick_keys", "quick_shortcut"):
                self.release()
                if preferences.get("quick_shortcut", True):
                    self.state = self._hold(preferences.get("quick_keys", DEFAULT_KEYS))
                self.changed.emit()

        preferences.changed.connect(apply)
        apply()

    def release(self) -> None:
        if self._registration:
            self._registration.release()
        self._registration, self.state = None, "off"

    def _hold(self, keys: str) -> State:
        if (register := registrar()) is None:
            return "unavailable"
        if (key := Key.parse(keys)) is None:
            return "unfit"
        try:
            registration = register(key, self.pressed.emit)
        except OSError:  # a library of the system's is missing, or the display cannot be reached
            return "unavailable"
        if not registration.held:
            registration.release()
            return "taken"
        self._registration = registration
        return "held"
