"""A minimal Debian, with one ordinary user and a USB stick."""

from __future__ import annotations

import json
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import shell
from shell import SetupError

from installer.release import scratch, work_folder

SUITE = "bookworm"
HOME, STICK = "/home/user", "/media/stick"
DATA = f"{HOME}/.local/share/deskmate"
_COMMAND_SECONDS = 900


class Root:
    def __init__(self, fresh: bool, stick: Mapping[str, Path], variables: list[str]) -> None:
        self.variables = variables
        self.folder = work_folder() / "trial"
        if fresh:
            self._create()
        downloads = work_folder() / "apt"
        (downloads / "partial").mkdir(parents=True, exist_ok=True)
        self.bind(downloads, "/var/cache/apt/archives")
        shell.must("mount", "-t", "proc", "proc", self / "/proc")
        for place in "/dev", "/sys":
            self.bind(Path(place), place)
        for name, path in stick.items():
            self.bind(path, f"{STICK}/{name}", "ro")

    def __truediv__(self, inside: str) -> Path:
        return self.folder / inside.lstrip("/")

    def _create(self) -> None:
        base = work_folder() / f"debian-{SUITE}"
        if not base.exists():
            draft = base.with_suffix(".part")
            shell.must("rm", "-rf", "--one-file-system", draft)
            draft.mkdir(parents=True)
            shell.must("debootstrap", "--variant=minbase", SUITE, draft)
            draft.rename(base)
        shell.must("rm", "-rf", "--one-file-system", self.folder)
        shell.must("cp", "-a", base, self.folder)
        for name in "/etc/hosts", "/etc/resolv.conf":
            shutil.copyfile(name, self / name)
        shell.must("chroot", self.folder, "useradd", "--create-home", "user")

    def bind(self, source: Path, inside: str, access: str = "rw") -> None:
        target = self / inside
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.mkdir() if source.is_dir() else target.touch()
        shell.must("mount", "--bind", "-o", access, source, target)

    @contextmanager
    def showing(self, source: Path, inside: str) -> Iterator[None]:
        """For a while, a file of ours stands in the place of the root's."""
        self.bind(source, inside)
        try:
            yield
        finally:
            shell.must("umount", "--lazy", self / inside)

    def apt(self, *arguments: str) -> None:
        """The only command that has a network, to fetch what the package depends on."""
        variables = ["PATH=/usr/sbin:/usr/bin", "DEBIAN_FRONTEND=noninteractive"]
        options = ["--yes", "--no-install-recommends"]
        _checked(["chroot", str(self.folder), "env", "-i", *variables, "apt-get", *options, *arguments])

    def command(self, *words: str) -> list[str]:
        """As the user, in a network namespace of its own. The first words may set variables."""
        enter = ["unshare", "--net", "chroot", "--userspec=user:user", str(self.folder)]
        usual = f"HOME={HOME}", "PATH=/usr/bin", "LANG=C.UTF-8"
        return [*enter, "env", "-i", f"--chdir={HOME}", *usual, *self.variables, *words]

    @contextmanager
    def as_python(self, *variables: str) -> Iterator[None]:
        """For a while, child processes of ours are the installed program."""
        program = scratch("trial-files") / "deskmate"
        program.write_text(f'#!/bin/sh\nexec {shlex.join(self.command(*variables, "deskmate"))} "$@"\n')
        program.chmod(0o755)
        with mock.patch.object(sys, "executable", str(program)):
            yield

    def run(self, *words: str) -> str:
        return _checked(self.command(*words))

    def refusal(self, *words: str) -> str:
        """The message of a command that must fail plainly."""
        done = subprocess.run(self.command(*words), capture_output=True, text=True, timeout=_COMMAND_SECONDS)
        expect(done.returncode == 1 and "Traceback" not in done.stderr, "a plain refusal", done)
        return done.stderr.strip()

    def deskmate(self, *arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run("deskmate", "--json", *arguments).splitlines()]


def expect(holds: object, what: str, got: object) -> None:
    if not holds:
        raise SetupError(f"FAILED. Expected {what}, but got: {got}")


def _checked(command: list[str]) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=_COMMAND_SECONDS)
    expect(done.returncode == 0, f"success of {' '.join(command)}", f"{done.stdout[-2000:]}\n{done.stderr[-3000:]}")
    expect(not re.search("GPU could not|fastest code", done.stderr), "no falling back", done.stderr[-3000:])
    return done.stdout
