from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from functools import wraps
from typing import Any

import click

from deskmate.cli.shell import Command, Shell, place


def scoped(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the filters on documents, and hands them to the command as `scope`."""
    day = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])

    @click.option("--in", "places", multiple=True, metavar="PATH", help="Only this file or folder; repeatable.")
    @click.option("--type", "types", multiple=True, metavar="ENDING", help="Only this type, such as pdf; repeatable.")
    @click.option("--since", type=day, metavar="DATE", help="Only files changed on or after this day.")
    @click.option("--until", type=day, metavar="DATE", help="Only files changed on or before this day.")
    @wraps(command)
    def with_scope(
        *args: Any,
        places: tuple[str, ...],
        types: tuple[str, ...],
        since: datetime | None,
        until: datetime | None,
        **rest: Any,
    ) -> None:
        from deskmate.library.scope import Scope

        command(*args, scope=Scope(places, types, since and since.date(), until and until.date()), **rest)

    return with_scope


@click.command(cls=Command)
@click.argument("text")
@click.option("-k", "count", type=click.IntRange(1, 1000), default=5, metavar="N", help="How many passages.")
@scoped
@click.pass_obj
def search(shell: Shell, text: str, count: int, scope: Any) -> None:
    """Find the passages that best match TEXT."""

    def handle(line: str) -> None:
        passages = [found.passage for found in shell.space.search.find(line, count, scope)]
        rows = [{name: getattr(p, name) for name in ("source", "page", "place", "heading", "text")} for p in passages]
        lines = (f"{place(p.source, p.page, p.place)}\n{p.text}" for p in passages)
        shell.show({"passages": rows}, "\n\n".join(lines) or "Nothing was found.")

    shell.each(text, handle)


@click.command(cls=Command)
@click.argument("text")
@scoped
@click.pass_obj
def ask(shell: Shell, text: str, scope: Any) -> None:
    """Answer TEXT from the documents alone, with quotes.

    Each question stands alone. For follow-up questions, use `chat --documents-only`.
    """
    from deskmate.text import shorten

    def handle(line: str) -> None:
        answer = shell.space.ask(line, scope)
        lines = [answer.answer, *(f"  {place(c.source, c.page, c.place)}: “{c.quote}”" for c in answer.citations)]
        lines += [f"  Nearest: {place(p.source, p.page, p.place)}: {shorten(p.text, 160)}" for p in answer.nearest]
        row = {
            "found": answer.found,
            "answer": answer.answer,
            "citations": [asdict(citation) for citation in answer.citations],
            "nearest": [{"source": p.source, "page": p.page, "text": p.text} for p in answer.nearest],
        }
        shell.show(row, "\n".join(lines))

    shell.each(text, handle)


COMMANDS = [search, ask]
