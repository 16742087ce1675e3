import click

from deskmate.cli import facts
from deskmate.cli.forget import forget
from deskmate.cli.growth import growth
from deskmate.cli.shell import Group, Shell


@click.group(cls=Group)
def memory() -> None:
    """See, correct and forget what Deskmate remembers. FACT is a fact's number in `memory list`."""


@memory.command()
@click.pass_obj
def update(shell: Shell) -> None:
    """Do all queued upkeep now: summaries, titles, facts and indexing."""
    shell.app.upkeep.finish(shell.progress)
    shell.notice("Memory is up to date.")


@memory.command()
@click.argument("conversation")
@click.option("--set", "edited", metavar="TEXT", help="Replace the summary with your own, which upkeep keeps.")
@click.pass_obj
def summary(shell: Shell, conversation: str, edited: str | None) -> None:
    """Print a conversation's running summary."""
    if edited is not None:
        shell.space.history.edit_summary(shell.space.history.get(conversation), edited)
    text = shell.space.history.summary(shell.space.history.get(conversation)).text
    shell.show({"summary": text}, text or "This conversation has no summary yet.")


for command in (*facts.COMMANDS, forget, growth):
    memory.add_command(command)
COMMANDS = [memory]
