"""What goes into the frozen folder. This runs inside the build's environment.

Packages go in whole, as the files that pip installed, less what contents.toml names. PyInstaller's search for imports
would take many minutes on torch and transformers, and still miss each module that is named by a string.
"""

from __future__ import annotations

import fnmatch
import importlib.util
import pkgutil
import py_compile
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import lock

RULES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
Entry = tuple[str, str, str]  # as PyInstaller lists a file: its name in the folder, its source and its kind


def _matcher(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


_LEFT_OUT, _KEPT = _matcher(RULES["files"]["leave_out"]), _matcher(RULES["files"]["but_keep"])
_LIBRARY = _matcher(["*.so", "*.so.*", "*.dylib", "*.dll", "*.pyd"])


def packages() -> list[metadata.Distribution]:
    """Deskmate and all that it needs, directly or not."""
    names = lock.installed_versions(["deskmate"]).keys() - RULES["packages"]["leave_out"]
    return [metadata.distribution(name) for name in sorted(names)]


def wanted(name: str) -> bool:
    return not _LEFT_OUT.match(name) or bool(_KEPT.match(name))


def place_of(name: str) -> str:
    """Where a file of site-packages lies in the frozen folder."""
    return next((name.removeprefix(top) for top in RULES["files"]["move_to_top"] if name.startswith(top)), name)


def files(chosen: Iterable[metadata.Distribution], cache: Path) -> tuple[list[Entry], list[Entry]]:
    """The native libraries, whose links PyInstaller must follow, and all the other files."""
    libraries, others = [], []
    listed = (file for package in chosen for file in package.files or [] if wanted(file.as_posix()))
    sources = {place_of(file.as_posix()): str(file.locate()) for file in listed}
    for name, source in sources.items():
        if _LIBRARY.match(name):
            libraries.append((name, source, "BINARY"))
        else:
            others.append((name, source, "DATA"))
        if name.endswith(".py") and (compiled := _bytecode(name, Path(source), cache)):
            others.append(compiled)
    return libraries, others


def _bytecode(name: str, source: Path, cache: Path) -> Entry | None:
    """An installed program cannot save its own, and packing changes the times that the usual kind is checked by."""
    place = importlib.util.cache_from_source(name)
    target = cache / place
    if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        if not py_compile.compile(str(source), str(target), name, invalidation_mode=unchecked, quiet=2):
            return None  # written for another version of Python
    return place, str(target), "DATA"


def standard_library() -> list[str]:
    """Every module of it, since nobody reads the packages to see which they import."""
    names = [name for name in sys.stdlib_module_names if name not in RULES["standard_library"]["leave_out"]]
    found = []
    for name in sorted(names):
        if spec := importlib.util.find_spec(name):
            found += [name, *_submodules(name, spec.submodule_search_locations or [])]
    return found


def _submodules(package: str, folders: Iterable[str]) -> list[str]:
    found = []
    for folder in folders:
        for module in pkgutil.iter_modules([folder]):
            if module.name not in ("test", "__main__"):
                name = f"{package}.{module.name}"
                found += [name, *_submodules(name, [str(Path(folder, module.name))] if module.ispkg else [])]
    return found


def not_analysed() -> list[str]:
    installed = pkgutil.iter_modules([sysconfig.get_path("purelib")])
    return [*(module.name for module in installed), *RULES["standard_library"]["leave_out"]]
