from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.shell import Command, Group, Shell

if TYPE_CHECKING:
    from deskmate.tools.mcp_config import McpServer


@click.command(cls=Command)
@click.pass_obj
def mcp(shell: Shell) -> None:
    """Let another program search your memory and documents, by MCP on standard input and output."""
    space = shell.space
    from deskmate.tools.mcp_server import server_of

    server_of(space.tools(), shell.app.gate.store, space.id, shell.app.settings).run()


@click.group(cls=Group)
def servers() -> None:
    """Set up MCP servers, whose tools your assistants can use."""


def _pairs(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if not all(pair.find("=") > 0 for pair in given):
        raise click.BadParameter("write it as NAME=VALUE.")
    return dict(pair.split("=", 1) for pair in given)


@servers.command("set")
@click.argument("name")
@click.argument("program", nargs=-1, metavar="[-- COMMAND [ARGUMENT]...]")
@click.option("--url", metavar="URL", help="The server's address, in place of a command.")
@click.option("--env", multiple=True, callback=_pairs, metavar="NAME=VALUE", help="For the command's environment.")
@click.option("--header", "headers", multiple=True, callback=_pairs, metavar="NAME=VALUE", help="For each request.")
@click.option("--timeout", type=float, metavar="SECONDS", help="How long it may take to start, and for each call.")
@click.pass_obj
def set_(shell: Shell, /, name: str, program: tuple[str, ...], **options: Any) -> None:
    """Add the server NAME, or replace it. A command will run in the current folder."""
    command, *args = program or ("",)
    options["cwd"] = str(Path.cwd()) if command else ""
    _show(shell, shell.app.mcp_servers.put(name, command=command, args=args, **options))


@servers.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List the servers, without starting them."""
    for server in shell.app.mcp_servers.all():
        _show(shell, server)
    for problem in shell.app.mcp_servers.problems():
        shell.notice(problem)
    if not shell.app.mcp_servers.names():
        shell.notice("No MCP server is set up.")


@servers.command()
@click.argument("name")
@click.pass_obj
def remove(shell: Shell, name: str) -> None:
    """Remove the server NAME."""
    shell.app.mcp_servers.remove(name)
    shell.show({"removed": name}, f"Removed {name}.")


@servers.command()
@click.argument("name")
@click.pass_obj
def test(shell: Shell, name: str) -> None:
    """Start the server NAME and list its tools."""
    for tool in (tools := shell.app.mcp_servers.test(name)):
        row = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
        shell.show(row, f"{tool.name}: {tool.description}")
    if not tools:
        shell.notice("The server answers, but has no tools.")


def _show(shell: Shell, server: "McpServer") -> None:
    """Without its variables and headers, which may be secret."""
    text = f"{server.name}: {server.target}" + (" (disabled)" if server.disabled else "")
    shell.show(server.model_dump(mode="json", exclude={"env", "headers"}), text)


COMMANDS = [mcp, servers]
