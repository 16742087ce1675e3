"""CSV and TSV. Values stay as they are written: only a whole column tells what its dates and decimal marks mean."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from deskmate.library.readers import limits, tables
from deskmate.library.readers.file import File
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    csv.field_size_limit(limits.TEXT_BYTES)
    text = file.text()
    if hint := re.match(r'"?sep=(.)"?\n', text):  # Excel's own way to name the separator
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = max("\t;,|", key=lambda separator: _fit(text[:100_000], separator))
    yield from tables.sections(_rows(text, separator))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """The right separator gives most rows the same number of cells. csv.Sniffer is misled by titles."""
    widths = Counter(len(row) for row in islice(_rows(text, separator), 200) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
