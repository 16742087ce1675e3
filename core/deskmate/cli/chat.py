import sys
from contextlib import closing, suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.shell import Command, Shell, place, plain
from deskmate.errors import EXPECTED, explain

if TYPE_CHECKING:
    from deskmate.records import Conversation


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option("--conversation", "name", metavar="NAME", help="Continue or start the conversation of this name.")
@click.option("--memory", metavar="PART,…", help="The memory for this conversation, from now on.")
@click.option("--max-tokens", type=click.IntRange(min=1), metavar="N", help="The longest reply.")
@click.pass_obj
def chat(shell: Shell, /, text: str | None, name: str | None, **options: Any) -> None:
    """Send TEXT and print the reply.

    Without TEXT, chat until Ctrl+D. With -, send each line of standard input.
    """
    conversation = shell.space.history.open(name)
    if text is None and sys.stdin.isatty():
        _interact(shell, conversation, options)
        return
    if text is None or text == "-":
        shell.app.start()
    shell.each("-" if text is None else text, lambda line: _send(shell, conversation, line, options))


def _interact(shell: Shell, conversation: "Conversation", options: dict[str, Any]) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() line editing)
    shell.app.start()
    shell.notice(f"Conversation {conversation.name}. Ctrl+C stops a reply, and Ctrl+D leaves.")
    while True:
        try:
            text = input("" if shell.json else "> ")
        except (EOFError, KeyboardInterrupt):
            shell.notice("")
            return
        try:
            if text.strip():
                _send(shell, conversation, text, options)
        except KeyboardInterrupt:
            shell.notice("\nStopped.")
        except EXPECTED as error:
            shell.notice(f"Error: {explain(error)}")


def _send(shell: Shell, conversation: "Conversation", text: str, options: dict[str, Any]) -> None:
    from deskmate.assistant.events import Reply, Text

    with closing(shell.space.chat(conversation, text, **options)) as events:
        for event in events:
            if isinstance(event, Text) and not shell.json:
                shell.end_bar()
                print(plain(event.text), end="", flush=True)
            elif isinstance(event, Reply):
                receipt = event.receipt
                row = {
                    "reply": event.message.content,
                    "conversation": conversation.name,
                    "prompt_tokens": receipt.prompt_tokens,
                    "budget": receipt.budget,
                    "prompt": receipt.prompt,
                    "given": [
                        {
                            "kind": b.kind,
                            "text": b.text,
                            "tokens": b.tokens,
                            "sources": [r._asdict() for r in b.sources],
                        }
                        for b in receipt.given
                    ],
                    "citations": [asdict(citation) for citation in receipt.citations],
                }
                shell.show(
                    row, "".join(f"\n  {place(c.source, c.page)}: “{c.quote}”" for c in receipt.citations) or " "
                )


COMMANDS = [chat]
