"""Packages that ship as source only: compiled once, and kept outside the checkout."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import backends
import deep_folders
import project
import shell
import system
from backends import NATIVE, Build
from shell import SetupError

LLAMA = "llama-cpp-python"
COMPILED = (LLAMA, "hnswlib")  # Slowest first.
CMAKE_ARGS = "-DLLAVA_BUILD=OFF"


class CompileError(SetupError):
    def __init__(self, pin: str, log: Path) -> None:
        tail = "\n".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-20:])
        super().__init__(f"{tail}\n\nCould not compile {pin}. The whole log is in {log}")
        self.pin = pin


def pin_of(name: str) -> str:
    return project.pins().get(name, name)


def folder(build: Build = NATIVE) -> Path:
    """A wheel's name does not tell its build, so each other build of llama.cpp has a folder."""
    wheels = project.cache_folder() / "wheels"
    return wheels if build == NATIVE else wheels / build.name


def pip_options(build: Build = NATIVE) -> list[str]:
    """Makes pip take these packages from the cache and never compile them itself."""
    return ["--find-links", folder(build).as_uri(), "--only-binary", ",".join(COMPILED)]


def cached(pin: str, build: Build) -> list[Path]:
    return list(folder(build).glob(_pattern(pin)))


def available(pin: str, build: Build) -> bool:
    """Installed or cached. pip judges, as it knows which wheels fit this Python and notices damaged ones."""
    options = ["--dry-run", "--no-index", "--no-deps", *pip_options(build)]
    return shell.output(project.program("python"), "-m", "pip", "install", *options, pin) is not None


@contextmanager
def building(llama: Build) -> Iterator[None]:
    """Compile the missing wheels while the body runs, then wait for them."""
    folder(llama).mkdir(parents=True, exist_ok=True)
    wanted = {pin_of(name): llama if name == LLAMA else NATIVE for name in COMPILED}
    missing = [pin for pin, build in wanted.items() if not available(pin, build)]
    if not missing:
        yield
        return
    system.provide_compiler()
    names = [f"{pin} (the {llama.name} build)" if pin == pin_of(LLAMA) else pin for pin in missing]
    shell.say(f"Compiling {' and '.join(names)}. This happens once and can take many minutes.")
    with ThreadPoolExecutor(len(missing)) as pool:
        jobs = [pool.submit(_build, pin, wanted[pin]) for pin in missing]
        try:
            yield
        except SetupError:
            shell.say("Letting the compiler finish, so that the next run can skip it. Ctrl+C stops it.")
            raise
        while wait(jobs, timeout=60).not_done:
            shell.say("Still compiling...")
        for job in reversed(jobs):  # llama.cpp's failure last, since only it has a way round.
            job.result()


def portable(python: Path) -> list[Path]:
    """Wheels for other people's computers, whatever their processor and GPU."""
    settings = shell.ROOT / "packaging" / "installer" / "llama.cmake"
    flags = [CMAKE_ARGS, f'-DCMAKE_PROJECT_llama.cpp_INCLUDE="{settings.as_posix()}"']
    cache = folder() / "portable" / hashlib.sha256(settings.read_bytes()).hexdigest()[:8]
    cache.mkdir(parents=True, exist_ok=True)
    found: list[Path] = []
    for pin in map(project.pins().__getitem__, COMPILED):
        if not any(cache.glob(_pattern(pin))):
            system.provide_compiler()
            if project.name_of(pin) == LLAMA and sys.platform != "darwin" and not _has_vulkan_sdk():
                raise SetupError("The installers need the Vulkan SDK, and glslc was not found. See docs/release.md.")
            shell.say(f"Compiling {pin} for any computer. This happens once and can take many minutes.")
            _compile(python, pin, cache, {"CMAKE_ARGS": " ".join(flags), "HNSWLIB_NO_NATIVE": "1"})
        found += cache.glob(_pattern(pin))
    return found


def _has_vulkan_sdk() -> bool:
    return "VULKAN_SDK" in os.environ or bool(shutil.which("glslc"))


def _pattern(pin: str) -> str:
    return pin.replace("-", "_").replace("==", "-") + "-*.whl"


def _build(pin: str, build: Build) -> None:
    # What makes a build plainer comes after the user's own flags, which may be why the last one failed.
    flags = [CMAKE_ARGS, backends.CMAKE_ARGS[build.backend], os.environ.get("CMAKE_ARGS", ""), build.cmake_args]
    variables = {"CMAKE_ARGS": " ".join(filter(None, flags))}
    if build.compiler_flags:
        variables |= {name: f"{os.environ.get(name, '')} {build.compiler_flags}" for name in ("CFLAGS", "CXXFLAGS")}
    _compile(project.program("python"), pin, folder(build), variables)


def _compile(python: Path, pin: str, cache: Path, variables: dict[str, str]) -> None:
    # Built aside and then moved, so that the cache never holds half a wheel.
    work = project.cache_folder() / "build" / cache.relative_to(folder()) / project.name_of(pin)
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True, exist_ok=True)
    log = work / "build.log"
    # pip's own cache would answer with a wheel that was built for another backend.
    options = ["--verbose", "--no-deps", "--no-cache-dir"]
    with log.open("wb") as file, deep_folders.short_build() as place:
        status = subprocess.call(
            [python, "-m", "pip", "wheel", *options, "--wheel-dir", work, pin],
            env=os.environ | place | variables,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.STDOUT,
        )
    if status != 0:
        raise CompileError(pin, log)
    for wheel in work.glob("*.whl"):
        wheel.replace(cache / wheel.name)
