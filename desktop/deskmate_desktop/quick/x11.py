"""A key grab under X11, through the two xcb libraries that Qt needs anyway."""

import ctypes
import struct
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_int, c_uint8, c_uint16, c_uint32, c_void_p
from functools import cache
from itertools import product, takewhile
from typing import Any

from PySide6.QtCore import QSocketNotifier

from deskmate_desktop.quick.hotkey import Key

KEY_PRESS, CLIENT_MESSAGE, MAPPING_NOTIFY = 2, 33, 34
CAPS_LOCK, NUM_LOCK = 0x2, 0x10  # They count as modifiers, so the key is grabbed with and without each.
ANY_KEY, ANY_MODIFIER, ASYNCHRONOUS = 0, 0x8000, 1
TO_WINDOW_MANAGER = 0x180000  # SubstructureNotify and SubstructureRedirect
BY_THE_USER = 2
F1 = 0xFFBE


class Screens(ctypes.Structure):
    _fields_ = (("root", POINTER(c_uint32)), ("left", c_int), ("index", c_int))  # a screen starts with its root


# The result and the arguments of each function. A cookie is a structure of one number.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "xcb_connect": (c_void_p, c_char_p, POINTER(c_int)),
    "xcb_connection_has_error": (c_int, c_void_p),
    "xcb_disconnect": (None, c_void_p),
    "xcb_get_file_descriptor": (c_int, c_void_p),
    "xcb_get_setup": (c_void_p, c_void_p),
    "xcb_setup_roots_iterator": (Screens, c_void_p),
    "xcb_screen_next": (None, POINTER(Screens)),
    "xcb_grab_key_checked": (c_uint32, c_void_p, c_uint8, c_uint32, c_uint16, c_uint8, c_uint8, c_uint8),
    "xcb_ungrab_key_checked": (c_uint32, c_void_p, c_uint8, c_uint32, c_uint16),
    "xcb_send_event_checked": (c_uint32, c_void_p, c_uint8, c_uint32, c_uint32, c_char_p),
    "xcb_request_check": (c_void_p, c_void_p, c_uint32),
    "xcb_intern_atom": (c_uint32, c_void_p, c_uint8, c_uint16, c_char_p),
    "xcb_intern_atom_reply": (POINTER(c_uint32), c_void_p, c_uint32, c_void_p),
    "xcb_poll_for_event": (POINTER(c_uint8), c_void_p),
    "xcb_key_symbols_alloc": (c_void_p, c_void_p),
    "xcb_key_symbols_free": (None, c_void_p),
    "xcb_key_symbols_get_keycode": (POINTER(c_uint8), c_void_p, c_uint32),
    "free": (None, c_void_p),
}


@cache
def _xcb() -> ctypes.CDLL:
    library = ctypes.CDLL("libxcb-keysyms.so.1")  # libxcb and the C library are found through it
    for name, (result, *arguments) in FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


class Display:
    """A connection beside Qt's, which asks for no events, and so gets only those of its grab."""

    def __init__(self) -> None:
        xcb, screen = _xcb(), c_int()
        self.connection = xcb.xcb_connect(None, byref(screen))
        if xcb.xcb_connection_has_error(self.connection):
            self.close()
            raise OSError("The X server cannot be reached.")
        screens = xcb.xcb_setup_roots_iterator(xcb.xcb_get_setup(self.connection))
        for _ in range(screen.value):
            xcb.xcb_screen_next(byref(screens))
        self.root: int = screens.root[0]

    def granted(self, cookie: int) -> bool:
        error = _xcb().xcb_request_check(self.connection, cookie)
        _xcb().free(error)
        return not error

    def keycodes(self, symbol: int) -> set[int]:
        xcb = _xcb()
        table = xcb.xcb_key_symbols_alloc(self.connection)
        found = xcb.xcb_key_symbols_get_keycode(table, symbol)
        codes = set(takewhile(bool, found)) if found else set()
        xcb.free(found)
        xcb.xcb_key_symbols_free(table)
        return codes

    def close(self) -> None:
        _xcb().xcb_disconnect(self.connection)


class X11Key:
    def __init__(self, key: Key, pressed: Callable[[], None]) -> None:
        self._pressed = pressed
        self._symbol = F1 + key.function - 1 if key.function else ord(" " if key.name == "Space" else key.name.lower())
        self._mask = key.mask(Shift=0x1, Ctrl=0x4, Alt=0x8, Meta=0x40)
        self._display = Display()
        self._codes = self._display.keycodes(self._symbol)
        self.held = self._grab()
        socket = _xcb().xcb_get_file_descriptor(self._display.connection)
        self._notifier = QSocketNotifier(socket, QSocketNotifier.Type.Read)
        self._notifier.activated.connect(lambda: self._read())

    def release(self) -> None:
        self._notifier.setEnabled(False)
        self._ungrab()  # The server might see the next grab before it sees this connection close.
        self._display.close()

    def _grab(self) -> bool:
        display, grab = self._display, _xcb().xcb_grab_key_checked
        return bool(self._codes) and all(
            display.granted(
                grab(display.connection, 0, display.root, self._mask | caps | num, code, ASYNCHRONOUS, ASYNCHRONOUS)
            )
            for code, caps, num in product(self._codes, (0, CAPS_LOCK), (0, NUM_LOCK))
        )

    def _ungrab(self) -> None:
        display = self._display
        display.granted(_xcb().xcb_ungrab_key_checked(display.connection, ANY_KEY, display.root, ANY_MODIFIER))

    def _read(self) -> None:
        xcb, was_pressed = _xcb(), False
        while event := xcb.xcb_poll_for_event(self._display.connection):
            kind = event[0]
            xcb.free(event)
            was_pressed |= kind == KEY_PRESS
            if kind == MAPPING_NOTIFY and (codes := self._display.keycodes(self._symbol)) != self._codes:
                self._ungrab()  # another layout has the letter on another key
                self._codes = codes
                self._grab()
        if xcb.xcb_connection_has_error(self._display.connection):
            self._notifier.setEnabled(False)
        if was_pressed:
            self._pressed()


def activate(window: int) -> None:
    """Qt never saw the key, so a window manager would take its own request for a program stealing the keyboard."""
    xcb, display, name = _xcb(), Display(), b"_NET_ACTIVE_WINDOW"
    connection = display.connection
    if reply := xcb.xcb_intern_atom_reply(connection, xcb.xcb_intern_atom(connection, 0, len(name), name), None):
        event = struct.pack("=BBxxIII16x", CLIENT_MESSAGE, 32, window, reply[2], BY_THE_USER)
        xcb.free(reply)
        display.granted(xcb.xcb_send_event_checked(connection, 0, display.root, TO_WINDOW_MANAGER, event))
    display.close()
