"""Packages that ship as source only: compiled once, and kept outside the checkout."""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import backends
import project
import shell
import system
from shell import SetupError

LLAMA = "llama-cpp-python"
COMPILED = (LLAMA, "hnswlib")  # Slowest first.
CMAKE_ARGS = "-DLLAVA_BUILD=OFF"
# Each by name: with SOURCE_DATE_EPOCH set, they default to off. installer/computer_check.py asks for the same.
X86_EXTENSIONS = ("SSE42", "AVX", "AVX2", "BMI2", "FMA", "F16C")


def folder(backend: str = backends.CPU) -> Path:
    """A wheel's name does not tell its backend, so each GPU backend has a folder."""
    wheels = project.cache_folder() / "wheels"
    return wheels if backend == backends.CPU else wheels / backend


def pip_options(backend: str = backends.CPU) -> list[str]:
    """Makes pip take these packages from the cache and never compile them itself."""
    return ["--find-links", folder(backend).as_uri(), "--only-binary", ",".join(COMPILED)]


def install_gpu_build(pip_install: Callable[..., None]) -> None:
    """Install llama.cpp for this computer's GPU. Where none is installed, `building` goes on to provide the CPU's."""
    backend, pin = backends.choose(), project.pins().get(LLAMA, LLAMA)
    _keep_only(backend)
    if backend == backends.CPU:
        return
    try:
        folder(backend).mkdir(parents=True, exist_ok=True)
        if not _available(pin, backend):
            system.provide_compiler()
            shell.say(f"Compiling {pin} for {backend}. This happens once and can take many minutes.")
            _build(pin, backend)
        pip_install(*pip_options(backend), pin)
        if not shell.run(project.program("python"), "-c", "import llama_cpp; llama_cpp.llama_backend_init()"):
            raise SetupError(f"The {backend} build does not load, for the reason shown above.")
    except SetupError as error:
        shell.say(f"{error}\nThe {backend} build of llama.cpp failed, so the CPU build is used instead.")
        _keep_only(backends.CPU)


def _keep_only(backend: str) -> None:
    """Uninstall a build for any other backend, which pip would take for the same package."""
    note = project.VENV / "deskmate-backend"
    if backend != (note.read_text(encoding="utf-8") if note.exists() else backends.CPU):
        if shell.output(project.program("python"), "-m", "pip", "uninstall", "--yes", LLAMA) is None:
            raise SetupError(f"Could not uninstall {LLAMA}. Close Deskmate, and run the same command again.")
        note.write_text(backend, encoding="utf-8")


@contextmanager
def building() -> Iterator[None]:
    """Compile the missing wheels while the body runs, then wait for them."""
    folder().mkdir(parents=True, exist_ok=True)
    pins = project.pins()
    missing = [pin for pin in (pins.get(name, name) for name in COMPILED) if not _available(pin)]
    if not missing:
        yield
        return
    system.provide_compiler()
    shell.say(f"Compiling {' and '.join(missing)}. This happens once and can take many minutes.")
    with ThreadPoolExecutor(len(missing)) as pool:
        builds = [pool.submit(_build, pin) for pin in missing]
        try:
            yield
        except SetupError:
            shell.say("Letting the compiler finish, so that the next run can skip it. Ctrl+C stops it.")
            raise
        while wait(builds, timeout=60).not_done:
            shell.say("Still compiling...")
        for build in builds:
            build.result()


def portable(python: Path, backend: str) -> list[Path]:
    """Wheels for other people's computers, which use nothing special to this one's processor."""
    settings = (shell.ROOT / "packaging" / "installer" / "llama.cmake").as_posix()
    flags = [CMAKE_ARGS, backends.CMAKE_ARGS[backend], "-DGGML_NATIVE=OFF"]
    flags.append(f'-DCMAKE_PROJECT_llama.cpp_INCLUDE="{settings}"')
    if platform.machine() in ("x86_64", "AMD64"):
        flags += [f"-DGGML_{name}=ON" for name in X86_EXTENSIONS]
    cache = folder() / "portable" / backend
    cache.mkdir(parents=True, exist_ok=True)
    found: list[Path] = []
    for pin in map(project.pins().__getitem__, COMPILED):
        pattern = pin.replace("-", "_").replace("==", "-") + "-*.whl"
        if not any(cache.glob(pattern)):
            system.provide_compiler()
            shell.say(f"Compiling {pin} for any computer. This happens once and can take many minutes.")
            _compile(python, pin, cache, {"CMAKE_ARGS": " ".join(flags), "HNSWLIB_NO_NATIVE": "1"})
        found += cache.glob(pattern)
    return found


def _available(pin: str, backend: str = backends.CPU) -> bool:
    """Installed or cached. pip judges, as it knows which wheels fit this Python and notices damaged ones."""
    options = ["--dry-run", "--no-index", "--no-deps", *pip_options(backend)]
    return shell.output(project.program("python"), "-m", "pip", "install", *options, pin) is not None


def _build(pin: str, backend: str = backends.CPU) -> None:
    flags = f"{CMAKE_ARGS} {backends.CMAKE_ARGS[backend]} {os.environ.get('CMAKE_ARGS', '')}".strip()
    _compile(project.program("python"), pin, folder(backend), {"CMAKE_ARGS": flags})


def _compile(python: Path, pin: str, cache: Path, variables: dict[str, str]) -> None:
    # Built aside and then moved, so that the cache never holds half a wheel.
    work = project.cache_folder() / "build" / cache.relative_to(folder()) / project.name_of(pin)
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True, exist_ok=True)
    log = work / "build.log"
    # pip's own cache would answer with a wheel that was built for another backend.
    options = ["--verbose", "--no-deps", "--no-cache-dir"]
    with log.open("wb") as file:
        status = subprocess.call(
            [python, "-m", "pip", "wheel", *options, "--wheel-dir", work, pin],
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.STDOUT,
        )
    if status != 0:
        tail = "\n".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-20:])
        raise SetupError(f"{tail}\n\nCould not compile {pin}. The whole log is in {log}")
    for wheel in work.glob("*.whl"):
        wheel.replace(cache / wheel.name)
