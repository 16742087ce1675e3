"""The commands that recall messages and look after memory."""

from pathlib import Path

import click

from deskmate.cli import facts
from deskmate.cli.forget import forget
from deskmate.cli.shell import Command, Group, Shell, target, with_force


@click.command(cls=Command)
@click.argument("text")
@click.option("-k", "count", type=click.IntRange(1, 1000), default=5, metavar="N", help="How many messages.")
@click.pass_obj
def recall(shell: Shell, text: str, count: int) -> None:
    """Find the earlier messages that best match TEXT."""

    def handle(line: str) -> None:
        messages = [found.message for found in shell.space.recall.find(line, count)]
        rows = [
            {
                "id": message.key or str(message.id),
                "conversation": shell.space.conversations.conversation_of(message).name,
                "role": message.role,
                "time": message.time.isoformat(),
                "content": message.content,
            }
            for message in messages
        ]
        lines = (f"{m.time:%Y-%m-%d %H:%M} {m.speaker or m.role}: {m.content}" for m in messages)
        shell.show({"messages": rows}, "\n".join(lines) or "Nothing was found.")

    shell.each(text, handle)


@click.command(cls=Command)
@click.argument("conversation")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE.svg", help="Draw the plot here.")
@with_force
@click.pass_obj
def growth(shell: Shell, conversation: str, plot: Path | None, force: bool) -> None:
    """Show what a conversation's prompts would cost under each memory preset.

    Replays its first 100 turns without writing replies. The summary is made of excerpts, and recall matches
    words within this conversation, so presets that use them are estimates.
    """
    from deskmate.chat.growth import growth_chart
    from deskmate.files import replacing

    if plot and plot.suffix.lower() != ".svg":
        raise click.BadParameter("the name must end in .svg.", param_hint="--plot")
    if plot and not plot.parent.is_dir():
        raise click.BadParameter(f"there is no folder {plot.parent}.", param_hint="--plot")
    plot = plot and target(plot, force)
    found = shell.space.growth(shell.space.conversations.get(conversation))
    if not shell.json:
        shell.show({}, f"{'Prompt tokens':16}{'last':>8}{'largest':>9}{'in all':>10}")
    for preset, tokens in found.items():
        shell.show({"preset": preset, "tokens": tokens}, f"{preset:16}{tokens[-1]:8,}{max(tokens):9,}{sum(tokens):10,}")
    if plot:
        with replacing(plot) as file:
            file.write(growth_chart(found).encode())
        shell.notice(f"Wrote {plot}.")
    elif not shell.json:
        shell.notice("Add --plot FILE.svg to draw every turn.")


@click.group(cls=Group)
def memory() -> None:
    """See, correct and forget what Deskmate remembers. FACT is a fact's number in `memory list`."""


@memory.command()
@click.option("--pause", is_flag=True, help="Leave the old messages of an import or a rebuild waiting until --resume.")
@click.option("--resume", is_flag=True, help="Go on with them.")
@click.pass_obj
def update(shell: Shell, pause: bool, resume: bool) -> None:
    """Do all queued upkeep now: summaries, titles, facts and indexing."""
    from deskmate.upkeep.backlog import rounded

    if pause and resume:
        raise click.UsageError("Give either --pause or --resume.")
    backlog = shell.space.backlog
    if pause:
        backlog.pause()
    elif resume:
        backlog.resume()
    status = backlog.status()
    if status.unread and status.hold in (None, "battery"):
        count, unit = rounded(status.seconds_left)
        shell.notice(f"Old messages to read: {status.unread:,}, in about {count:,} {unit}. Ctrl+C loses nothing.")
    shell.app.upkeep.finish(shell.progress)
    status = backlog.status()
    if pause or status.hold == "paused":
        shell.notice(f"Old messages that wait for `deskmate memory update --resume`: {status.unread:,}.")
    elif status.hold == "not learning":
        shell.notice(f"Old messages that wait for `deskmate memory resume`: {status.unread:,}.")
    else:
        shell.notice("Memory is up to date.")


@memory.command()
@click.argument("conversation")
@click.option("--set", "edited", metavar="TEXT", help="Replace the summary with your own, which upkeep keeps.")
@click.pass_obj
def summary(shell: Shell, conversation: str, edited: str | None) -> None:
    """Print a conversation's running summary."""
    if edited is not None:
        shell.space.conversations.edit_summary(shell.space.conversations.get(conversation), edited)
    text = shell.space.conversations.summary(shell.space.conversations.get(conversation)).text
    shell.show({"summary": text}, text or "This conversation has no summary yet.")


for command in (*facts.COMMANDS, forget, growth):
    memory.add_command(command)
COMMANDS = [recall, memory]
