"""The commands that show and limit what leaves the computer."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.shell import Command, Group, Shell

if TYPE_CHECKING:
    from deskmate.privacy.marks import Markable

KINDS = ("conversation", "document", "folder", "fact", "space")


@click.group(cls=Group)
def privacy() -> None:
    """Keep things on this computer, and read what was sent."""


def _naming(command: Callable[..., None]) -> Callable[..., None]:
    kind = click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
    return kind(click.argument("name")(click.pass_obj(command)))


def _thing(shell: Shell, kind: str, name: str) -> "Markable":
    if kind == "space":
        shell.space = shell.app.space(name)
        return None
    if kind == "fact":
        if not name.isdecimal() or len(name) > 18:
            raise click.UsageError("A fact goes by its number, which `deskmate memory list` shows.")
        return shell.space.facts.get(int(name))
    return shell.space.conversations.get(name) if kind == "conversation" else name


@privacy.command()
@_naming
def mark(shell: Shell, kind: str, name: str) -> None:
    """Mark something local-only, with all that is made from it. NAME is a name, a path or a fact's number."""
    thing = _thing(shell, kind, name)
    shell.space.privacy.mark(thing)


@privacy.command()
@_naming
def unmark(shell: Shell, kind: str, name: str) -> None:
    """Take a local-only mark away."""
    thing = _thing(shell, kind, name)
    if not shell.space.privacy.unmark(thing):
        raise click.ClickException(f"The {kind} has no mark of its own. `deskmate privacy list` shows the marks.")


@privacy.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List the local-only marks."""
    for found in shell.space.privacy.marks():
        row = {"kind": found.ref.kind, "id": found.ref.id, "label": found.label}
        shell.show(row, f"{found.ref.kind:13} {found.label or '(deleted; what was made from it stays local-only)'}")


@privacy.command()
@click.option("-n", "count", type=click.IntRange(1, 10_000), default=10, metavar="N", help="How many requests.")
@click.pass_obj
def log(shell: Shell, count: int) -> None:
    """Show the latest requests to remote models as they were sent, and what `mcp` gave to other programs."""
    for sent in reversed(shell.space.privacy.sent(count)):
        body = json.loads(sent.body) if sent.body else None
        row = {"time": sent.time.isoformat(), "profile": sent.profile, "purpose": sent.purpose, "url": sent.url}
        heading = f"{sent.time:%Y-%m-%d %H:%M:%S}  {sent.purpose} to {sent.profile}, {sent.url}"
        shell.show(row | {"body": body}, f"{heading}\n{'(forgotten)' if body is None else readable(body)}\n")


def readable(body: dict[str, Any]) -> str:
    options = json.dumps({name: value for name, value in body.items() if name != "messages"}, ensure_ascii=False)
    turns = (f"[{turn['role']}] {turn.get('content') or ''}" for turn in body.get("messages", ()))
    return "\n".join([options, *turns])


@click.command(cls=Command)
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False), required=False)
@click.pass_obj
def offline(shell: Shell, state: str | None) -> None:
    """Show or set the switch that stops all use of the network."""
    if state:
        shell.app.settings.change(offline=state == "on")
    on = shell.app.settings.read().offline
    shell.show({"offline": on}, "Offline: Deskmate uses no network." if on else "Deskmate may use the network.")


COMMANDS = [privacy, offline]
