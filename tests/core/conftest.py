import io
import json
from dataclasses import dataclass

import pytest

from deskmate.cli import run
from deskmate.cli.shell import Shell


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def cli(models, capsys, monkeypatch):
    """Runs the `deskmate` command in this process, on the scripted models."""

    def call(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as ended:
            run([str(argument) for argument in arguments], Shell(models))
        return Run(ended.value.code, *capsys.readouterr())

    return call
