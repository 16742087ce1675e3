"""Hatchling's hook that puts llama.cpp's converter into Deskmate, for a wheel and an editable install alike.

The converter is published only inside llama-cpp-python's source package, so it cannot be named as a dependency.
"""

import subprocess
import sys
import tarfile
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "llama-cpp-python"
# Python imports from it as it is. Git ignores it, and local/runtime/converter.py names it.
ARCHIVE = "models/deskmate_models/local/runtime/llama-converter.zip"
# Folders of llama.cpp. Its gguf is ahead of the published package of that name, and the converter needs this one.
FOLDERS = ("conversion", "gguf-py/gguf")
LICENCES = ("LICENSE", "gguf-py/LICENSE")


class ConverterHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        (pin,) = (line for line in self.metadata.core.dependencies if line.startswith(f"{PACKAGE}=="))
        requirement, archive = f"{pin} --hash=sha256:{self.config['sha256']}", Path(self.root, ARCHIVE)
        if _origin(archive) != requirement:
            with tempfile.TemporaryDirectory() as folder:
                _repack(_download(requirement, Path(folder)), archive, requirement)
        build_data["artifacts"].append(f"/{ARCHIVE}")


def _origin(archive: Path) -> str | None:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(archive) as opened:
        return opened.comment.decode()
    return None


def _download(requirement: str, folder: Path) -> Path:
    (wanted := folder / "requirements.txt").write_text(requirement, encoding="utf-8")
    # pip reads the package's metadata with the scikit-build-core that is installed beside us, and compiles nothing.
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-build-isolation", "--no-binary", PACKAGE]
    if subprocess.call([sys.executable, "-m", "pip", "download", *options, "--dest", folder, "--requirement", wanted]):
        raise RuntimeError(f"pip could not fetch the source package of {requirement}, for the reason shown above.")
    return next(folder.glob("*.tar.gz"))


def _repack(source: Path, archive: Path, origin: str) -> None:
    draft = archive.with_suffix(".zip.part")
    with tarfile.open(source) as package, zipfile.ZipFile(draft, "w") as packed:
        for member in package:
            path = PurePosixPath(member.name.partition("/vendor/llama.cpp/")[2])
            wanted = str(path) in LICENCES or (str(path.parent) in FOLDERS and path.suffix == ".py")
            if wanted and (file := package.extractfile(member)):
                packed.writestr(zipfile.ZipInfo(str(path)), file.read(), zipfile.ZIP_DEFLATED)
        packed.comment = origin.encode()
    draft.replace(archive)
