import click

from deskmate.cli.growth import growth
from deskmate.cli.shell import Group, Shell


@click.group(cls=Group)
def memory() -> None:
    """See and update what Deskmate remembers."""


@memory.command()
@click.pass_obj
def update(shell: Shell) -> None:
    """Run all queued upkeep: indexing, summaries and facts."""
    shell.app.upkeep.finish(shell.progress)
    shell.notice("Memory is up to date.")


@memory.command("list")
@click.option("--all", "ended", is_flag=True, help="Include facts that have ended.")
@click.pass_obj
def list_(shell: Shell, ended: bool) -> None:
    """List the facts, each with its quote."""
    for fact in shell.space.facts.all(ended):
        message = shell.space.history.message(fact.message_id)
        row = {name: getattr(fact, name) for name in ("id", "subject", "relation", "value", "quote", "current")}
        row |= {"conversation": shell.space.history.conversation_of(message).name, "message": message.key}
        shell.show(row, f"{fact.id:4}  {fact.text}  “{fact.quote}”")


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


memory.add_command(growth)
COMMANDS = [memory]
