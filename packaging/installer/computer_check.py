"""Whether this computer can run the frozen programs. Native code would only crash, without saying why."""

from __future__ import annotations

import ctypes
import importlib
import re
import sys
from pathlib import Path

import system

# By Linux's names. NumPy and Qt need x86-64-v2, and llama.cpp what wheels.py switches on.
FOR_ALL = frozenset({"cx16", "popcnt", "sse4_1", "sse4_2", "ssse3"})
FOR_LLAMA = frozenset({"avx", "avx2", "bmi2", "f16c", "fma"})
# Windows reports only some, under numbers. The processors that have these have the others too.
_WINDOWS_NUMBERS = {"sse4_2": 38, "avx2": 40}
CPU_INFO = Path("/proc/cpuinfo")


def fault(window: bool) -> str | None:
    if lacking := _lacking(FOR_ALL):
        return f"This computer's processor is too old for Deskmate: it lacks {lacking}."
    if window and sys.platform == "linux" and (missing := system.missing_qt_libraries()):
        advice = system.how_to_install(list(missing.values()))
        return f"The window needs system libraries that are missing: {', '.join(missing)}. {advice}"
    return None


def missing_library(error: BaseException) -> str | None:
    if found := re.search(r"([\w.+-]+): cannot open shared object file", str(error)):
        return f"Deskmate needs the system library {found[1]}, which is missing. Install the package that holds it."
    return None


def guard_llama() -> None:
    """A processor that is too old for llama.cpp can still search, and chat through a remote model."""
    sys.meta_path.insert(0, _LlamaGuard())


class _LlamaGuard:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "llama_cpp" and (lacking := _lacking(FOR_LLAMA)):
            raise importlib.import_module("deskmate_models").ModelError(
                f"This computer's processor is too old for a local chat model: it lacks {lacking}. "
                "Use a remote model, or install Deskmate from source, which compiles for this processor."
            )


def _lacking(needed: frozenset[str]) -> str:
    if sys.platform == "win32":
        has = ctypes.windll.kernel32.IsProcessorFeaturePresent
        lacking = {name for name, number in _WINDOWS_NUMBERS.items() if name in needed and not has(number)}
    else:
        # Only x86 has the line, and macOS has no such file: its build is for Apple silicon.
        line = re.search(r"(?m)^flags\s*:(.*)", CPU_INFO.read_text()) if CPU_INFO.exists() else None
        lacking = set(needed).difference(line[1].split()) if line else set()
    return ", ".join(sorted(name.upper().replace("_", ".") for name in lacking))
