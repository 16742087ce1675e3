"""A hot key on Windows."""

import ctypes
from collections.abc import Callable
from ctypes import wintypes
from typing import Any

from PySide6.QtGui import QWindow

from deskmate_desktop.quick.hotkey import Key

WM_HOTKEY, NO_REPEAT, F1 = 0x0312, 0x4000, 0x70
ID = 1


class WindowsKey(QWindow):
    """A window that is never shown, to which the system posts the key."""

    def __init__(self, key: Key, pressed: Callable[[], None]) -> None:
        super().__init__()
        self._pressed = pressed
        self._user32 = ctypes.CDLL("user32")
        self._handle = wintypes.HWND(int(self.winId()))
        code = F1 + key.function - 1 if key.function else ord(" " if key.name == "Space" else key.name)
        mask = key.mask(Alt=0x1, Ctrl=0x2, Shift=0x4, Meta=0x8) | NO_REPEAT
        self.held = bool(self._user32.RegisterHotKey(self._handle, ID, mask, code))

    def release(self) -> None:
        self._user32.UnregisterHotKey(self._handle, ID)
        self.destroy()

    def nativeEvent(self, kind: Any, message: int) -> tuple[bool, int]:
        if is_ours := wintypes.MSG.from_address(int(message)).message == WM_HOTKEY:
            self._pressed()
        return is_ours, 0
