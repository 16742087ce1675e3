"""Keeps Windows's limit of 259 characters for a path from stopping the set-up. Elsewhere this does nothing.

llama.cpp's source package has a path of 190, before which pip puts 70 and the temporary folder. torch has one of 167.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shell import ROOT

SOURCE = ROOT / "models" / "deskmate_models" / "long_paths.py"
MODULE = "_deskmate_long_paths"


def allow_in(venv: Path) -> None:
    """Lift the limit for every Python that runs in the environment, and so for pip and the builds that it starts."""
    if sys.platform == "win32":
        packages = venv / "Lib" / "site-packages"
        shutil.copyfile(SOURCE, packages / f"{MODULE}.py")
        (packages / f"{MODULE}.pth").write_text(f"import {MODULE}; {MODULE}.allow()\n", encoding="utf-8")


@contextmanager
def short_build() -> Iterator[dict[str, str]]:
    """Variables that have CMake work in a short folder. MSBuild keeps the limit, and goes about 205 deep for Vulkan."""
    if sys.platform == "win32":
        with tempfile.TemporaryDirectory(prefix="", ignore_cleanup_errors=True) as folder:
            yield {"SKBUILD_BUILD_DIR": folder}
    else:
        yield {}
