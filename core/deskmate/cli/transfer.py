from pathlib import Path

import click

from deskmate.cli.shell import Command, Shell


@click.command("import", cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def import_(shell: Shell, file: Path) -> None:
    """Take in conversations. Importing the same file again adds nothing."""
    count = shell.space.transfer.import_file(file, shell.progress)
    shell.show({"messages": count}, f"New messages: {count}")


@click.command(cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def export(shell: Shell, file: Path) -> None:
    """Write all conversations to FILE."""
    count = shell.space.transfer.export_file(file)
    shell.show({"messages": count}, f"Messages written: {count}")


COMMANDS = [import_, export]
