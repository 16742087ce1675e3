"""The command by which the desktop starts this very Deskmate, at login or for a key."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

PROGRAM = "deskmate-desktop"
FOLDERS = {"home": "DESKMATE_HOME", "models": "DESKMATE_MODELS", "backups": "DESKMATE_BACKUPS"}  # by option


def command(option: str) -> list[str]:
    """The desktop has neither this process's path nor its variables, so both are spelt out."""
    own = shutil.which(PROGRAM, path=Path(sys.executable).parent)
    words = [own, option] if own else [sys.executable, "-m", "deskmate_desktop", option]
    for name, variable in FOLDERS.items():
        if folder := os.environ.get(variable):
            words += [f"--{name}", str(Path(folder).expanduser().absolute())]
    return words


def command_line(option: str, system: str = sys.platform) -> str:
    return (subprocess.list2cmdline if system == "win32" else shlex.join)(command(option))
