import click

from deskmate.cli.shell import Command, Shell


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
                "conversation": shell.space.history.conversation_of(message).name,
                "role": message.role,
                "time": message.time.isoformat(),
                "content": message.content,
            }
            for message in messages
        ]
        lines = (f"{m.time:%Y-%m-%d %H:%M} {m.speaker or m.role}: {m.content}" for m in messages)
        shell.show({"messages": rows}, "\n".join(lines) or "Nothing was found.")

    shell.each(text, handle)


COMMANDS = [recall]
