from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from deskmate.cli.shell import Command, Shell, place

if TYPE_CHECKING:
    from deskmate.chat.summaries import Point


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH…")
@click.pass_obj
def summarise(shell: Shell, paths: tuple[str, ...]) -> None:
    """Summarise files or folders of the library, with page references."""
    from deskmate.library.scope import Scope

    digest = shell.space.digests.summarise(Scope(paths), shell.progress)
    if digest.unread:
        shell.notice(f"Documents left out because they are unread: {len(digest.unread)}. See `deskmate library list`.")
    named = digest.documents > 1
    parts = [
        " ".join(_lines(digest.overview, named)),
        "\n".join(f"- {line}" for line in _lines(digest.points, named)),
        f"Drawn from {digest.documents} documents." if named else "",
    ]
    shell.show(asdict(digest), "\n\n".join(filter(None, parts)))


@click.command(cls=Command)
@click.argument("first")
@click.argument("second")
@click.argument("question")
@click.pass_obj
def compare(shell: Shell, first: str, second: str, question: str) -> None:
    """Show what two files or folders of the library say on QUESTION, with quotes."""
    from deskmate.text import shorten

    comparison = shell.space.digests.compare(first, second, question)
    lines = []
    for side in (comparison.first, comparison.second):
        if side.answer:
            lines.append(f"{side.name}: {side.answer.text}")
            lines += [f"  {place(c.source, c.page, c.place)}: “{c.quote}”" for c in side.answer.citations]
        elif near := side.nearest:
            lines.append(f"{side.name}: No answer was found.")
            lines.append(f"  Nearest: {place(near.source, near.page, near.place)}: {shorten(near.text, 160)}")
    shell.show(asdict(comparison), "\n".join([*lines, comparison.verdict]))


def _lines(points: Iterable["Point"], named: bool) -> Iterable[str]:
    for point in points:
        places = dict.fromkeys(place(c.source if named else "", c.page, c.place) for c in point.citations)
        yield f"{point.text} ({'; '.join(places)})" if any(places) else point.text


COMMANDS = [summarise, compare]
