"""Running programs and talking to the user during set-up."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
STDERR = 2


class SetupError(Exception):
    """A failure whose message tells the user what to do."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path) -> bool:
    """Run a set-up step in view. Standard input and output belong to the program that follows."""
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=STDERR) == 0


def must(*command: str | Path) -> None:
    """Run a step that the rest depends on."""
    if not run(*command):
        raise SetupError(f"This failed, for the reason shown above: {' '.join(map(str, command))}")


def output(*command: str | Path) -> str | None:
    """What a command prints, or None if it fails or does not exist."""
    try:
        result = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return None
    return result.stdout.decode(errors="replace") if result.returncode == 0 else None


def hand_over(*command: str | Path) -> NoReturn:
    """Become the command, so that signals reach it and its exit status is ours."""
    if sys.platform == "win32":
        # Windows has no real exec. Ctrl+C reaches both processes, and the child decides what it means.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def start(main: Callable[[], None]) -> None:
    """Run a script, ending with a plain message in place of a traceback.

    Old Pythons have to get this far, so these modules leave newer syntax and imports out of their top level.
    """
    if sys.version_info[:2] < OLDEST_PYTHON:
        needed, found = ("{}.{}".format(*version) for version in (OLDEST_PYTHON, sys.version_info))
        sys.exit(f"Deskmate needs Python {needed} or newer, and this is {found}. See https://www.python.org/downloads/")
    try:
        main()
    except (SetupError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        say("Interrupted. Run the same command to carry on.")
        sys.exit(128 + signal.SIGINT)
