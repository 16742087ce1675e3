"""A hot key on macOS, which needs no permission to watch the keyboard, and the pasteboard's mark for secrets."""

import ctypes
from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, c_bool, c_char_p, c_int32, c_uint32, c_ulong, c_void_p

from deskmate_desktop.quick.hotkey import Key

CARBON = "/System/Library/Frameworks/Carbon.framework/Carbon"
HOT_KEY_PRESSED, EXCLUSIVE = 5, 1
# A key's code is its place on an American keyboard.
PLACES = "ASDFHGZXCV_BQWERYT123465_97_80_OU_IP_LJ_K____NM__ "
FUNCTION_KEYS = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111)
Handler = CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)


class Pair(ctypes.Structure):
    """An EventTypeSpec, or an EventHotKeyID."""

    _fields_ = (("family", c_uint32), ("number", c_uint32))


class MacKey:
    def __init__(self, key: Key, pressed: Callable[[], None]) -> None:
        def handle(*_: object) -> int:
            pressed()
            return 0

        carbon = self._carbon = ctypes.CDLL(CARBON)
        carbon.GetApplicationEventTarget.restype = c_void_p
        target = c_void_p(carbon.GetApplicationEventTarget())
        self._callback, self._handler, self._key = Handler(handle), c_void_p(), c_void_p()
        kind, name = Pair(int.from_bytes(b"keyb"), HOT_KEY_PRESSED), Pair(int.from_bytes(b"Dskm"), 1)
        carbon.InstallEventHandler(target, self._callback, c_ulong(1), byref(kind), None, byref(self._handler))
        code = FUNCTION_KEYS[key.function - 1] if key.function else PLACES.index(key.name.replace("Space", " "))
        mask = key.mask(Ctrl=0x100, Shift=0x200, Alt=0x800, Meta=0x1000)  # Qt's Ctrl is the Command key
        self.held: bool = carbon.RegisterEventHotKey(code, mask, name, target, EXCLUSIVE, byref(self._key)) == 0

    def release(self) -> None:
        if self.held:
            self._carbon.UnregisterEventHotKey(self._key)
        self._carbon.RemoveEventHandler(self._handler)


def is_concealed() -> bool:
    """Qt lists only those of the pasteboard's types that it can convert."""
    objc = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
    objc.objc_getClass.restype = objc.sel_registerName.restype = c_void_p
    named, selector = objc.objc_getClass, objc.sel_registerName
    get = CFUNCTYPE(c_void_p, c_void_p, c_void_p)(("objc_msgSend", objc))
    make = CFUNCTYPE(c_void_p, c_void_p, c_void_p, c_char_p)(("objc_msgSend", objc))
    ask = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_void_p)(("objc_msgSend", objc))
    types = get(get(named(b"NSPasteboard"), selector(b"generalPasteboard")), selector(b"types"))
    mark = make(named(b"NSString"), selector(b"stringWithUTF8String:"), b"org.nspasteboard.ConcealedType")
    return bool(ask(types, selector(b"containsObject:"), mark))
