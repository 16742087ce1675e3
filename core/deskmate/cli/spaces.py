import click

from deskmate.cli.shell import Group, Shell


@click.group(cls=Group)
def spaces() -> None:
    """Keep parts of your life apart. Nothing crosses between spaces; --space chooses one."""


@spaces.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List the spaces. The first is the default."""
    for name in shell.app.spaces.names():
        shell.show({"name": name}, name)


@spaces.command()
@click.argument("name")
@click.pass_obj
def create(shell: Shell, name: str) -> None:
    """Start an empty space."""
    shell.app.spaces.create(name)


@spaces.command()
@click.argument("name")
@click.argument("new_name")
@click.pass_obj
def rename(shell: Shell, name: str, new_name: str) -> None:
    """Give a space a new name."""
    shell.app.spaces.rename(name, new_name)


@spaces.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_obj
def delete(shell: Shell, name: str, yes: bool) -> None:
    """Delete a space with its conversations, facts and library."""
    shell.app.spaces.id_of(name)
    shell.confirm(f"Delete the space '{name}' and all that it holds?", yes)
    shell.app.spaces.delete(name)


COMMANDS = [spaces]
