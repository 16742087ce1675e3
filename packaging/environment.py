"""Creating .venv and bringing it in line with pyproject.toml and the lock."""

from __future__ import annotations

import functools
import hashlib
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import backends
import builds
import deep_folders
import project
import shell
import supported
import system
import wheels
from shell import SetupError

STAMP_NAME = "deskmate-stamp"


def prepare(*, dev: bool) -> None:
    """Install whatever is missing. Every step can be repeated, which is how an interrupted run is resumed."""
    if _is_ready(dev=dev):
        return
    with _alone():
        if _is_ready(dev=dev):  # The run that we waited for did the work.
            return
        stamp, text = project.VENV / STAMP_NAME, _stamp_text(dev=dev)
        stamp.unlink(missing_ok=True)
        _create_venv()
        deep_folders.allow_in(project.VENV)
        _forget_half_installed()
        _install(dev=dev)
        stamp.write_text(text, encoding="utf-8")


def _is_ready(*, dev: bool) -> bool:
    stamp = project.VENV / STAMP_NAME
    if not (stamp.exists() and project.program("python").exists()):
        return False
    # A set-up with the development tools serves for running, too.
    return stamp.read_text(encoding="utf-8") in (_stamp_text(dev=dev), _stamp_text(dev=True))


def _stamp_text(*, dev: bool) -> str:
    # The path counts because an editable install breaks when the checkout moves, and the proof because a build that
    # has not passed this one may be bad.
    files = (project.PYPROJECT, project.CONSTRAINTS, builds.PROOF)
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files) + bytes(project.VENV))
    return f"{digest.hexdigest()} {'dev' if dev else 'run'} {backends.asked()}".rstrip()


def _create_venv() -> None:
    # Its own Python is the one that counts, and need not be the one that runs this.
    python = project.program("python")
    if shell.output(python, "-m", "pip", "--version") and shell.output(python, supported.__file__) is not None:
        return
    supported.require()
    system.provide_venv()
    shell.say(f"Creating {project.VENV}")
    if not shell.run(sys.executable, "-m", "venv", "--clear", project.VENV):
        raise SetupError(f"Could not create {project.VENV}. The cause is shown above.")


def _forget_half_installed() -> None:
    """pip takes a package for installed once its metadata is unpacked, but writes INSTALLER after all its files."""
    for site_packages in ("lib/python*/site-packages", "Lib/site-packages"):
        for metadata in list(project.VENV.glob(f"{site_packages}/*.dist-info")):
            if not (metadata / "INSTALLER").exists():
                shutil.rmtree(metadata)


def _install(*, dev: bool) -> None:
    prebuilt = [line for line in project.requirements(dev=dev) if project.name_of(line) not in wheels.COMPILED]

    @functools.cache  # Once, however many builds are tried.
    def install_prebuilt() -> None:
        shell.say("Installing Python packages. The first time, this takes a few minutes.")
        _pip_install(*prebuilt, *builds.PROOF_PACKAGES)

    builds.install(_pip_install, meanwhile=install_prebuilt)
    shell.say("Installing Deskmate.")
    _pip_install(*wheels.pip_options(), "--editable", ".[dev]" if dev else ".")


def _pip_install(*arguments: str) -> None:
    options = ["--quiet", "--disable-pip-version-check", "--constraint", str(project.CONSTRAINTS)]
    if not shell.run(project.program("python"), "-m", "pip", "install", *options, *arguments):
        raise SetupError("pip failed, for the reason shown above. Run the same command to carry on from here.")


@contextmanager
def _alone() -> Iterator[None]:
    """One set-up at a time, since checkouts share the wheel cache. The lock ends with the process."""
    project.cache_folder().mkdir(parents=True, exist_ok=True)
    with (project.cache_folder() / "setup.lock").open("ab") as file:
        if not _try_lock(file.fileno()):
            shell.say("Waiting for another Deskmate set-up to finish.")
            while not _try_lock(file.fileno()):
                time.sleep(0.5)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
