"""CSV and TSV. Values stay as they are written: only a whole column tells what its dates and decimal marks mean."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from deskmate.library.readers import limits, tables
from deskmate.library.readers.file import File
from deskmate.records import Section

LOOSE_LINES = 50


def read(file: File) -> Iterator[Section]:
    csv.field_size_limit(limits.TEXT_BYTES)
    text = file.text()
    if hint := re.match(r'"?sep=(.)"?\n', text):  # Excel's own way to name the separator
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = max("\t;,|", key=lambda separator: _fit(text[:100_000], separator))
    yield from tables.sections(_rows(text, separator))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """A quotation mark that is never closed is part of its cell. Left to itself, csv reads on to the next one."""
    lines = text.removesuffix("\n").split("\n")
    at = width = 0
    while at < len(lines):
        start, following = at, (lines[number] + "\n" for number in range(at, len(lines)))
        reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            for row in reader:
                end = start + reader.line_num
                if end > at + 1 and _are_rows(lines[at:end], separator, width, len(row)):
                    break
                yield row
                at, width = end, len(row) if len(row) > 1 else width
        if at < len(lines):
            row, count = _loose(lines, at, separator, width)
            yield row
            at += count


def _are_rows(lines: list[str], separator: str, width: int, joined: int) -> bool:
    """Whether lines between two marks, as in `"Tides` and `Pipe 12"`, are each a whole row by themselves."""
    rows = [line.split(separator) for line in lines if line]
    if width < 2 or any(len(row) != width for row in rows):
        return False
    figures = {tuple(cell[:1].isdigit() for cell in row) for row in rows}
    return joined != width or separator == "\t" or (len(figures) == 1 and any(figures.pop()))


def _loose(lines: list[str], at: int, separator: str, width: int) -> tuple[list[str], int]:
    """A row that breaks the rules of quoting, and the number of its lines."""
    # Spaces after a closing mark are a small fault, which a cell of several lines may have too.
    ahead = (line + "\n" for line in lines[at : at + LOOSE_LINES])
    mark = re.escape(separator)
    trimmed = (re.sub(rf'" +(?={mark}|$)', '"', line) for line in ahead)
    reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        row = next(reader)
        if reader.line_num == 1 or not _are_rows(lines[at : at + reader.line_num], separator, width, len(row)):
            return row, reader.line_num
    # A quoted cell ends with a mark before a separator, unless another quoted cell begins first.
    cell = re.compile(rf'(?:^|{mark})(?: *"((?:(?!{mark}").)*?)" *(?={mark}|$)|([^{mark}]*))')
    cells = cell.findall(f" {lines[at]}")
    return [quoted.replace('""', '"') or plain for quoted, plain in cells], 1


def _fit(text: str, separator: str) -> tuple[int, int]:
    """The right separator gives most rows the same number of cells. csv.Sniffer is misled by titles."""
    widths = Counter(len(row) for row in islice(_rows(text, separator), 200) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
