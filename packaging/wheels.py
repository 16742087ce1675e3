"""Packages that ship as source only: compiled once, and kept outside the checkout."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import project
import shell
import system
from shell import SetupError

COMPILED = ("llama-cpp-python", "hnswlib")  # Slowest first.
CMAKE_ARGS = "-DLLAVA_BUILD=OFF"


def folder() -> Path:
    return project.cache_folder() / "wheels"


def pip_options() -> list[str]:
    """Makes pip take these packages from the cache and never compile them itself."""
    return ["--find-links", folder().as_uri(), "--only-binary", ",".join(COMPILED)]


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


def _available(pin: str) -> bool:
    """Installed or cached. pip judges, as it knows which wheels fit this Python and notices damaged ones."""
    options = ["--dry-run", "--no-index", "--no-deps", *pip_options()]
    return shell.output(project.program("python"), "-m", "pip", "install", *options, pin) is not None


def _build(pin: str) -> None:
    # Built aside and then moved, so that the cache never holds half a wheel.
    work = project.cache_folder() / "build" / project.name_of(pin)
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True, exist_ok=True)
    log = work / "build.log"
    with log.open("wb") as file:
        status = subprocess.call(
            [project.program("python"), "-m", "pip", "wheel", "--verbose", "--no-deps", "--wheel-dir", work, pin],
            env={**os.environ, "CMAKE_ARGS": f"{CMAKE_ARGS} {os.environ.get('CMAKE_ARGS', '')}".strip()},
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.STDOUT,
        )
    if status != 0:
        tail = "\n".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-20:])
        raise SetupError(f"{tail}\n\nCould not compile {pin}. The whole log is in {log}")
    for wheel in work.glob("*.whl"):
        wheel.replace(folder() / wheel.name)
