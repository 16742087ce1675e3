"""Lets this process use paths of more than 259 characters on Windows.

Windows grants that by a flag of the process, which it sets only after an administrator has changed a setting. Setting
it ourselves, as Go's runtime does, serves every library too, and no path needs a prefix. The flag is not documented.

packaging/deep_folders.py copies this file into virtual environments, so it imports nothing of ours.
"""

import sys

_FIRST_BUILD = 15063  # Windows 10, version 1703
_FLAGS_AT, _LONG_PATHS = 3, 0x80  # in the process environment block


def allow() -> None:
    if sys.platform == "win32" and sys.getwindowsversion().build >= _FIRST_BUILD:
        import ctypes

        block = ctypes.WinDLL("ntdll").RtlGetCurrentPeb
        block.restype = ctypes.POINTER(ctypes.c_ubyte)
        block()[_FLAGS_AT] |= _LONG_PATHS
