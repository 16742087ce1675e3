from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.chat import describe_tokens, print_reply, with_writer
from deskmate.cli.shell import Group, Shell

if TYPE_CHECKING:
    from deskmate.records import Conversation


@click.group(cls=Group)
def conversations() -> None:
    """List, search, rename, edit and delete conversations. NAME is a name or a title."""


def _show(shell: Shell, found: "list[Conversation]") -> None:
    for item in found:
        title = shell.space.conversations.label(item)
        row = {"name": item.name, "title": title, "updated": item.updated.isoformat(), "memory": item.memory}
        shell.show(row, f"{item.updated:%Y-%m-%d %H:%M}  {item.name}  {title}")


@conversations.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List the conversations, the most recently used first."""
    _show(shell, shell.space.conversations.all())


@conversations.command()
@click.argument("text")
@click.pass_obj
def search(shell: Shell, text: str) -> None:
    """List the conversations whose title or messages hold TEXT."""
    _show(shell, shell.space.conversations.search(text))


@conversations.command()
@click.argument("name")
@click.pass_obj
def show(shell: Shell, name: str) -> None:
    """Print a conversation's branch in view, with the number of each message and of its versions."""
    history = shell.space.conversations
    for message in history.messages(history.get(name)):
        row = {"number": message.id, "role": message.role, "time": message.time.isoformat(), "content": message.content}
        versions = history.versions(message)
        others = f" (versions {', '.join(map(str, versions))})" if versions[1:] else ""
        line = f"{message.id:5}  {message.speaker or message.role}{others}: {message.content}"
        shell.show(row | {"versions": versions}, line)


@conversations.command()
@click.argument("number", type=click.IntRange(1, 2**62))
@click.pass_obj
def switch(shell: Shell, number: int) -> None:
    """Bring the branch of message NUMBER into view. Replies, facts, summaries and search follow."""
    shell.space.conversations.switch(number)


@conversations.command()
@click.argument("name")
@click.argument("title")
@click.pass_obj
def rename(shell: Shell, name: str, title: str) -> None:
    """Give a conversation a new title."""
    shell.space.conversations.rename(shell.space.conversations.get(name), title)


@conversations.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.option("--keep-facts", is_flag=True, help="Keep its facts, without the words that they came from.")
@click.pass_obj
def delete(shell: Shell, name: str, yes: bool, keep_facts: bool) -> None:
    """Delete a conversation, with the facts learned from it."""
    conversation = shell.space.conversations.get(name)
    shell.confirm(f"Delete '{shell.space.conversations.label(conversation)}'?", yes)
    shell.space.conversations.delete(conversation, keep_facts)


@conversations.command()
@click.argument("number", type=click.IntRange(1, 2**62))
@click.argument("text")
@click.option(
    "--branch", is_flag=True, help="Keep the old text and later messages as a branch, and print the new number."
)
@click.pass_obj
def edit(shell: Shell, number: int, text: str, branch: bool) -> None:
    """Change the text of message NUMBER. Facts, summaries and search follow."""
    history = shell.space.conversations
    if branch:
        new = history.reword(history.message(number), text)
        shell.show({"number": new.id}, str(new.id))
    else:
        history.edit(history.message(number), text)


@conversations.command()
@click.argument("number", type=click.IntRange(1, 2**62))
@with_writer
@click.pass_obj
def regenerate(shell: Shell, number: int, remote: str | bool | None) -> None:
    """Write a reply again, on a new branch. NUMBER is the reply's or its question's."""
    message = shell.space.conversations.message(number)
    print_reply(
        shell, shell.space.conversations.conversation_of(message), shell.space.chats.regenerate(message, remote=remote)
    )


@conversations.command("continue")
@click.argument("number", type=click.IntRange(1, 2**62))
@click.option("--max-tokens", type=click.IntRange(min=1), metavar="N", help="The most to add, in tokens.")
@with_writer
@click.pass_obj
def continue_(shell: Shell, /, number: int, **options: Any) -> None:
    """Write the rest of a reply that was cut short, and print the whole."""
    message = shell.space.conversations.message(number)
    events = shell.space.chats.regenerate(message, go_on=True, **options)
    print_reply(shell, shell.space.conversations.conversation_of(message), events)


@conversations.command()
@click.argument("name")
@with_writer
@click.pass_obj
def model(shell: Shell, name: str, remote: str | bool | None) -> None:
    """Choose who writes a conversation's replies from now on."""
    if remote is None:
        raise click.UsageError("Give --local, --remote or --profile.")
    shell.space.chats.set_remote(shell.space.conversations.get(name), remote)


@conversations.command()
@click.argument("name")
@click.option("--add", multiple=True, metavar="PATH", help="Add a file or folder of the library; repeatable.")
@click.option("--on", multiple=True, metavar="PATH", help="Switch a source on; repeatable.")
@click.option("--off", multiple=True, metavar="PATH", help="Switch a source off; repeatable.")
@click.option("--remove", multiple=True, metavar="PATH", help="Take a source out of the conversation; repeatable.")
@click.option("--clear", is_flag=True, help="First take them all out.")
@click.pass_obj
def sources(shell: Shell, /, name: str, clear: bool, **paths: tuple[str, ...]) -> None:
    """Show or change the documents that a conversation is about. With none, it reads the whole library."""
    keeper = shell.space.chats.sources
    conversation = shell.space.conversations.open(name) if paths["add"] else shell.space.conversations.get(name)
    if clear:
        keeper.remove(conversation, *(one.place for one in keeper.kept(conversation)))
    keeper.add(conversation, *paths["add"])
    for switch in ("on", "off"):
        found = [one for path in paths[switch] for one in keeper.find(conversation, path)]
        keeper.put(conversation, [one._replace(is_on=switch == "on") for one in found])
    keeper.remove(conversation, *(one.place for path in paths["remove"] for one in keeper.find(conversation, path)))
    for source in keeper.of(conversation):
        row = {"source": source.place, "on": source.is_on, "state": source.state, "error": source.error or None}
        shell.show(
            row, f"{'on' if source.is_on else 'off':3}  {source.state:7}  {source.place}  {source.error}".strip()
        )


@conversations.command()
@click.argument("name")
@click.pass_obj
def tokens(shell: Shell, name: str) -> None:
    """Show the tokens and cost of a conversation's replies, and what memory saved."""
    spent = shell.space.conversations.spent(shell.space.conversations.get(name))
    shell.show(asdict(spent) | {"saved": spent.saved}, f"{spent.replies} replies: {describe_tokens(spent)}")


COMMANDS = [conversations]
