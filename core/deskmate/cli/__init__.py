"""The `deskmate` command. Each command parses, calls the core and prints."""

import gc
import io
import sys

import click

from deskmate.cli import (
    assistants,
    backups,
    chat,
    conversations,
    documents,
    extract,
    library,
    mcp,
    memory,
    models,
    privacy,
    remote,
    spaces,
    system,
    transfer,
    workflows,
)
from deskmate.cli.shell import Group, Shell
from deskmate.errors import EXPECTED, explain

# Each module imports the core inside its commands, so that listing them all costs little.
MODULES = (
    assistants,
    backups,
    chat,
    conversations,
    documents,
    extract,
    library,
    mcp,
    memory,
    models,
    privacy,
    remote,
    spaces,
    system,
    transfer,
    workflows,
)


@click.group(cls=Group, name="deskmate", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="deskmate", message="%(prog)s %(version)s")
def root() -> None:
    """A desktop assistant that remembers you and answers from your documents, on your own computer."""


@root.result_callback()
@click.pass_obj
def _finish(shell: Shell, result: object) -> None:
    shell.finish()


for module in MODULES:
    for command in module.COMMANDS:
        root.add_command(command)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Imports make many objects and little garbage. Looking for it, then and at the exit, slows a short command.
    gc.set_threshold(50_000)
    try:
        run(sys.argv[1:], Shell())
    finally:
        gc.freeze()


def run(arguments: list[str], shell: Shell) -> None:
    """Always ends with SystemExit."""
    try:
        root.main(arguments, prog_name="deskmate", obj=shell)
    except EXPECTED as error:
        shell.notice(f"Error: {explain(error)}")
        sys.exit(1)
    finally:
        shell.close()
