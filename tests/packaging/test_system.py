"""Missing system packages. Nothing is really installed."""

import sys

import pytest
import shell
import system
from shell import SetupError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems need no packages for Qt")


@pytest.fixture(autouse=True)
def commands(monkeypatch):
    """A Debian user who lacks one library, all fonts and passwordless sudo."""
    commands = []

    def load(library):
        if library == "libxcb-cursor.so.0":
            raise OSError(f"{library}: cannot open shared object file")

    monkeypatch.setattr("ctypes.CDLL", load)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")
    monkeypatch.setattr(shell, "output", lambda *command: None)
    monkeypatch.setattr(shell, "run", lambda *command: commands.append(command) or True)
    return commands


def test_without_rights_the_exact_line_is_given(commands):
    with pytest.raises(SetupError, match=r"(?s)missing: libxcb-cursor.so.0.*sudo apt-get install -y libxcb-cursor0$"):
        system.provide_qt()
    assert not commands


def test_passwordless_sudo_installs_only_what_is_missing(commands, monkeypatch):
    monkeypatch.setattr(shell, "output", lambda *command: "")
    system.provide_qt()
    assert commands[-1][:2] == ("sudo", "-n")
    assert commands[-1][-2:] == ("--no-install-recommends", "libxcb-cursor0")


@pytest.mark.parametrize(("platform", "installed"), [("xcb", ["libxcb-cursor0"]), ("wayland", [])])
def test_a_start_installs_only_what_its_screen_needs(commands, monkeypatch, platform, installed):
    monkeypatch.setattr(shell, "output", lambda *command: "")
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    system.offer_qt()
    assert [command[-1] for command in commands if "install" in command] == installed


def test_a_missing_font_only_warns(capsys):
    system.offer_font()
    assert "fonts-noto-cjk" in capsys.readouterr().err


def test_a_missing_venv_module_names_its_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SetupError, match=r"install -y python3\.\d+-venv$"):
        system.provide_venv()
