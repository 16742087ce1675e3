"""Where both frozen programs begin. Nothing native is imported before the computer is known to run it."""

from __future__ import annotations

import ctypes
import multiprocessing
import os
import pkgutil
import sys
from pathlib import Path
from typing import NoReturn

from deskmate_desktop.shell import refusal
from installer import computer_check

WINDOW = "deskmate_desktop"
MODULES = {"deskmate": "deskmate.cli", "deskmate-desktop": WINDOW}
# Deskmate starts these with `sys.executable -m`, and here sys.executable is one of the two programs.
STARTED_BY_NAME = (WINDOW, "deskmate_models.process.host")


def main() -> None:
    multiprocessing.freeze_support()
    restore_environment()
    module, sys.argv[1:] = choose(Path(sys.executable).stem, sys.argv[1:])
    if fault := computer_check.fault():
        _refuse(fault, in_dialog=module == WINDOW)
    try:
        sys.exit(pkgutil.resolve_name(f"{module}:main")())
    except (ImportError, OSError) as error:
        if fault := computer_check.missing_library(error):
            _refuse(fault, in_dialog=module == WINDOW)
        raise


def choose(program: str, arguments: list[str]) -> tuple[str, list[str]]:
    """The module to run, and its arguments."""
    match arguments:
        case ["-m", module] | ["-P", "-m", module] if module in STARTED_BY_NAME:
            return module, []
    return MODULES.get(program.lower(), MODULES["deskmate"]), arguments


def restore_environment() -> None:
    """Undo the loader's work, so that a browser, a file manager or an MCP server does not load our libraries."""
    if sys.platform == "linux":
        # This process keeps its search path, which is read only once.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    elif sys.platform == "win32":
        os.add_dll_directory(sys.prefix)
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so our own children do the loader's work afresh
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # as in a program without a console on Windows
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def _refuse(message: str, in_dialog: bool) -> NoReturn:
    refusal.tell(message, in_dialog=in_dialog)
    sys.exit(1)


if __name__ == "__main__":
    main()
