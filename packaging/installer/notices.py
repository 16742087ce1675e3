"""Gathers the licences of all that is shipped into one file. This runs inside the build's environment."""

from __future__ import annotations

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import project

from installer.release import BUNDLED_LIBRARIES, HERE

INTRODUCTION = """\
Deskmate is under the MIT licence, in the file LICENSE. It comes with the software below, unchanged but for files
that are left out. Each part keeps its own licence, and its makers publish its source for the version named.

Qt, PySide6 and the other libraries under the LGPL are separate files in the folder _internal, which you may replace."""
_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")
# Texts in licences/ that a package's own files lack.
ADDED = {
    "deskmate": ["llama.cpp"],  # for its converter
    "kernels": ["Apache-2.0"],
    "llama-cpp-python": ["llama.cpp"],
    "pyside6-addons": ["LGPL-3.0", "GPL-3.0"],
    "pyside6-essentials": ["LGPL-3.0", "GPL-3.0"],
    "sentencepiece": ["Apache-2.0"],
    "shiboken6": ["LGPL-3.0", "GPL-3.0"],
    "tokenizers": ["Apache-2.0"],
}


def write(packages: Iterable[metadata.Distribution], path: Path) -> None:
    python = [Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    parts = [INTRODUCTION, _part(f"Python {platform.python_version()}", [file for file in python if file.exists()])]
    # PyInstaller's loader is the start of both programs.
    parts += map(describe, [metadata.distribution("pyinstaller"), *packages])
    if sys.platform == "linux":
        parts += [_part(name, [Path("/usr/share/doc", name, "copyright")]) for name in BUNDLED_LIBRARIES.values()]
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def describe(package: metadata.Distribution) -> str:
    about = package.metadata
    kinds = [line.rpartition(" :: ")[2] for line in about.get_all("Classifier", []) if line.startswith("License")]
    stated = [*about.get_all("License-Expression", []), *kinds, *about.get_all("License", [])]
    heading = [
        f"{package.name} {package.version}",
        *(f"Licence: {kind.strip().splitlines()[0]}" for kind in stated[:1]),
        *(f"By: {author}" for author in about.get_all("Author") or about.get_all("Author-email", [])),
    ]
    own = [file for file in package.files or [] if _LICENCE_FILE.search(str(file)) and file.suffix[:3] != ".py"]
    added = [HERE / "licences" / f"{name}.txt" for name in ADDED.get(project.name_of(package.name), [])]
    return _part("\n".join(heading), [*(Path(file.locate()) for file in own), *added])


def _part(heading: str, files: list[Path]) -> str:
    texts = dict.fromkeys(file.read_text(encoding="utf-8", errors="replace").strip() for file in files)
    return f"{'=' * 79}\n{heading}\n{'=' * 79}\n\n" + f"\n\n{'-' * 79}\n\n".join(texts)
