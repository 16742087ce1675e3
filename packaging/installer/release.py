"""What is being built, and where."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from pathlib import Path

import project
from shell import ROOT

HERE = Path(__file__).resolve().parent
DIST = ROOT / "dist"
# Small helpers of Qt's that many Linux desktops lack, and that nobody can fetch offline, with their Debian packages.
BUNDLED_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-util.so.1": "libxcb-util1",
}
PROGRAMS = ("deskmate", "deskmate-desktop")
NOTICES = "THIRD-PARTY-LICENSES.txt"


@dataclass(frozen=True)
class Release:
    version: str
    summary: str
    maintainer: str


def work_folder() -> Path:
    """Holds gigabytes that speed up the next build, so it lies outside the checkout."""
    return project.cache_folder() / "installer"


def scratch(name: str) -> Path:
    """An empty folder on the same drive as the frozen one."""
    folder = work_folder() / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def output(name: str) -> Path:
    DIST.mkdir(exist_ok=True)
    return DIST / name
