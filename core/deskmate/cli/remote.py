import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.shell import Group, Shell

if TYPE_CHECKING:
    from deskmate.models.profiles import Profile

_name = click.argument("name", required=False)


@click.group(cls=Group)
def remote() -> None:
    """Set up models on OpenAI-compatible servers."""


@remote.command("set")
@_name
@click.option("--url", metavar="URL", help="The server's address. Most presets have one.")
@click.option("--model", metavar="NAME", help="The model's name on the server.")
@click.option("--preset", metavar="NAME", help="The kind of server: see `remote presets`.")
@click.option("--own/--not-own", default=None, help="Whether the server is yours, so that upkeep may use it.")
@click.option("--price-in", type=float, metavar="PRICE", help="For a million prompt tokens.")
@click.option("--price-out", type=float, metavar="PRICE", help="For a million reply tokens.")
@click.option("--context", "context_size", type=int, metavar="TOKENS", help="How much the model reads at once.")
@click.option("--timeout", type=float, metavar="SECONDS", help="How long the model may stay silent.")
@click.pass_obj
def set_(shell: Shell, /, name: str | None, **options: Any) -> None:
    """Add the profile NAME or change it. Without NAME, the default one."""
    with _following_keys(shell):
        profile = shell.app.profiles.change(name, **{key: value for key, value in options.items() if value is not None})
    _show(shell, profile)
    server = profile.server
    if server.url.startswith("http:") and not server.on_this_computer:
        shell.notice(f"What goes to {server.host} is not encrypted, the key included. Use https:// if you can.")
    _fetch_table(shell)


@remote.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List the profiles, the default one first."""
    for profile in (profiles := shell.app.profiles.all()):
        _show(shell, profile)
    if not profiles:
        shell.notice("No remote model is set up.")


@remote.command()
@click.argument("name")
@click.pass_obj
def remove(shell: Shell, name: str) -> None:
    """Remove the profile NAME and its key."""
    shell.app.profiles.remove(name)
    shell.show({"removed": name}, f"Removed {name}.")


@remote.command()
@click.argument("name")
@click.pass_obj
def use(shell: Shell, name: str) -> None:
    """Make NAME the default profile."""
    with _following_keys(shell):
        shell.app.profiles.set_default(name)
    _show(shell, shell.app.profiles.get(name))


@remote.command()
@_name
@click.pass_obj
def key(shell: Shell, name: str | None) -> None:
    """Save a profile's key in the system keyring. It is asked for, or read from standard input."""
    profiles = shell.app.profiles
    if name and not profiles.find(name):  # It may be the key itself, so it is not repeated.
        raise click.UsageError("No profile has that name. The key is never an argument: it is asked for.")
    profile = profiles.get(name)
    question = f"API key for {profile.server.host}"
    given = click.prompt(question, hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.read()
    profiles.set_key(profile, given)
    shell.show({"name": profile.name, "saved": True}, f"The key for {profile.name} is in the system keyring.")


@remote.command()
@_name
@click.pass_obj
def models(shell: Shell, name: str | None) -> None:
    """List the models on a profile's server."""
    for model in shell.app.gate.probe(shell.app.profiles.get(name)).models():
        shell.show({"model": model}, model)


@remote.command()
@_name
@click.pass_obj
def test(shell: Shell, name: str | None) -> None:
    """Test a profile's address, key and model, and try a tool call."""
    profile = shell.app.profiles.get(name)
    trouble = shell.app.gate.test(profile)
    tools = f"The test of tools failed: {trouble}" if trouble else "Tools work."
    row = {"name": profile.name, "ok": True, "tools": not trouble, "tools_error": trouble}
    shell.show(row, f"{profile.server.model} at {profile.server.host} answers. {tools}")
    _fetch_table(shell)


@remote.command()
@click.pass_obj
def presets(shell: Shell) -> None:
    """List the kinds of server that Deskmate knows."""
    from deskmate_models import remote

    for name, preset in remote.presets().items():
        row = {"name": name, "title": preset.title, "url": preset.url or None, "context_size": preset.context_size}
        shell.show(row, f"{name:<13} {preset.title:<34} {preset.url or 'your own address'}")


def _show(shell: Shell, profile: "Profile") -> None:
    row = asdict(profile)
    server = row.pop("server")
    default = profile == shell.app.profiles.get(None)
    marks = [mark for mark, holds in (("default", default), ("your own: upkeep may use it", profile.own)) if holds]
    text = f"{profile.name}: {profile.server.model} at {profile.server.url}"
    row |= server | {"default": default, "key_variable": shell.app.profiles.variable(profile)}
    shell.show(row, f"{text} ({', '.join([*marks, 'key variable: ' + row['key_variable']])})")


@contextmanager
def _following_keys(shell: Shell) -> Iterator[None]:
    """A key in a variable cannot be dropped, as a saved one is, so the user hears where it will go."""
    before = shell.app.profiles.variables()
    yield
    for variable, profile in shell.app.profiles.variables().items():
        if variable in before and before[variable].server.origin != profile.server.origin:
            old, new = before[variable].server.host, profile.server.host
            shell.notice(f"{variable} now serves {new}. If its key is for {old}, change it before the next request.")


def _fetch_table(shell: Shell) -> None:
    from deskmate_models.remote import RemoteError, fetch_table

    if not shell.app.settings.read().offline:
        try:
            fetch_table()
        except RemoteError as error:
            shell.notice(str(error))


COMMANDS = [remote]
