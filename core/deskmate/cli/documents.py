from dataclasses import asdict

import click

from deskmate.cli.shell import Command, Shell, place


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


COMMANDS = [search, ask]
