"""What a run tells as it goes, and the text or table that it ends with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from deskmate.assistants.templates import as_text
from deskmate.errors import DeskmateError
from deskmate.extraction import Row, write_rows
from deskmate.extraction.tables import ENDINGS
from deskmate.files import check_export_target, replacing
from deskmate.markup import inert
from deskmate.text import clock
from deskmate.workflows.definition import Workflow
from deskmate.workflows.items import Item

TEXT_ENDINGS = (".txt", ".md")


@dataclass(frozen=True)
class Resumed:
    """An earlier run was cut short, and this many of its outputs are used again."""

    outputs: int


@dataclass(frozen=True)
class Working:
    """Comes before a step's first item and after each. Reading the files is step 0."""

    step: str
    number: int
    steps: int
    done: int
    total: int


@dataclass(frozen=True)
class Trouble:
    """Part of the result is missing or cut short. The run goes on."""

    source: str  # a file, or empty
    message: str


@dataclass(frozen=True)
class Result:
    """The last event. A workflow that ends in an extraction gives a table, and any other a text."""

    rows: tuple[Row, ...]  # of a text, one for each file that has a part of its own
    text: str | None  # None for a table
    troubles: tuple[Trouble, ...]


RunEvent = Resumed | Working | Trouble | Result


def gather(workflow: Workflow, lists: Mapping[str, Sequence[Item]], troubles: Sequence[Trouble]) -> Result:
    items = sorted((item for name in workflow.output for item in lists[name]), key=lambda one: [*one.place.values()])
    if workflow.gives_table:
        return Result(tuple(Row(item.source, _data(item), item.error) for item in items), None, tuple(troubles))
    rows = [
        Row(source, "\n\n".join(f"[Missing: {one.error}]" if one.error else as_text(one.value) for one in parts))
        for source, parts in groupby(items, lambda item: item.source)
    ]
    texts = [f"# {Path(row.source).name}\n\n{row.data}" if row.source and rows[1:] else row.data for row in rows]
    return Result(tuple(rows), "\n\n".join(texts), tuple(troubles))


def _data(item: Item) -> object:
    """What comes from a part of a recording gets its time, unless a field has that name."""
    if item.seconds is None or not isinstance(item.value, dict):
        return item.value
    return {"time": clock(item.seconds), **item.value}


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
