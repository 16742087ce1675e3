import sys
from collections.abc import Callable, Generator
from contextlib import closing, nullcontext, suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.documents import scoped
from deskmate.cli.shell import Command, Shell, place, plain
from deskmate.errors import EXPECTED, explain

if TYPE_CHECKING:
    from deskmate.assistant.events import Event, Reply
    from deskmate.records import Conversation


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option("--conversation", "name", metavar="NAME", help="Continue or start the conversation of this name.")
@click.option("--memory", metavar="PART,…", help="The memory for this conversation, from now on.")
@click.option("--max-tokens", type=click.IntRange(min=1), metavar="N", help="The longest reply.")
@click.option("--incognito", is_flag=True, help="Write nothing to disk.")
@click.option("--documents-only", is_flag=True, help="Answer from the documents alone, as `ask` does.")
@scoped
@click.pass_obj
def chat(
    shell: Shell, /, text: str | None, name: str | None, memory: str | None, incognito: bool, **options: Any
) -> None:
    """Send TEXT and print the reply.

    Without TEXT, chat until Ctrl+D. With -, send each line of standard input.
    """
    if incognito and name:
        raise click.UsageError("An incognito conversation has no name.")
    with shell.space.incognito() if incognito else nullcontext(shell.space) as room:
        if memory is not None:
            room.chats.check_memory(memory)
        conversation = room.history.open(name)

        def send(line: str) -> None:
            print_reply(shell, conversation, room.chats.send(conversation, line, memory=memory, **options))

        if text in (None, "-"):
            shell.app.start()
        if text is None and sys.stdin.isatty():
            shell.notice(f"Conversation {conversation.name}. Ctrl+C stops a reply, and Ctrl+D leaves.")
            _interact(shell, send)
        else:
            shell.each("-" if text is None else text, send)


def _interact(shell: Shell, send: Callable[[str], None]) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() line editing)
    while True:
        try:
            text = input("" if shell.json else "> ")
        except (EOFError, KeyboardInterrupt):
            shell.notice("")
            return
        try:
            if text.strip():
                send(text)
        except KeyboardInterrupt:
            shell.notice("\nStopped.")
        except EXPECTED as error:
            shell.notice(f"Error: {explain(error)}")


def print_reply(shell: Shell, conversation: "Conversation", events: "Generator[Event, None, None]") -> None:
    from deskmate.assistant.events import Reply, Text

    with closing(events):
        for event in events:
            if isinstance(event, Text) and not shell.json:
                shell.end_bar()
                print(plain(event.text), end="", flush=True)
            elif isinstance(event, Reply):
                quotes = "".join(
                    f"\n  {place(c.source, c.page, c.place)}: “{c.quote}”" for c in event.receipt.citations
                )
                shell.show(_row(conversation, event), quotes or " ")


def _row(conversation: "Conversation", reply: "Reply") -> dict[str, object]:
    receipt = reply.receipt
    return {
        "reply": reply.message.content,
        "conversation": conversation.name,
        "prompt_tokens": receipt.prompt_tokens,
        "budget": receipt.budget,
        "prompt": receipt.prompt,
        "given": [
            {"kind": b.kind, "text": b.text, "tokens": b.tokens, "sources": [ref._asdict() for ref in b.sources]}
            for b in receipt.given
        ],
        "citations": [asdict(citation) for citation in receipt.citations],
    }


COMMANDS = [chat]
