import json
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, nullcontext, suppress
from dataclasses import asdict
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.documents import scoped
from deskmate.cli.privacy import readable
from deskmate.cli.shell import Command, Shell, place, plain
from deskmate.errors import EXPECTED, DeskmateError, explain

if TYPE_CHECKING:
    from deskmate.chat.events import Event, Preview, Reply
    from deskmate.records import Block, Conversation, Receipt, Spent
    from deskmate_models import Call


def with_writer(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the choice of who writes the reply, and hands it to the command as `remote`."""

    @click.option("--remote/--local", default=None, help="Use the remote or the local model.")
    @click.option("--profile", metavar="NAME", help="Use the remote model of this profile.")
    @wraps(command)
    def choosing(*args: Any, remote: bool | None, profile: str | None, **rest: Any) -> None:
        if profile and remote is False:
            raise click.UsageError("--profile does not go with --local.")
        command(*args, remote=profile or remote, **rest)

    return choosing


def _names(context: click.Context, option: click.Parameter, value: str | None) -> list[str] | None:
    return None if value is None else value.replace("，", ",").replace(",", " ").split()


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option("--conversation", "name", metavar="NAME", help="Continue or start the conversation of this name.")
@click.option("--memory", metavar="PART,…", help="The memory for this conversation, from now on.")
@click.option("--assistant", metavar="NAME", help="The assistant for this conversation, or auto for the router.")
@click.option("--tools", metavar="NAME,…", callback=_names, help="Tools or MCP servers, in place of the assistant's.")
@click.option("--strategy", type=click.Choice(["steps", "plan", "self-ask"]), help="How tools are used.")
@click.option("--allow", metavar="NAME,…", callback=_names, help="Approve these tools' calls without asking.")
@click.option("--max-tokens", type=click.IntRange(min=1), metavar="N", help="The longest reply, in tokens.")
@click.option("--reasoning/--no-reasoning", default=None, help="Whether the model reasons before it replies.")
@click.option("--incognito", is_flag=True, help="Keep nothing of this conversation on disk.")
@click.option("--documents-only", is_flag=True, help="Answer from the documents alone, as `ask` does.")
@click.option("--thorough", is_flag=True, help="Read more of the documents, and all of a long text.")
@click.option("--local-only", is_flag=True, help="Mark the conversation, so that none of it is ever sent.")
@click.option("--preview", is_flag=True, help="Show what a remote model would be sent, and send nothing.")
@with_writer
@scoped
@click.pass_obj
def chat(
    shell: Shell,
    /,
    text: str | None,
    name: str | None,
    incognito: bool,
    local_only: bool,
    preview: bool,
    allow: list[str] | None,
    **options: Any,
) -> None:
    """Send TEXT and print the reply.

    Without TEXT, chat until Ctrl+D. With -, send each line of standard input.
    """
    from deskmate.chat.plan import Choices

    if incognito and name:
        raise click.UsageError("An incognito conversation has no name.")
    if preview:
        if local_only or text is None:
            raise click.UsageError("--preview needs TEXT, and does not go with --local-only.")
        known = shell.space.conversations.find(name) if name else None
        shell.each(text, lambda line: _print_preview(shell, shell.space.chats.preview(known, line, **options)))
        return
    with shell.space.incognito() if incognito else nullcontext(shell.space) as room:
        options["approve"] = partial(_approve, shell, allow or [], text != "-" and sys.stdin.isatty())
        room.chats.check(Choices(**options))
        conversation = room.conversations.open(name)
        if local_only and incognito:
            options["remote"] = False
        elif local_only:
            shell.space.privacy.mark(conversation)

        def send(line: str) -> None:
            print_reply(shell, conversation, room.chats.send(conversation, line, **options))

        if text in (None, "-"):
            shell.app.start()
        if text is None and sys.stdin.isatty():
            shell.notice(f"Conversation {conversation.name}. Ctrl+C stops a reply, and Ctrl+D leaves.")
            _interact(shell, send)
        else:
            shell.each("-" if text is None else text, send)


def _approve(shell: Shell, allowed: list[str], can_ask: bool, call: "Call") -> bool:
    if call.name in allowed or call.name.partition(".")[0] in allowed:
        return True
    if not can_ask:
        shell.notice(f"{call.name} needs your approval. To give it: --allow {call.name}")
    try:
        return can_ask and click.confirm(plain(f"Allow {_describe_call(call)}?"), err=True)
    except click.Abort:  # Ctrl+C stops the reply here as anywhere, and is no failure of the tool.
        raise KeyboardInterrupt from None


def _describe_call(call: "Call") -> str:
    return f"{call.name} {json.dumps(dict(call.arguments), ensure_ascii=False)}"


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
    from deskmate.chat.reply import RemoteFailed

    try:
        _print_events(shell, conversation, events)
    except RemoteFailed as error:
        if shell.space.conversations.find(conversation.name) is None:  # incognito
            raise
        again = f"deskmate conversations regenerate {error.message.id} --local"
        raise DeskmateError(f"{error} Your message is kept. To have the local model answer it: {again}") from error


def _print_events(shell: Shell, conversation: "Conversation", events: "Generator[Event, None, None]") -> None:
    from deskmate.chat.events import Calling, Notice, Observed, Planned, Reading, Reply, Routed, Text, Thinking
    from deskmate.text import shorten
    from deskmate_models import Progress

    thinking = False
    with closing(events):
        for event in events:
            if thinking and not isinstance(event, Thinking):
                shell.notice("\n")
            thinking = isinstance(event, Thinking) and not shell.json
            match event:
                case Text(text) | Thinking(text) if not shell.json:
                    shell.end_bar()
                    print(plain(text), end="", flush=True, file=sys.stderr if thinking else sys.stdout)
                case Notice(text):
                    shell.notice(text)
                case Routed(assistant):
                    shell.notice(f"Assistant: {assistant}")
                case Reading(what, done, total) if total:
                    shell.progress(Progress(what, done, total))
                case Planned(tasks):
                    shell.notice("\n".join(f"Next: {task}" for task in tasks))
                case Calling(call):
                    shell.notice(f"Tool: {_describe_call(call)}")
                case Observed(step):
                    shell.notice(f"  {step.outcome}: {shorten(step.observation, 200)}")
                case Reply(_, receipt):
                    quotes = "".join(f"\n  {place(c.source, c.page, c.place)}: “{c.quote}”" for c in receipt.citations)
                    shell.show(_row(conversation, event), quotes or " ")
                    if receipt.cut and shell.space.conversations.find(conversation.name):  # not incognito
                        shell.notice(f"For the rest: deskmate conversations continue {event.message.id}")
                    if receipt.remote and not shell.json:
                        shell.notice(f"({receipt.remote}: {describe_tokens(receipt)}{_held_back(receipt)})")


def describe_tokens(spent: "Receipt | Spent") -> str:
    text = f"{'about ' * spent.estimated}{spent.prompt_tokens:,} tokens read, {spent.reply_tokens:,} written"
    if (saved := spent.whole_tokens - spent.prompt_tokens) > 0:
        text += f", {saved:,} saved by memory"
    return text if spent.cost is None else f"{text}, cost {spent.cost:.4f}"


def _held_back(receipt: "Receipt") -> str:
    return f"; held back as local-only: {len(receipt.held_back)}" if receipt.held_back else ""


def _print_preview(shell: Shell, preview: "Preview") -> None:
    receipt = preview.receipt
    row = {"url": preview.url, "body": preview.body, "prompt_tokens": receipt.prompt_tokens}
    size = f"{'About ' * receipt.estimated}{receipt.prompt_tokens:,} tokens to {preview.url}{_held_back(receipt)}"
    text = (
        f"{size}\n{readable(dict(preview.body))}"
        if preview.body
        else "Nothing in the documents bears on this, so no model would be asked."
    )
    shell.show(row | {"held_back": _blocks(receipt.held_back)}, text)


def _blocks(blocks: "Iterable[Block]") -> list[dict[str, object]]:
    return [
        {"kind": b.kind, "text": b.text, "tokens": b.tokens, "sources": [ref._asdict() for ref in b.sources]}
        for b in blocks
    ]


def _row(conversation: "Conversation", reply: "Reply") -> dict[str, object]:
    receipt = reply.receipt
    return {
        "reply": reply.message.content,
        "conversation": conversation.name,
        "number": reply.message.id,
        "cut": receipt.cut,
        "prompt_tokens": receipt.prompt_tokens,
        "budget": receipt.budget,
        "prompt": receipt.prompt,
        "given": _blocks(receipt.given),
        "assistant": receipt.assistant,
        "steps": [asdict(step) for step in receipt.steps],
        "held_back": _blocks(receipt.held_back),
        **{
            n: getattr(receipt, n) for n in ("remote", "reasoning", "reply_tokens", "whole_tokens", "estimated", "cost")
        },
        "citations": [asdict(citation) for citation in receipt.citations],
    }


COMMANDS = [chat]
