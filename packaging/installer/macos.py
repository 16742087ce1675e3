"""Packs Deskmate.app in a disk image. This has never been run."""

from __future__ import annotations

import platform
import shutil
from pathlib import Path

import shell

from installer.release import NOTICES, Release, output, scratch


def dmg(folder: Path, release: Release) -> Path:
    disk = scratch("dmg")
    shell.must("ditto", folder.with_name("Deskmate.app"), disk / "Deskmate.app")  # keeps links and signatures
    (disk / "Applications").symlink_to("/Applications")
    for name in "LICENSE", NOTICES:
        shutil.copy(folder / name, disk)
    path = output(f"deskmate-{release.version}-macos-{platform.machine()}.dmg")
    shell.must("hdiutil", "create", "-volname", "Deskmate", "-srcfolder", disk, "-format", "ULFO", "-ov", path)
    return path
