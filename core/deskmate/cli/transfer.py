import sys
from pathlib import Path

import click

from deskmate.cli.shell import Command, Shell, target, with_force


@click.command("import", cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def import_(shell: Shell, file: Path) -> None:
    """Take in conversations from ChatGPT, Claude, LangChain or Deskmate.

    FILE is the ZIP or its JSON, with up to 20 GB of conversations. Importing it again adds nothing.
    """
    from deskmate.conversations.transfer import PartlyImported

    try:
        count = shell.space.transfer.import_file(file, shell.progress, lambda found: shell.notice(f"Error: {found}"))
    except PartlyImported as partly:
        row = {"messages": partly.messages, "failed": partly.count}
        shell.show(row, f"New messages: {partly.messages}. Errors: {partly.count}.")
        sys.exit(1)
    shell.show({"messages": count}, f"New messages: {count}")


@click.command(cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--format",
    type=click.Choice(["jsonl", "langchain", "markdown"]),
    help="By default .json is langchain, .md is markdown and any other ending is jsonl.",
)
@click.option("--conversation", metavar="NAME", help="Write only the conversation with this name or title.")
@with_force
@click.pass_obj
def export(shell: Shell, file: Path, format: str | None, conversation: str | None, force: bool) -> None:
    """Write conversations to FILE."""
    only = None if conversation is None else shell.space.conversations.get(conversation)
    count = shell.space.transfer.export_file(target(file, force), format, only)
    shell.show({"messages": count}, f"Messages written: {count}")


COMMANDS = [import_, export]
