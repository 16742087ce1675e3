import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.chat import with_writer
from deskmate.cli.shell import Command, Shell, target, with_force

if TYPE_CHECKING:
    from deskmate.extraction import Row


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option("--schema", "source", required=True, metavar="FILE", help="A JSON Schema, or list, date or choice:a,b,c.")
@click.option("--file", "paths", multiple=True, metavar="PATH", help="A file or folder, in place of TEXT; repeatable.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="With --file, write a .csv or .jsonl.")
@with_force
@with_writer
@click.pass_obj
def extract(
    shell: Shell,
    text: str | None,
    source: str,
    paths: tuple[str, ...],
    out: Path | None,
    force: bool,
    remote: str | bool | None,
) -> None:
    """Turn TEXT, or files, into data that is valid under a JSON Schema."""
    from deskmate.extraction import load_schema, write_rows

    if (text is None) == (not paths):
        raise click.UsageError("Give either TEXT or --file.")
    if out and not paths:
        raise click.UsageError("--out goes with --file.")
    if out and out.expanduser().resolve() in (Path(path).expanduser().resolve() for path in paths):
        raise click.UsageError("--out names a file that is to be read.")
    out = out and target(out, force)
    schema, extractor, failed = load_schema(source), shell.space.extractor, []

    def show(line: str) -> None:
        data = extractor.text(line, schema, remote=remote or False)
        shell.show({"data": data}, _pretty(data))

    def rows() -> Iterator["Row"]:
        for row in extractor.files(paths, schema, remote=remote or False, on_progress=shell.progress, leave_out=out):
            if row.error:
                failed.append(row)
                shell.notice(f"Error: {row.source}: {row.error}")
            shell.show(vars(row), "" if out or row.error else f"{row.source}\n{_pretty(row.data)}")
            yield row

    if text is not None:
        shell.each(text, show)
    elif out:
        write_rows(rows(), out)
        shell.notice(f"Wrote {out}.")
    else:
        list(rows())
    if failed:
        sys.exit(1)


def _pretty(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2)


COMMANDS = [extract]
