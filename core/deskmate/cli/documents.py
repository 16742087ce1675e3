import sys
from dataclasses import asdict

import click

from deskmate.cli.shell import Command, Shell, place


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH…")
@click.pass_obj
def add(shell: Shell, paths: tuple[str, ...]) -> None:
    """Add files and folders to the library."""
    failed = False
    for added in shell.space.library.add(paths, shell.progress):
        shell.show(asdict(added), f"{added.status:9} {added.source}" + (f": {added.error}" if added.error else ""))
        failed |= added.status == "failed"
    if failed:
        shell.notice("Error: Some files could not be added.")
        sys.exit(1)


@click.command(cls=Command)
@click.argument("path")
@click.pass_obj
def remove(shell: Shell, path: str) -> None:
    """Take a file or folder out of the library. The file itself stays."""
    count = shell.space.library.remove(path)
    shell.show({"removed": count}, f"Documents removed: {count}")


@click.command(cls=Command)
@click.argument("text")
@click.option("-k", "count", type=click.IntRange(1, 1000), default=5, metavar="N", help="How many passages.")
@click.pass_obj
def search(shell: Shell, text: str, count: int) -> None:
    """Find the passages that best match TEXT."""

    def handle(line: str) -> None:
        passages = [found.passage for found in shell.space.search.find(line, count)]
        shell.show(
            {"passages": [{"source": p.source, "page": p.page, "text": p.text} for p in passages]},
            "\n\n".join(f"{place(p.source, p.page)}\n{p.text}" for p in passages) or "Nothing was found.",
        )

    shell.each(text, handle)


@click.command(cls=Command)
@click.argument("text")
@click.pass_obj
def ask(shell: Shell, text: str) -> None:
    """Answer TEXT from the documents alone, with quotes."""

    def handle(line: str) -> None:
        answer = shell.space.ask(line)
        quotes = (f"  {place(c.source, c.page)}: “{c.quote}”" for c in answer.citations)
        shell.show(asdict(answer), "\n".join([answer.answer, *quotes]))

    shell.each(text, handle)


COMMANDS = [add, remove, search, ask]
