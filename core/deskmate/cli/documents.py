"""The commands that search, ask, summarise and compare documents."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from datetime import datetime
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.shell import Command, Shell, place

if TYPE_CHECKING:
    from deskmate.chat.summaries import Comparison, DocumentSummary, Point


def scoped(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the filters on documents, and hands them to the command as `scope`."""
    day = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])

    @click.option("--in", "places", multiple=True, metavar="PATH", help="Only this file or folder; repeatable.")
    @click.option("--type", "types", multiple=True, metavar="ENDING", help="Only this type, such as pdf; repeatable.")
    @click.option("--since", type=day, metavar="DATE", help="Only files changed, or mail sent, on or after this day.")
    @click.option("--until", type=day, metavar="DATE", help="Only files changed, or mail sent, on or before this day.")
    @click.option(
        "--from", "senders", multiple=True, metavar="SENDER", help="Only mail from this name or address; repeatable."
    )
    @wraps(command)
    def with_scope(
        *args: Any,
        places: tuple[str, ...],
        types: tuple[str, ...],
        since: datetime | None,
        until: datetime | None,
        senders: tuple[str, ...],
        **rest: Any,
    ) -> None:
        from deskmate.library.scope import Scope

        command(
            *args, scope=Scope(places, types, since and since.date(), until and until.date(), senders=senders), **rest
        )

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
        for row, passage in zip(rows, passages, strict=True):
            if passage.seconds is not None:
                row["seconds"] = passage.seconds
        lines = (f"{place(p.source, p.page, p.place)}\n{p.text}" for p in passages)
        shell.show({"passages": rows}, "\n\n".join(lines) or "Nothing was found.")

    shell.each(text, handle)


@click.command(cls=Command)
@click.argument("text")
@click.option("--thorough", is_flag=True, help="Read more of the documents, and all of a long text.")
@scoped
@click.pass_obj
def ask(shell: Shell, text: str, thorough: bool, scope: Any) -> None:
    """Answer TEXT from the documents alone, with quotes.

    Each question stands alone. For follow-up questions, use `chat --documents-only`.
    """
    from deskmate.text import shorten

    def handle(line: str) -> None:
        answer = shell.space.ask(line, scope, thorough=thorough)
        lines = [answer.answer, *(f"  {place(c.source, c.page, c.place)}: “{c.quote}”" for c in answer.citations)]
        lines += [f"  Nearest: {place(p.source, p.page, p.place)}: {shorten(p.text, 160)}" for p in answer.nearest]
        row = {
            "found": answer.found,
            "answer": answer.answer,
            "citations": [asdict(citation) for citation in answer.citations],
            "nearest": [{"source": p.source, "page": p.page, "text": p.text} for p in answer.nearest],
            "steps": [asdict(step) for step in answer.steps],
        }
        shell.show(row, "\n".join(lines))

    shell.each(text, handle)


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH…")
@click.option("--thorough", is_flag=True, help="Read all of the text, however long that takes.")
@click.option("--again", is_flag=True, help="Write a new summary in place of the one that is kept.")
@click.pass_obj
def summarise(shell: Shell, paths: tuple[str, ...], thorough: bool, again: bool) -> None:
    """Summarise files or folders of the library, with page references.

    Of a long text it reads a part, and says what it skipped. The summary is kept until the text changes.
    """
    from deskmate.library.scope import Scope

    summary = shell.space.summaries.summarise(Scope(paths), shell.progress, thorough=thorough, again=again)
    named = summary.documents > 1
    parts = [
        " ".join(_lines(summary.overview, named)),
        "\n".join(f"- {line}" for line in _lines(summary.points, named)),
        f"Drawn from {summary.documents} documents." if named else "",
    ]
    _show(shell, summary, "\n\n".join(filter(None, parts)))


@click.command(cls=Command)
@click.argument("first")
@click.argument("second")
@click.argument("question", default="", metavar="[QUESTION]")
@click.option("--thorough", is_flag=True, help="Read more for QUESTION or, without one, all of both.")
@click.pass_obj
def compare(shell: Shell, first: str, second: str, question: str, thorough: bool) -> None:
    """Compare two files or folders of the library: on QUESTION with quotes, or as wholes."""
    from deskmate.text import shorten

    comparison = shell.space.summaries.compare(first, second, question, shell.progress, thorough=thorough)
    lines = []
    for side in (comparison.first, comparison.second):
        if side.answer:
            lines.append(f"{side.name}: {side.answer.text}")
            lines += [f"  {place(c.source, c.page, c.place)}: “{c.quote}”" for c in side.answer.citations]
        elif near := side.nearest:
            lines.append(f"{side.name}: No answer was found.")
            lines.append(f"  Nearest: {place(near.source, near.page, near.place)}: {shorten(near.text, 160)}")
        elif comparison.question:
            lines.append(f"{side.name}: No answer was found.")
    lines += [comparison.verdict, *(f"- {line}" for line in _lines(comparison.points, named=True))]
    _show(shell, comparison, "\n".join(filter(None, lines)))


def _show(shell: Shell, result: "DocumentSummary | Comparison", text: str) -> None:
    """With what was left out."""
    if result.unread:
        shell.notice(f"Documents left out because they are unread: {len(result.unread)}. See `deskmate library list`.")
    skipped = f"\n\nThis quick reading skipped {result.skipped}. --thorough reads it all." if result.skipped else ""
    shell.show(asdict(result), text + skipped)


def _lines(points: Iterable["Point"], named: bool) -> Iterable[str]:
    for point in points:
        places = dict.fromkeys(place(c.source if named else "", c.page, c.place) for c in point.citations)
        yield f"{point.text} ({'; '.join(places)})" if any(places) else point.text


COMMANDS = [search, ask, summarise, compare]
