"""The libraries that Qt expects of a Linux system, and how to get them. Without one, Qt aborts and blames another.

The set-up scripts read this with a bare Python, so it imports only the standard library.
"""

from __future__ import annotations

import ctypes
import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Package(NamedTuple):
    """One thing, under the name that each package manager gives it."""

    apt: str
    dnf: str
    pacman: str


ALWAYS = {
    "libEGL.so.1": Package("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": Package("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11.so.6": Package("libx11-6", "libX11", "libx11"),  # Qt links it even where it draws without X11
    "libbrotlicommon.so.1": Package("libbrotli1", "libbrotli", "brotli"),
    "libbrotlidec.so.1": Package("libbrotli1", "libbrotli", "brotli"),
    "libdbus-1.so.3": Package("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": Package("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype.so.6": Package("libfreetype6", "freetype", "freetype2"),
    "libglib-2.0.so.0": Package("libglib2.0-0", "glib2", "glib2"),
    "libgssapi_krb5.so.2": Package("libgssapi-krb5-2", "krb5-libs", "krb5"),
    "libgthread-2.0.so.0": Package("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": Package("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libzstd.so.1": Package("libzstd1", "libzstd", "zstd"),
}
BY_PLATFORM = {
    "wayland": {
        "libwayland-client.so.0": Package("libwayland-client0", "libwayland-client", "wayland"),
        "libwayland-cursor.so.0": Package("libwayland-cursor0", "libwayland-cursor", "wayland"),
    },
    "xcb": {
        "libX11-xcb.so.1": Package("libx11-xcb1", "libX11-xcb", "libx11"),
        "libxcb.so.1": Package("libxcb1", "libxcb", "libxcb"),
        "libxcb-cursor.so.0": Package("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
        "libxcb-icccm.so.4": Package("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
        "libxcb-image.so.0": Package("libxcb-image0", "xcb-util-image", "xcb-util-image"),
        "libxcb-keysyms.so.1": Package("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
        "libxcb-randr.so.0": Package("libxcb-randr0", "libxcb", "libxcb"),
        "libxcb-render.so.0": Package("libxcb-render0", "libxcb", "libxcb"),
        "libxcb-render-util.so.0": Package("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
        "libxcb-shape.so.0": Package("libxcb-shape0", "libxcb", "libxcb"),
        "libxcb-shm.so.0": Package("libxcb-shm0", "libxcb", "libxcb"),
        "libxcb-sync.so.1": Package("libxcb-sync1", "libxcb", "libxcb"),
        "libxcb-util.so.1": Package("libxcb-util1", "xcb-util", "xcb-util"),
        "libxcb-xfixes.so.0": Package("libxcb-xfixes0", "libxcb", "libxcb"),
        "libxcb-xkb.so.1": Package("libxcb-xkb1", "libxcb", "libxcb"),
        "libxkbcommon-x11.so.0": Package("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    },
}


def missing(platforms: Iterable[str]) -> dict[str, Package]:
    """What it takes to run on all of these platforms of Qt's."""
    if sys.platform != "linux":
        return {}
    needed = ALWAYS | {name: package for each in platforms for name, package in BY_PLATFORM.get(each, {}).items()}
    found = {}
    for library, package in needed.items():
        try:
            ctypes.CDLL(library)
        except OSError as error:
            lost = named_in(error) or library  # one that is there fails too, for want of another
            found[lost] = needed.get(lost, package)
    return found


def missing_here(arguments: Sequence[str] = ()) -> dict[str, Package]:
    """What this start lacks. Qt takes the first platform that loads, so one is enough."""
    first, *others = _platforms(arguments) or [""]
    lacking = missing([first])
    return lacking if lacking and all(missing([other]) for other in others) else {}


def _platforms(arguments: Sequence[str]) -> list[str]:
    """Those that Qt will try, in its order."""
    given = [value for before, value in enumerate(arguments[1:]) if arguments[before] in ("-platform", "--platform")]
    if chosen := given[-1] if given else os.environ.get("QT_QPA_PLATFORM"):
        return [re.split("[:-]", name)[0] for name in chosen.lower().split(";") if name]
    wayland = "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return [name for name, offered in (("wayland", wayland), ("xcb", os.environ.get("DISPLAY"))) if offered]


def named_in(error: BaseException) -> str | None:
    """The library that the system's loader could not find."""
    found = re.search(r"([\w.+-]+): cannot open shared object file", str(error))
    return found[1] if found else None


def complaint(lacking: dict[str, Package]) -> str:
    names = ", ".join(lacking)
    return f"The window needs system libraries that are missing: {names}. {how_to_install(lacking.values())}"


def how_to_install(packages: Iterable[Package]) -> str:
    apt, dnf, pacman = (" ".join(sorted(set(names))) for names in zip(*packages, strict=True))
    if shutil.which("apt-get"):
        line = f"sudo apt-get update && sudo apt-get install -y {apt}"
    elif shutil.which("dnf"):
        line = f"sudo dnf install -y {dnf}"
    elif shutil.which("pacman"):
        line = f"sudo pacman -S --needed {pacman}"
    else:
        return f"Install your system's equivalent of these Debian packages:\n  {apt}"
    return f"Run:\n  {line.replace('sudo ', '') if is_root() else line}"


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0
