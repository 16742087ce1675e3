from typing import get_args

import click

from deskmate.cli.shell import Group, Shell
from deskmate_models import Role


@click.group(cls=Group)
def models() -> None:
    """Choose the models."""


@models.command()
@click.argument("role", type=click.Choice(get_args(Role), case_sensitive=False))
@click.argument("name")
@click.pass_obj
def use(shell: Shell, role: Role, name: str) -> None:
    """Use NAME: a catalogue name, a Hugging Face repository or a local path."""
    name = shell.app.use_model(role, name)
    if role == "embedding":
        for space in shell.app.spaces.names():
            shell.app.space(space).catch_up(shell.progress)
    shell.show({"role": role, "name": name}, f"The {role} model is now {name}.")


COMMANDS = [models]
