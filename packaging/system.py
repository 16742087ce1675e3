"""What pip cannot install: Qt's libraries, a Chinese font, a compiler and the venv module."""

from __future__ import annotations

import ctypes
import importlib.util
import os
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

import shell
from shell import SetupError


class Package(NamedTuple):
    """One thing, under the name that each package manager gives it."""

    apt: str
    dnf: str
    pacman: str


QT_LIBRARIES = {
    "libEGL.so.1": Package("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": Package("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11-xcb.so.1": Package("libx11-xcb1", "libX11-xcb", "libx11"),
    "libdbus-1.so.3": Package("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": Package("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": Package("libglib2.0-0", "glib2", "glib2"),
    "libwayland-client.so.0": Package("libwayland-client0", "libwayland-client", "wayland"),
    "libwayland-cursor.so.0": Package("libwayland-cursor0", "libwayland-cursor", "wayland"),
    "libxcb-cursor.so.0": Package("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": Package("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": Package("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": Package("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": Package("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": Package("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": Package("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": Package("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": Package("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": Package("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libzstd.so.1": Package("libzstd1", "libzstd", "zstd"),
}
FONTCONFIG = Package("fontconfig", "fontconfig", "fontconfig")
CJK_FONT = Package("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk")
COMPILER = Package("build-essential", "gcc-c++", "base-devel")
_PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
PYTHON_HEADERS = Package(f"{_PYTHON}-dev", f"{_PYTHON}-devel", "python")
PYTHON_VENV = Package(f"{_PYTHON}-venv", _PYTHON, "python")


def provide_qt() -> None:
    if sys.platform == "linux":
        provide(list(missing_qt_libraries().values()), "The window needs system libraries that are missing.")


def missing_qt_libraries() -> dict[str, Package]:
    return {library: package for library, package in QT_LIBRARIES.items() if not _loads(library)}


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
    if packages and not (shutil.which("apt-get") and _apt_install(sorted({each.apt for each in packages}))):
        raise SetupError(f"{reason} {how_to_install(packages)}")


def how_to_install(packages: list[Package]) -> str:
    apt, dnf, pacman = (" ".join(sorted(set(names))) for names in zip(*packages, strict=True))
    if shutil.which("apt-get"):
        line = f"sudo apt-get update && sudo apt-get install -y {apt}"
    elif shutil.which("dnf"):
        line = f"sudo dnf install -y {dnf}"
    elif shutil.which("pacman"):
        line = f"sudo pacman -S --needed {pacman}"
    else:
        return f"Install your system's equivalent of these Debian packages:\n  {apt}"
    return f"Run:\n  {line.replace('sudo ', '') if _is_root() else line}"


def _apt_install(names: list[str]) -> bool:
    sudo = [] if _is_root() else ["sudo", "-n"]
    if sudo and shell.output(*sudo, "true") is None:
        return False
    shell.say(f"Installing system packages: {' '.join(names)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    shell.run(*apt, "update")  # One dead source fails this, though the packages may still install.
    return shell.run(*apt, "install", "-y", "--no-install-recommends", *names)


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
