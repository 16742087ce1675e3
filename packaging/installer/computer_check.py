"""Whether this computer can run the frozen programs. Native code would only crash, without saying why."""

from __future__ import annotations

import ctypes
import re
import sys
from pathlib import Path

from deskmate_desktop.shell import system_libraries

# By Linux's names. NumPy and Qt need x86-64-v2.
NEEDED = frozenset({"cx16", "popcnt", "sse4_1", "sse4_2", "ssse3"})
# Windows reports only some, under numbers. The processors that have this one have the others too.
_WINDOWS_SSE4_2 = 38
CPU_INFO = Path("/proc/cpuinfo")


def fault() -> str | None:
    if lacking := _lacking():
        return f"This computer's processor is too old for Deskmate: it lacks {lacking}."
    return None


def missing_library(error: BaseException) -> str | None:
    if library := system_libraries.named_in(error):
        return f"Deskmate needs the system library {library}, which is missing. Install the package that holds it."
    return None


def _lacking() -> str:
    if sys.platform == "win32":
        lacking = set() if ctypes.windll.kernel32.IsProcessorFeaturePresent(_WINDOWS_SSE4_2) else {"sse4_2"}
    else:
        # Only x86 has the line, and macOS has no such file: its build is for Apple silicon.
        line = re.search(r"(?m)^flags\s*:(.*)", CPU_INFO.read_text()) if CPU_INFO.exists() else None
        lacking = set(NEEDED).difference(line[1].split()) if line else set()
    return ", ".join(sorted(name.upper().replace("_", ".") for name in lacking))
