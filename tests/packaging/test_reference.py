import click
import reference

from deskmate.cli import root


def every(command):
    yield command
    for inner in getattr(command, "commands", {}).values():
        yield from every(inner)


def test_the_command_reference_matches_the_code():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run .venv/bin/python packaging/reference.py"


def test_every_command_and_option_has_help():
    for command in every(root):
        for described in (command, *(option for option in command.params if isinstance(option, click.Option))):
            assert (described.help or "").strip().endswith("."), f"{command.name}: {described.name}"
