"""Where the project's files are, and what they ask for."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path
from typing import Any

from shell import ROOT, SetupError

PYPROJECT = ROOT / "pyproject.toml"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
VENV = ROOT / ".venv"


def program(name: str, venv: Path | None = None) -> Path:
    """A program inside a virtual environment, by default the checkout's."""
    venv = venv or VENV
    return venv / "Scripts" / f"{name}.exe" if sys.platform == "win32" else venv / "bin" / name


def cache_folder() -> Path:
    """The folder that platformdirs would pick, which is not installed yet."""
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "deskmate" / "Cache"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "deskmate"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "deskmate"


def metadata() -> dict[str, Any]:
    """The `project` table of pyproject.toml."""
    import tomllib  # Not at the top: an old Python must reach the version check.

    try:
        return dict(tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"])
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"Cannot read {PYPROJECT}: {error}") from error


def requirements(*, dev: bool) -> list[str]:
    table = metadata()
    return [*table["dependencies"], *(table["optional-dependencies"]["dev"] if dev else [])]


def name_of(requirement: str) -> str:
    """The normalized package name at the start of a requirement."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def pins() -> dict[str, str]:
    """The lock, as package name to `name==version`."""
    lines = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
    return {name_of(line): line for line in lines if line and not line.startswith("#")}
