"""run.py as a process, in a copy of the checkout whose programs are shell scripts."""

import os
import shutil
import subprocess
import sys

import pytest
import shell


@pytest.mark.skipif(sys.platform == "win32", reason="uses shell scripts")
def test_the_command_gets_its_arguments_streams_folder_and_exit_status(tmp_path):
    checkout = tmp_path / "a checkout"
    for folder in "packaging", "desktop":
        shutil.copytree(shell.ROOT / folder, checkout / folder)
    shutil.copy(shell.ROOT / "pyproject.toml", checkout)
    programs = checkout / ".venv" / "bin"
    programs.mkdir(parents=True)
    for name, body in {"python": "cat; echo pip chatter", "deskmate": 'echo "$2"; pwd -P; cat; exit 7'}.items():
        (programs / name).write_text(f"#!/bin/sh\n{body}\n")
        (programs / name).chmod(0o755)

    first, second = (
        subprocess.run(
            [sys.executable, "-ES", checkout / "packaging" / "run.py", "chat", "two words"],  # with no packages
            cwd=tmp_path,
            env={**os.environ, "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)},
            input="piped",
            capture_output=True,
            text=True,
        )
        for _ in range(2)
    )
    for result in (first, second):
        assert (result.returncode, result.stdout) == (7, f"two words\n{tmp_path}\npiped")
    assert "pip chatter" in first.stderr
    assert second.stderr == ""


def test_an_old_python_gets_a_plain_message(monkeypatch):
    monkeypatch.setattr(shell, "OLDEST_PYTHON", (3, 99))
    with pytest.raises(SystemExit, match=r"needs Python 3\.99 or newer"):
        shell.start(lambda: None)
