"""The `deskmate` command. Each command parses, calls the core and prints."""

import io
import sys
from importlib import import_module

import click

from deskmate.cli.shell import Group, Shell
from deskmate.errors import EXPECTED, explain

MODULES = (
    "assistants",
    "backups",
    "chat",
    "conversations",
    "digest",
    "documents",
    "extract",
    "history",
    "library",
    "mcp",
    "memory",
    "models",
    "privacy",
    "remote",
    "spaces",
    "system",
    "transfer",
    "workflows",
)


@click.group(cls=Group, name="deskmate", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="deskmate", message="%(prog)s %(version)s")
def root() -> None:
    """A desktop assistant that remembers you and answers from your documents, on your own computer."""


for module in MODULES:
    for command in import_module(f"deskmate.cli.{module}").COMMANDS:
        root.add_command(command)


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    run(sys.argv[1:], Shell())


def run(arguments: list[str], shell: Shell) -> None:
    """Always ends with SystemExit."""
    try:
        root.main(arguments, prog_name="deskmate", obj=shell)
    except EXPECTED as error:
        shell.notice(f"Error: {explain(error)}")
        sys.exit(1)
    finally:
        shell.close()
