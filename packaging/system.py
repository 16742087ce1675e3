"""What pip cannot install: Qt's libraries, a Chinese font, a compiler and the venv module."""

from __future__ import annotations

import importlib.util
import os
import shutil
import sys
import sysconfig
from pathlib import Path

import shell
from shell import SetupError

sys.path.append(str(shell.ROOT / "desktop"))  # The window owns the list, and may not be installed yet.

from deskmate_desktop.shell import system_libraries
from deskmate_desktop.shell.system_libraries import Package, how_to_install, is_root

FONTCONFIG = Package("fontconfig", "fontconfig", "fontconfig")
CJK_FONT = Package("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk")
COMPILER = Package("build-essential", "gcc-c++", "base-devel")
_PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
PYTHON_HEADERS = Package(f"{_PYTHON}-dev", f"{_PYTHON}-devel", "python")
PYTHON_VENV = Package(f"{_PYTHON}-venv", _PYTHON, "python")


def provide_qt() -> None:
    """For every platform, as the tests and a build need it."""
    lacking = system_libraries.missing(system_libraries.BY_PLATFORM)
    if not _install(list(lacking.values())):
        raise SetupError(system_libraries.complaint(lacking))


def offer_qt() -> None:
    """For the screen at hand. The window itself names what is still missing."""
    _install(list(system_libraries.missing_here().values()))


def offer_font() -> None:
    """Only Chinese text suffers without the font, so its absence stops nothing."""
    if sys.platform == "linux" and not shell.output("fc-list", ":lang=zh-cn", "family"):
        try:
            provide([FONTCONFIG, CJK_FONT], "Chinese text needs a font that is missing.")
        except SetupError as error:
            shell.say(str(error))


def provide_venv() -> None:
    # Debian splits ensurepip off, and `python -m venv` then fails half-way.
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        provide([PYTHON_VENV], "This Python lacks its venv module.")


def provide_compiler() -> None:
    reason = "Some packages must be compiled, which needs a C++ compiler and Python's headers."
    if sys.platform == "win32":
        installer = Path(os.environ.get("PROGRAMFILES(X86)", "")) / "Microsoft Visual Studio" / "Installer"
        if not (installer / "vswhere.exe").exists():
            raise SetupError(
                f"{reason} Run:\n  winget install Microsoft.VisualStudio.2022.BuildTools --override "
                '"--passive --wait --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"'
            )
    elif sys.platform == "darwin":
        if not shell.output("xcode-select", "--print-path"):
            raise SetupError(f"{reason} Run:\n  xcode-select --install")
    else:
        missing = [] if os.environ.get("CXX") or shutil.which("c++") else [COMPILER]
        if not (Path(sysconfig.get_path("include")) / "Python.h").exists():
            missing.append(PYTHON_HEADERS)
        provide(missing, reason)


def provide(packages: list[Package], reason: str) -> None:
    """Install the packages if that takes no password. Otherwise fail with the line to run."""
    if not _install(packages):
        raise SetupError(f"{reason} {how_to_install(packages)}")


def _install(packages: list[Package]) -> bool:
    return not packages or (bool(shutil.which("apt-get")) and _apt_install(sorted({each.apt for each in packages})))


def _apt_install(names: list[str]) -> bool:
    sudo = [] if is_root() else ["sudo", "-n"]
    if sudo and shell.output(*sudo, "true") is None:
        return False
    shell.say(f"Installing system packages: {' '.join(names)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    shell.run(*apt, "update")  # One dead source fails this, though the packages may still install.
    return shell.run(*apt, "install", "-y", "--no-install-recommends", *names)
