import sys

import click

from deskmate.cli.shell import Command, Shell


@click.command(cls=Command)
@click.pass_obj
def check(shell: Shell) -> None:
    """Check that the database is sound and that the indexes agree with it."""
    faults = shell.app.check()
    shell.show({"sound": not faults, "faults": faults}, "" if faults else "All is sound.")
    if faults:
        shell.notice("\n".join(f"Error: {fault}" for fault in faults))
        sys.exit(1)


COMMANDS = [check]
