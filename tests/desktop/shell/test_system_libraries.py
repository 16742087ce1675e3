"""A window that cannot start says why, and is never refused for what it does not need."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from deskmate_desktop.shell import refusal, system_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems need no packages for Qt")
SCREEN = "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"
ICCCM, CURSOR, EGL = "libxcb-icccm.so.4", "libwayland-cursor.so.0", "libEGL.so.1"
BOTH = {"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}


@pytest.fixture(autouse=True)
def no_screen(monkeypatch, tmp_path):
    for name in SCREEN:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")


def lose(monkeypatch, failures):
    """`failures` gives, for a library that does not load, the one that is not there."""

    def load(library):
        if library in failures:
            raise OSError(f"{failures[library]}: cannot open shared object file: No such file or directory")

    monkeypatch.setattr("ctypes.CDLL", load)


def dialogs(folder, **statuses):
    """Programs that note what they were to show."""
    for name, *_ in refusal.DIALOGS:
        (folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{folder}/shown"\nexit {statuses.get(name, 0)}\n')
        (folder / name).chmod(0o755)
    return folder / "shown"


@pytest.mark.parametrize(
    ("variables", "arguments", "lost", "named"),
    [
        ({"DISPLAY": ":0"}, [], [ICCCM, CURSOR], [ICCCM]),
        ({"WAYLAND_DISPLAY": "wayland-0"}, [], [ICCCM], []),
        ({"XDG_SESSION_TYPE": "wayland"}, [], [ICCCM, CURSOR], [CURSOR]),
        (BOTH, [], [ICCCM], []),
        (BOTH, [], [CURSOR], []),
        (BOTH, [], [ICCCM, CURSOR], [CURSOR]),
        (BOTH | {"QT_QPA_PLATFORM": "xcb:nograb"}, [], [ICCCM], [ICCCM]),
        ({"QT_QPA_PLATFORM": "wayland-egl"}, [], [CURSOR], [CURSOR]),
        ({"QT_QPA_PLATFORM": "xcb;wayland"}, [], [ICCCM], []),
        (BOTH | {"QT_QPA_PLATFORM": "offscreen"}, [], [ICCCM, CURSOR], []),
        ({"QT_QPA_PLATFORM": "xcb"}, ["--quick", "-platform", "offscreen"], [ICCCM, EGL], [EGL]),
        ({}, [], [ICCCM, CURSOR], []),
    ],
)
def test_only_the_platform_in_use_counts(monkeypatch, variables, arguments, lost, named):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    lose(monkeypatch, {name: name for name in lost})
    assert list(system_libraries.missing_here(arguments)) == named


def test_a_library_is_not_blamed_for_one_that_it_links(monkeypatch):
    lose(monkeypatch, dict.fromkeys(["libxcb-cursor.so.0", "libxcb-util.so.1"], "libxcb-util.so.1") | {EGL: EGL})
    monkeypatch.setattr("shutil.which", lambda name: name == "dnf")
    complaint = system_libraries.complaint(system_libraries.missing(["xcb"]))
    assert "missing: libEGL.so.1, libxcb-util.so.1. " in complaint
    assert complaint.endswith("dnf install -y libglvnd-egl xcb-util")


@pytest.mark.skipif(not shutil.which("objdump"), reason="needs objdump")
@pytest.mark.parametrize("platform", ["offscreen", *system_libraries.BY_PLATFORM])
def test_the_list_is_what_qt_links(platform):
    qt = Path(PySide6.__file__).parent / "Qt"
    files = [qt / f"plugins/platforms/libq{platform}.so"]
    files += [qt / f"lib/libQt6{name}.so.6" for name in ("Network", "Svg", "Widgets")]
    linked = set()
    for file in files:
        headers = subprocess.check_output(["objdump", "--private-headers", file], text=True)
        for name in re.findall(r"NEEDED\s+(\S+)", headers):
            if not (own := qt / "lib" / name).exists():
                linked.add(name)
            elif own not in files:
                files.append(own)
    on_every_system = r"ld-linux.*|lib(c|dl|gcc_s|m|pthread|resolv|rt|stdc\+\+|z)\.so.*"
    listed = system_libraries.ALWAYS | system_libraries.BY_PLATFORM.get(platform, {})
    assert {name for name in linked if not re.fullmatch(on_every_system, name)} == listed.keys()


def start(tmp_path, **variables):
    command = [sys.executable, "-m", "deskmate_desktop", "--home", tmp_path / "home"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.parametrize(("library", "platform"), [(EGL, "offscreen"), (ICCCM, "xcb"), (CURSOR, "wayland")])
def test_the_program_names_a_library_that_does_not_load_also_in_a_dialog(tmp_path, library, platform):
    shown = dialogs(tmp_path)
    (tmp_path / library).touch()
    result = start(tmp_path, LD_LIBRARY_PATH=str(tmp_path), QT_QPA_PLATFORM=platform)
    assert result.returncode == 1
    assert re.match(f"Error: The window needs system libraries that are missing: .*{library}", result.stderr)
    assert result.stderr.removeprefix("Error: ") in shown.read_text()


def test_without_a_screen_no_library_is_blamed(tmp_path):
    dialogs(tmp_path)
    result = start(tmp_path)
    assert result.returncode == 1
    assert "Error: The window cannot reach a screen." in result.stderr
    assert "cursor" not in result.stderr


def test_a_dialog_that_cannot_run_gives_way_to_the_next(tmp_path, capsys):
    shown = dialogs(tmp_path, zenity=127)
    refusal.tell("No.")
    assert [line.split()[0] for line in shown.read_text().splitlines()] == ["zenity", "kdialog"]
    assert capsys.readouterr().err == "Error: No.\n"
