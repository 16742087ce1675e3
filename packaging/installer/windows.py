"""Packs the frozen folder in a set-up program."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

import shell
from shell import SetupError

from installer.release import HERE, Release, output

# NSIS stops at 259 characters. A user's folder is named by up to 20, and may have a domain of 15 after them.
ROOM = 259 - len(f"C:/Users/{'u' * 20}.{'d' * 15}/AppData/Local/Programs/Deskmate/")


def setup(folder: Path, release: Release) -> Path:
    longest = max((str(file.relative_to(folder)) for file in folder.rglob("*")), key=len)
    if len(longest) > ROOM:
        raise SetupError(f"Windows could not install {longest}: over {ROOM} characters. Leave it out in contents.toml.")
    path = output(f"deskmate-{release.version}-windows-setup.exe")
    # NSIS does not put itself on the path.
    compiler = shutil.which("makensis") or Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    values = {"FOLDER": folder, "OUTPUT": path, "VERSION": release.version}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    shell.must(compiler, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows.nsi")
    return path
