"""Which build of llama.cpp is installed. The drivers, the compiler and pip are stand-ins."""

import sys

import backends
import project
import pytest
import wheels
from shell import SetupError

NVIDIA = {"nvidia-smi": "GPU 0: NVIDIA RTX 4060"}
RADEON = {"vulkaninfo": "deviceType = PHYSICAL_DEVICE_TYPE_DISCRETE_GPU"}


@pytest.mark.parametrize(
    ("system", "drivers", "tools", "backend"),
    [
        ("linux x86_64", {}, ["nvcc", "glslc"], "cpu"),
        ("linux x86_64", NVIDIA, ["nvcc"], "cuda"),
        ("linux x86_64", NVIDIA, [], "cpu"),
        ("win32 AMD64", NVIDIA | RADEON, ["glslc"], "vulkan"),
        ("linux x86_64", {"vulkaninfo": "deviceType = PHYSICAL_DEVICE_TYPE_CPU"}, ["glslc"], "cpu"),
        ("darwin arm64", {}, [], "metal"),
        ("darwin x86_64", {}, [], "cpu"),
    ],
)
def test_a_gpu_build_needs_a_gpu_and_its_toolkit(monkeypatch, system, drivers, tools, backend):
    monkeypatch.delenv(backends.VARIABLE, raising=False)
    monkeypatch.setattr(sys, "platform", system.split()[0])
    monkeypatch.setattr("platform.machine", lambda: system.split()[1])
    monkeypatch.setattr("shell.output", lambda program, *_: drivers.get(program))
    monkeypatch.setattr("shutil.which", lambda program: program in tools)
    assert backends.choose() == backend


def test_the_variable_decides(monkeypatch):
    monkeypatch.setenv(backends.VARIABLE, "Vulkan ")
    assert backends.choose() == "vulkan"
    monkeypatch.setenv(backends.VARIABLE, "rocm")
    with pytest.raises(SetupError, match="one of auto, cpu, cuda"):
        backends.choose()


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    monkeypatch.setattr(project, "VENV", tmp_path)
    monkeypatch.setattr(project, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr("system.provide_compiler", lambda: None)
    monkeypatch.setattr(wheels, "_available", lambda pin, backend: any(wheels.folder(backend).glob("*.whl")))

    def run(backend, compiles=True, loads=True):
        steps = []

        def compiler(command, env, **_):
            steps.append(env["CMAKE_ARGS"].split()[1])
            (command[command.index("--wheel-dir") + 1] / "llama.whl").touch()
            return 0 if compiles else 1

        monkeypatch.setenv(backends.VARIABLE, backend)
        monkeypatch.setattr("subprocess.call", compiler)
        monkeypatch.setattr("shell.run", lambda *_: loads)
        monkeypatch.setattr("shell.output", lambda *command: steps.append(command[3]) or "")
        wheels.install_gpu_build(lambda *options: steps.append(f"install from {options[1].rpartition('/')[2]}"))
        return steps

    return run


def test_each_backend_is_compiled_once_and_replaces_the_other(set_up):
    assert set_up("cpu") == []
    assert set_up("cuda") == ["uninstall", "-DGGML_CUDA=ON", "install from cuda"]
    assert set_up("cpu") == ["uninstall"]
    assert set_up("cuda") == ["uninstall", "install from cuda"]
    assert not list(wheels.folder().glob("*.whl"))


@pytest.mark.parametrize("fault", ["compiles", "loads"])
def test_a_failed_gpu_build_makes_way_for_the_cpu_build(set_up, capsys, fault):
    assert set_up("vulkan", **{fault: False})[-1] == "uninstall"
    assert "the CPU build is used instead" in capsys.readouterr().err
    assert set_up("cpu") == []
