"""Starts Deskmate at login. The system's own entry is the only record of that choice."""

import os
import plistlib
import re
import sys
from pathlib import Path

from PySide6.QtCore import QSettings

from deskmate.files import replacing
from deskmate_desktop.shell.command import command, command_line

RUN_KEY = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run"
NAME, LABEL, OPTION = "Deskmate", "app.deskmate.login", "--background"
SWITCHED_OFF = re.compile(rb"(?m)^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)")


def starts_at_login(system: str = sys.platform) -> bool:
    if system == "win32":
        return _run_key().contains(NAME)
    return _file(system).is_file() and not SWITCHED_OFF.search(_file(system).read_bytes())


def start_at_login(wanted: bool, system: str = sys.platform) -> None:
    if system == "win32":
        key = _run_key()
        if wanted:
            key.setValue(NAME, command_line(OPTION, system))
        else:
            key.remove(NAME)
        key.sync()
    elif wanted:
        _file(system).parent.mkdir(parents=True, exist_ok=True)
        with replacing(_file(system)) as file:
            file.write(_launch_agent() if system == "darwin" else _desktop_entry())
    else:
        _file(system).unlink(missing_ok=True)


def _run_key() -> QSettings:
    return QSettings(RUN_KEY, QSettings.Format.NativeFormat)


def _file(system: str) -> Path:
    if system == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "autostart", "deskmate.desktop")


def _launch_agent() -> bytes:
    return plistlib.dumps({"Label": LABEL, "ProgramArguments": command(OPTION), "RunAtLoad": True})


def _desktop_entry() -> bytes:
    """A word is escaped twice: as an argument, and then as a value of the file."""
    words = " ".join('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", word)) for word in command(OPTION))
    line = words.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName={NAME}\nIcon=deskmate\nExec={line}\n")
