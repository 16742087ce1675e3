"""Packs the frozen folder in a set-up program. The script compiles, but has never been run on Windows."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

import shell

from installer.release import HERE, Release, output


def setup(folder: Path, release: Release) -> Path:
    path = output(f"deskmate-{release.version}-windows-setup.exe")
    # NSIS does not put itself on the path.
    compiler = shutil.which("makensis") or Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    values = {"FOLDER": folder, "OUTPUT": path, "VERSION": release.version}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    shell.must(compiler, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows.nsi")
    return path
