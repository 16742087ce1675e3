"""Installs the last commit in an environment of its own, and runs PyInstaller there."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

import deep_folders
import project
import shell
import system
import wheels
from shell import ROOT, SetupError

from installer.release import HERE, NOTICES, work_folder

PYINSTALLER = "pyinstaller==6.22.3"


def freeze() -> Path:
    """The folder that holds both programs. On macOS, Deskmate.app lies beside it."""
    work = work_folder()
    python = _environment(work / "venv")
    system.provide_qt()  # PyInstaller looks up every library that is linked.
    shell.say("Freezing.")
    places: list[str | Path] = ["--workpath", work / "pyinstaller", "--distpath", work / "frozen"]
    shell.must(python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, HERE / "deskmate.spec")
    folder = work / "frozen" / "deskmate"
    for file in ROOT / "LICENSE", work / NOTICES:
        shutil.copy(file, folder)
    shell.must(folder / "deskmate", "--version")
    return folder


def _environment(venv: Path) -> Path:
    python = project.program("python", venv)
    if not shell.output(python, "-m", "pip", "--version"):
        system.provide_venv()
        shell.must(sys.executable, "-m", "venv", "--clear", venv)
    deep_folders.allow_in(venv)
    if shell.output("git", "status", "--porcelain", "core", "models", "desktop", "pyproject.toml"):
        shell.say("Changes that are not committed stay out of this build.")
    shell.say(f"Installing Python packages in {venv}")
    install: list[str | Path] = [python, "-m", "pip", "install", "--quiet", "--no-compile"]
    prebuilt = [line for line in project.requirements(dev=False) if project.name_of(line) not in wheels.COMPILED]
    shell.must(*install, "--constraint", project.CONSTRAINTS, PYINSTALLER, *prebuilt)
    if shell.output(python, "-m", "pip", "show", "triton"):
        raise SetupError(
            "pip took a build of torch for CUDA, which is several gigabytes too large for an installer. "
            f"Delete {venv}, and offer pip a CPU build through PIP_EXTRA_INDEX_URL or PIP_FIND_LINKS."
        )
    compiled = wheels.portable(python)
    # Their versions stay the same when the recipe or the commit changes, so they are replaced every time.
    shell.must(*install, "--force-reinstall", "--no-deps", *compiled, f"git+{ROOT.as_uri()}")
    shell.must(*install, "--constraint", project.CONSTRAINTS, *compiled)  # what they need in turn
    return python
