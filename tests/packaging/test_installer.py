"""The parts of the installer that need no build. packaging/verify.py tries a real one."""

import importlib
import marshal
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from importlib import metadata

import pytest
from installer import computer_check, contents, linux, notices, release, start, windows
from shell import SetupError

from deskmate_models.process import Child, ChildError

RELEASE = release.Release("1.2", "An assistant.", "Someone <someone@example.invalid>")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and uses Debian's tools")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


@pytest.mark.parametrize(
    ("program", "arguments", "chosen"),
    [
        ("deskmate", ["chat", "-m"], ("deskmate.cli", ["chat", "-m"])),
        ("deskmate", ["-m", "http.server"], ("deskmate.cli", ["-m", "http.server"])),
        ("Deskmate-Desktop", [], ("deskmate_desktop", [])),
        ("deskmate-desktop", ["-m", "deskmate_desktop"], ("deskmate_desktop", [])),
    ],
)
def test_the_program_and_its_arguments_choose_what_runs(program, arguments, chosen):
    assert start.choose(program, arguments) == chosen


def test_a_frozen_program_understands_how_a_child_is_started(monkeypatch):
    commands = []

    def record(command, **_):
        commands.append(command)
        raise OSError("not today")

    monkeypatch.setattr(subprocess, "Popen", record)
    with closing(Child("the reader", "builtins:dict")) as child, pytest.raises(ChildError, match="not today"):
        child.call("keys")
    assert start.choose("deskmate-desktop", commands[0][1:]) == ("deskmate_models.process.host", [])


@on_linux
def test_a_child_that_meets_an_unknown_instruction_blames_the_processor():
    child = Child("the model", "importlib:import_module", "signal")
    with closing(child), pytest.raises(ChildError, match=r"The model needs instructions .* processor lacks"):
        child.call("raise_signal", 4)


@on_linux
@pytest.mark.parametrize("own", [None, "/mine"])
def test_other_programs_get_the_users_own_search_path(monkeypatch, own):
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/bundle"} | ({"LD_LIBRARY_PATH_ORIG": own} if own else {}))
    start.restore_environment()
    assert os.environ.get("LD_LIBRARY_PATH") == own


@pytest.fixture
def processor(tmp_path, monkeypatch):
    monkeypatch.setattr(computer_check, "CPU_INFO", tmp_path / "cpuinfo")
    return lambda flags: computer_check.CPU_INFO.write_text(f"processor\t: 0\nflags\t\t: {' '.join(flags)}\n")


@on_linux
def test_only_a_very_old_processor_is_refused(processor):
    processor(["sse2", "ssse3", "cx16", "sse4_1"])
    assert computer_check.fault().endswith("too old for Deskmate: it lacks POPCNT, SSE4.2.")

    processor(computer_check.NEEDED)
    assert computer_check.fault() is None


def test_a_library_that_fails_an_import_is_named():
    error = ImportError("libstdc++.so.6: cannot open shared object file: No such file or directory")
    assert "library libstdc++.so.6," in computer_check.missing_library(error)
    assert computer_check.missing_library(ImportError("No module named 'x'")) is None


def test_every_qt_module_that_the_window_imports_is_shipped():
    sources = "".join(file.read_text(encoding="utf-8") for file in (release.ROOT / "desktop").rglob("*.py"))
    modules = set(re.findall(r"PySide6\.(Qt\w+)", sources))
    assert modules
    for ending in ".abi3.so", ".pyd":
        assert [name for name in modules if not contents.wanted(f"PySide6/{name}{ending}")] == []
        assert not contents.wanted(f"PySide6/QtQml{ending}")


def test_what_decodes_and_hears_a_recording_goes_in():
    ffmpeg = {"avutil": 59, "swresample": 5, "avcodec": 61, "avformat": 61}
    names = [f"PySide6/{name}-{version}.dll" for name, version in ffmpeg.items()]
    names += [f"PySide6/Qt/lib/lib{name}.{version}.dylib" for name, version in ffmpeg.items()]
    names += [f"opencv_python_headless.libs/lib{name}-1a.so.{version}.1.102" for name, version in ffmpeg.items()]
    names += ["_miniaudio.abi3.so", "silero_vad/data/__init__.py", "silero_vad/data/silero_vad_16k_sequence.onnx"]
    assert [name for name in names if not contents.wanted(name)] == []
    assert not contents.wanted("silero_vad/data/silero_vad.jit")


def test_a_package_goes_in_with_its_data_and_with_bytecode_that_names_no_folder_of_ours(tmp_path):
    libraries, others = contents.files([metadata.distribution("markupsafe")], tmp_path)
    sources = {name: source for name, source, _ in others}
    assert [name.partition(".")[0] for name, _, _ in libraries] == ["markupsafe/_speedups"]
    assert {"markupsafe/__init__.py", "markupsafe/py.typed"} <= sources.keys()
    assert [name.rpartition("/")[2] for name in sources if "dist-info" in name] == ["METADATA", "top_level.txt"]
    compiled = tmp_path / importlib.util.cache_from_source("markupsafe/__init__.py")
    assert str(compiled) in sources.values()
    assert marshal.loads(compiled.read_bytes()[16:]).co_filename == "markupsafe/__init__.py"


@pytest.mark.parametrize(
    ("name", "words"),
    [("click", "Redistribution and use"), ("shiboken6", "GNU LESSER"), ("llama-cpp-python", "The ggml authors")],
)
def test_a_package_comes_with_the_text_of_its_licence(name, words):
    assert words in notices.describe(metadata.distribution(name))


@pytest.fixture
def frozen(tmp_path, monkeypatch):
    """A frozen folder whose programs are copies of `true`."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(release, "DIST", tmp_path / "dist")
    folder = tmp_path / "frozen"
    (folder / "_internal").mkdir(parents=True)
    for name in release.PROGRAMS:
        shutil.copy(shutil.which("true"), folder / name)
    for name in "LICENSE", release.NOTICES, "_internal/data":
        (folder / name).write_text("text")
    return folder


@needs("dpkg-deb")
def test_the_debian_package_declares_what_it_links_and_has_no_scripts(frozen, tmp_path):
    subprocess.run(["dpkg-deb", "--raw-extract", linux.deb(frozen, RELEASE), tmp_path / "root"], check=True)
    control = (tmp_path / "root/DEBIAN/control").read_text()
    assert re.search(r"(?m)^Depends: ca-certificates, libc6 \(>= [\d.]+\)$", control)
    assert "Package: deskmate\n" in control
    assert [file.name for file in (tmp_path / "root/DEBIAN").iterdir()] == ["control"]
    assert str((tmp_path / "root/usr/bin/deskmate-desktop").readlink()) == "/opt/deskmate/deskmate-desktop"


@on_linux
def test_the_archive_unpacks_to_one_folder_that_runs(frozen, tmp_path):
    subprocess.run(["tar", "-xf", linux.archive(frozen, RELEASE), "-C", tmp_path], check=True)
    assert subprocess.call([tmp_path / "deskmate-1.2" / "deskmate"]) == 0


@on_linux
@needs("makensis")
def test_the_windows_script_compiles_without_a_warning(frozen):
    assert windows.setup(frozen, RELEASE).read_bytes().startswith(b"MZ")


@needs("dpkg-deb")
def test_a_library_that_the_building_computer_lacks_stops_the_build(frozen):
    program = frozen / "deskmate"
    program.write_bytes(program.read_bytes().replace(b"libc.so.6", b"libq.so.6"))
    with pytest.raises(SetupError, match=r"deskmate links libq\.so\.6, which this computer lacks"):
        linux.deb(frozen, RELEASE)
