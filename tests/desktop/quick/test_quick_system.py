"""The shortcut and the start at login. Windows and macOS are stand-ins here."""

import ctypes
import plistlib
import shlex
import shutil
import subprocess
import sys
from ctypes import wintypes
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QKeySequence

from deskmate_desktop.quick import hotkey
from deskmate_desktop.quick.hotkey import Key
from deskmate_desktop.quick.macos import MacKey
from deskmate_desktop.quick.windows import WindowsKey
from deskmate_desktop.settings import SettingsPage
from deskmate_desktop.shell import login
from deskmate_desktop.shell.command import command
from tests.desktop.driving import click, words
from tests.desktop.x_screen import until


@pytest.fixture(autouse=True)
def account(tmp_path, monkeypatch):
    """No test touches the real account's entries."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr(login, "_run_key", lambda: QSettings(str(tmp_path / "run.ini"), QSettings.Format.IniFormat))


@pytest.fixture
def system(monkeypatch):
    monkeypatch.setattr(ctypes, "CDLL", lambda name: library)
    library = MagicMock()
    return library


@pytest.fixture
def section(qtbot, space, desk):
    page = SettingsPage(space, desk)
    qtbot.addWidget(page)
    page.show_section("quick")
    page.show()
    qtbot.waitUntil(lambda: bool(page.sections["quick"].added))
    return page.sections["quick"]


@pytest.mark.parametrize("keys", ["", "A", "Shift+A", "Space", "Esc", "Ctrl+Tab", "Ctrl+A, Ctrl+B", "F13"])
def test_keys_that_cannot_serve(keys):
    assert Key.parse(keys) is None


@pytest.mark.parametrize(("keys", "mask", "code"), [("Ctrl+Alt+Space", 3, 32), ("Meta+F", 8, 70), ("F12", 0, 0x7B)])
def test_windows_is_asked_for_one_key(qapp, system, keys, mask, code):
    presses = []
    key = WindowsKey(Key.parse(keys), lambda: presses.append(1))
    assert system.RegisterHotKey.call_args.args[2:] == (mask | 0x4000, code)
    for number in 0x0100, 0x0312:
        message = wintypes.MSG(message=number)
        key.nativeEvent(b"windows_generic_MSG", ctypes.addressof(message))
    key.release()
    assert (presses, system.UnregisterHotKey.call_count) == ([1], 1)


@pytest.mark.parametrize(("keys", "code", "mask"), [("Meta+Shift+Space", 49, 0x1200), ("Ctrl+K", 40, 0x100)])
def test_macos_is_asked_for_one_key(system, keys, code, mask):
    presses = []
    system.GetApplicationEventTarget.return_value, system.RegisterEventHotKey.return_value = 1, 0
    key = MacKey(Key.parse(keys), lambda: presses.append(1))
    assert key.held and system.RegisterEventHotKey.call_args.args[:2] == (code, mask)
    system.InstallEventHandler.call_args.args[1](None, None, None)
    key.release()
    assert (presses, system.UnregisterEventHotKey.call_count) == ([1], 1)


def test_without_a_shortcut_the_settings_give_the_command(desk, section, home):
    desk.hotkey.follow(desk.preferences)
    assert "lets no program" in words(section.shortcut) and "--quick --home" in words(section.shortcut)
    assert str(home) in words(section.shortcut)


def test_the_keys_can_be_changed_and_given_up(monkeypatch, desk, section):
    held = set()

    def register(key, pressed):
        held.add(key.name)
        return MagicMock(held=key.name != "T", release=lambda: held.remove(key.name))

    def choose(keys):
        section.keys.setKeySequence(QKeySequence(keys))
        section.keys.editingFinished.emit()
        return words(section.shortcut)

    monkeypatch.setattr(hotkey, "registrar", lambda: register)
    desk.hotkey.follow(desk.preferences)
    assert held == {"Space"}
    assert "Another program" in choose("Ctrl+Alt+T") and held == set()
    assert "works in any program" in choose("Ctrl+Alt+K") and held == {"K"}
    assert "Use Ctrl or Alt" in choose("Esc") and held == {"K"}
    click(section.enabled)
    assert held == set()


def test_the_switches_keep_their_choices(qtbot, desk, section):
    for name in "translator", "agent", "editor", "agent":
        click(section.added[name])
    assert desk.preferences.names("quick_assistants") == ["translator", "editor"]
    click(section.login)
    qtbot.waitUntil(login.starts_at_login)


@pytest.mark.parametrize("name", ["linux", "darwin", "win32"])
def test_the_start_at_login_is_set_and_taken_back(name):
    seen = [login.starts_at_login(name)]
    for wanted in True, True, False, False:
        login.start_at_login(wanted, name)
        seen.append(login.starts_at_login(name))
    assert seen == [False, True, True, False, False]


def test_the_entries_name_this_deskmates_folders(tmp_path, home):
    login.start_at_login(True, "darwin")
    agent = plistlib.loads((tmp_path / "Library/LaunchAgents/app.deskmate.login.plist").read_bytes())
    assert agent["RunAtLoad"] and agent["ProgramArguments"] == command("--background")
    assert {"--home", str(home), "--backups", str(tmp_path / "backups")} < set(agent["ProgramArguments"])
    login.start_at_login(True, "win32")
    assert login._run_key().value("Deskmate") == subprocess.list2cmdline(command("--background"))


def test_an_entry_that_the_desktop_switched_off_counts_as_off(tmp_path):
    login.start_at_login(True, "linux")
    with (tmp_path / "config/autostart/deskmate.desktop").open("a") as entry:
        entry.write("Hidden=true\n")
    assert not login.starts_at_login("linux")


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gio"), reason="needs GLib's launcher")
def test_a_desktop_passes_on_an_odd_folder_unchanged(tmp_path, monkeypatch):
    folder, heard = str(tmp_path / "my \"100%u\" $HOME `x` \\ '数据'"), tmp_path / "heard"
    (program := tmp_path / "deskmate-desktop").write_text(f'#!/bin/sh\nprintf %s "$3" > {shlex.quote(str(heard))}\n')
    program.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setenv("DESKMATE_HOME", folder)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    login.start_at_login(True, "linux")
    subprocess.run(["gio", "launch", tmp_path / "config/autostart/deskmate.desktop"], check=True)
    assert until(lambda: heard.exists() and heard.read_text(encoding="utf-8"), "the program") == folder
