"""Turns the last outputs of a run into a text or a table, and saves it."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from deskmate.assistants.templates import as_text
from deskmate.errors import DeskmateError
from deskmate.extraction import Row, write_rows
from deskmate.extraction.rows import ENDINGS
from deskmate.files import check_export_target, replacing
from deskmate.markup import inert
from deskmate.workflows.definition import Workflow
from deskmate.workflows.events import Result, Trouble
from deskmate.workflows.items import Item

TEXT_ENDINGS = (".txt", ".md")


def gather(workflow: Workflow, lists: Mapping[str, Sequence[Item]], troubles: Sequence[Trouble]) -> Result:
    items = sorted((item for name in workflow.output for item in lists[name]), key=lambda one: [*one.place.values()])
    if workflow.gives_table:
        return Result(tuple(Row(item.source, item.value, item.error) for item in items), None, tuple(troubles))
    rows = [
        Row(source, "\n\n".join(f"[Missing: {one.error}]" if one.error else as_text(one.value) for one in parts))
        for source, parts in groupby(items, lambda item: item.source)
    ]
    texts = [f"# {Path(row.source).name}\n\n{row.data}" if row.source and rows[1:] else row.data for row in rows]
    return Result(tuple(rows), "\n\n".join(texts), tuple(troubles))


def check_target(workflow: Workflow, path: Path, database: Path | None) -> None:
    check_export_target(path, database)
    endings = ENDINGS if workflow.gives_table else (*TEXT_ENDINGS, *ENDINGS)
    if path.suffix.lower() not in endings:
        raise DeskmateError(f"The name of {path} must end in one of {', '.join(endings)}.")


def save(result: Result, path: Path) -> None:
    if result.text is None or path.suffix.lower() in ENDINGS:
        write_rows(result.rows, path)
    else:
        text = inert(result.text) if path.suffix.lower() == ".md" else result.text
        with replacing(path) as file:
            file.write(f"{text}\n".encode("utf-8", "replace"))
