"""Write docs/commands.md from the commands' own help. Run it with .venv's Python."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click

from deskmate.cli import root

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
OPENING = """\
<!-- Written by packaging/reference.py from the commands' help. Change that, and run it again. -->

# Commands

{index}

- `-` in place of the TEXT of `chat`, `ask`, `search`, `recall` or `extract` reads one text a line from standard input.
- Results go to standard output, and progress and notices to standard error.
- The exit status is 0 when done, 1 after a failure, and 2 for wrong usage.

`deskmate --version` prints the version. Every command takes `--help` and these options, anywhere on the line:

{common}"""


def page() -> str:
    context = click.Context(root, info_name=root.name)
    common = [option for option in _options(root) if option.name != "version"]
    names = sorted(root.commands)
    index = " · ".join(f"[{name}](#{name})" for name in names)
    parts = [OPENING.format(index=index, common=_table(common, context))]
    for name in names:
        parts += [f"## {name}", *_describe(root.commands[name], context, {option.name for option in common})]
    return "\n\n".join(parts) + "\n"


def _describe(command: click.Command, parent: click.Context, common: set[str | None]) -> Iterator[str]:
    context = click.Context(command, info_name=command.name, parent=parent)
    text = inspect.cleandoc(command.help or "")
    if isinstance(command, click.Group):
        yield text
        for inner in command.commands.values():
            yield from _describe(inner, context, common)
        return
    arguments = [piece for parameter in command.params for piece in parameter.get_usage_pieces(context)]
    yield f"**`{' '.join([context.command_path, *arguments])}`**<br>\n{text}"
    if options := [option for option in _options(command) if option.name not in common]:
        yield _table(options, context)


def _options(command: click.Command) -> list[click.Option]:
    return [parameter for parameter in command.params if isinstance(parameter, click.Option)]


def _table(options: list[click.Option], context: click.Context) -> str:
    rows = ["| Option | Meaning |", "|---|---|"]
    for option in options:
        if record := option.get_help_record(context):
            default = f" {option.default} by default." if type(option.default) in (int, str) else ""
            meaning = f"{option.help}{' Required.' * option.required}{default}"
            cells = (cell.replace("|", r"\|") for cell in (f"`{record[0]}`", meaning))
            rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
