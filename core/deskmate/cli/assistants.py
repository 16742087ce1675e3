import sys
from typing import TYPE_CHECKING

import click

from deskmate.cli.shell import Group, Shell

if TYPE_CHECKING:
    from deskmate.assistants import Assistant


@click.group(cls=Group)
def assistants() -> None:
    """Manage assistants: saved instructions, examples, memory, documents, tools and model."""


@assistants.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List the assistants, the default one first."""
    for one in shell.app.assistants.all():
        shell.show(_row(one), f"{one.name:<12} {one.description}")
    for problem in shell.app.assistants.problems():
        shell.notice(problem)


@assistants.command()
@click.argument("name")
@click.pass_obj
def show(shell: Shell, name: str) -> None:
    """Print the file of the assistant NAME."""
    path, text = shell.app.assistants.path(name), shell.app.assistants.read_text(name)
    shell.show({"file": str(path), "text": text}, text.rstrip())


@assistants.command()
@click.pass_obj
def check(shell: Shell) -> None:
    """Report what is wrong with your assistants' files. No model runs."""
    for problem in (problems := shell.app.assistants.problems()):
        shell.show({"problem": problem}, problem)
    if problems:
        sys.exit(1)
    shell.notice("All assistants are sound.")


@assistants.command()
@click.argument("name")
@click.option("--like", metavar="NAME", help="Start from a copy of this assistant.")
@click.pass_obj
def create(shell: Shell, name: str, like: str | None) -> None:
    """Write a file for the assistant NAME, for you to edit."""
    made = shell.app.assistants.create(name, like)
    shell.show(_row(made), made.where)


@assistants.command()
@click.argument("text")
@click.pass_obj
def route(shell: Shell, text: str) -> None:
    """Show which assistant the router picks for TEXT."""

    def handle(message: str) -> None:
        choice = shell.app.assistants.route(message)
        name = choice.assistant.name
        shell.show({"assistant": name, "sure": choice.sure}, name if choice.sure else f"{name} (unsure)")

    shell.each(text, handle)


def _row(one: "Assistant") -> dict[str, object]:
    return {"name": one.name, "title": one.title, "description": one.description, "file": one.where}


COMMANDS = [assistants]
