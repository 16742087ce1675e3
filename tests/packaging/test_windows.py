"""What the Windows installer and set-up need. Most of it can be checked on any system."""

import ctypes
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import deep_folders
import pytest
from installer import contents, release, windows
from shell import SetupError

from deskmate.app import App
from deskmate_models import long_paths
from tests.core.library.helpers import add, best, write

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="asks Windows")
PRINT_FLAG = (
    "import ctypes; block = ctypes.windll.ntdll.RtlGetCurrentPeb; block.restype = ctypes.c_void_p; "
    "print(ctypes.string_at(block(), 4)[3] >> 7)"
)


def test_the_parts_of_pywin32_that_mcp_imports_lie_where_a_frozen_program_looks(tmp_path):
    native = ["win32/win32api.pyd", "win32/win32job.pyd", "pywin32_system32/pywintypes311.dll"]
    names = [*native, "win32/lib/pywintypes.py", "win32/lib/win32con.py", "pythonwin/win32ui.pyd"]
    record = {"pywin32-312.dist-info/RECORD": "".join(f"{name},,\n" for name in names)}
    site = write(tmp_path / "site", dict.fromkeys(names, "") | record)

    libraries, others = contents.files([metadata.Distribution.at(site / "pywin32-312.dist-info")], tmp_path / "cache")
    assert [name for name, _, _ in libraries] == native
    assert [name for name, _, _ in others if name.endswith(".py")] == ["pywintypes.py", "win32con.py"]
    assert {Path(name).parent.name for name, _, _ in others if name.endswith(".pyc")} == {"__pycache__"}


def test_a_file_too_deep_to_install_stops_the_build(tmp_path):
    write(tmp_path, {"deskmate.exe": "", f"_internal/{'a' * 90}/{'b' * 90}.py": ""})
    with pytest.raises(SetupError, match=r"could not install _internal.a+.b+\.py: over 181 characters"):
        windows.setup(tmp_path, release.Release("1.2", "An assistant.", "Someone"))


def test_documents_and_data_may_lie_past_260_characters_under_a_chinese_name(tmp_path, models):
    deep = tmp_path / "用户" / ("a" * 130) / ("b" * 130)
    folder = write(deep / "文档", {"水獭.txt": "Otters hold hands."})
    with App(deep / "data", models=models) as app:
        add(app.space(), folder)
    with App(deep / "data", models=models) as app:
        assert best(app.space(), "otters") == ("水獭.txt", "Otters hold hands.")


@pytest.mark.parametrize(("build", "flags"), [(19045, 0x84), (14393, 0x04)])
def test_the_flag_for_long_paths_is_set_alone_and_only_where_windows_knows_it(monkeypatch, build, flags):
    block = [1, 1, 1, 0x04, 1]
    system = SimpleNamespace(platform="win32", getwindowsversion=lambda: SimpleNamespace(build=build))
    monkeypatch.setattr(long_paths, "sys", system)
    monkeypatch.setattr(ctypes, "WinDLL", lambda _: SimpleNamespace(RtlGetCurrentPeb=lambda: block), raising=False)
    long_paths.allow()
    assert block == [1, 1, 1, flags, 1]


@on_windows
def test_importing_any_part_of_deskmate_allows_long_paths():
    assert int(subprocess.check_output([sys.executable, "-c", f"import deskmate_models; {PRINT_FLAG}"])) == 1


@on_windows
def test_every_python_of_a_prepared_environment_allows_long_paths(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    deep_folders.allow_in(tmp_path / "venv")
    assert int(subprocess.check_output([tmp_path / "venv/Scripts/python.exe", "-c", PRINT_FLAG])) == 1


def test_what_an_environment_is_given_runs_with_no_package_installed(tmp_path, monkeypatch):
    (packages := tmp_path / "Lib" / "site-packages").mkdir(parents=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        deep_folders.allow_in(tmp_path)
    code = f"import site, sys; site.addsitedir(sys.argv[1]); print({deep_folders.MODULE!r} in sys.modules)"
    result = subprocess.run([sys.executable, "-I", "-S", "-c", code, packages], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("True\n", "")
