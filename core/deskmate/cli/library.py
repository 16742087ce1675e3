import sys
from dataclasses import asdict

import click

from deskmate.cli.shell import Command, Shell


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH…")
@click.pass_obj
def add(shell: Shell, paths: tuple[str, ...]) -> None:
    """Add files and folders to the library."""
    failed = False
    for added in shell.space.library.add(paths, shell.progress):
        shell.show(asdict(added), f"{added.status:9} {added.source}" + (f": {added.error}" if added.error else ""))
        failed |= added.status == "failed"
    if failed:
        shell.notice("Error: Some files could not be added.")
        sys.exit(1)


@click.command(cls=Command)
@click.argument("path")
@click.pass_obj
def remove(shell: Shell, path: str) -> None:
    """Take a file or folder out of the library. The file itself stays."""
    count = shell.space.library.remove(path)
    shell.show({"removed": count}, f"Documents removed: {count}")


COMMANDS = [add, remove]
