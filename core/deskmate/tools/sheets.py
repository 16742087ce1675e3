"""Asks spreadsheets with SQL: the request in which a model writes the query, and the tool that runs it."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from heapq import nlargest
from threading import Event

from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.library.columns import Column, Table, Value
from deskmate.library.grid import pack_rows
from deskmate.library.readers.limits import CELLS
from deskmate.library.sheets import CITED_ROWS, Sheet
from deskmate.models.few_shot import few_shot
from deskmate.records import Block, Ref
from deskmate.store.queries import MAX_ROWS, Field, Outcome, named_in
from deskmate.text import fold, has_chinese, key_terms, shorten, stems, storable
from deskmate.tools.tool import Arguments, Tool
from deskmate_models import Request, Stopped, Turn
from deskmate_models.process import Child, ChildError

__all__ = ["Sheet", "sheet_request", "sheet_tool"]

LANE = "sheet"
QUERY_TOKENS = 300
QUERY_SECONDS = 10
LOAD_SECONDS = 40
QUERY_MEMORY = 2**30
DESCRIBED = 4000  # characters for all tables
FEW, SAMPLES, NAMED = 12, 3, 6  # values
VALUE_LENGTH, CELL_LENGTH, TURN_LENGTH, QUESTION_LENGTH = 60, 200, 400, 2000
PLACES = 6  # decimal places at most
WORKBENCH = "deskmate.store.queries:Workbench"
PROMPT = "tools/sheets.toml"
_IS = r" *(?:=|LIKE) *('[^'%][^']*')"
_AT_ONCE = re.compile(rf"\b(\w+){_IS} AND (?:(?:(?!\bOR\b)[^()])* AND )?\1{_IS}", re.IGNORECASE)


def sheet_request(
    sheets: Sequence[Sheet], question: str, earlier: Sequence[str] = (), fault: tuple[str, str] | None = None
) -> Request:
    """Its reply is the arguments of `sheet_tool`. It shows cells, so each sheet's `ref` is among its sources.

    `earlier` holds the last turns, and `fault` a query that failed, with its error.
    """
    prompt = packaged(PROMPT)
    question, earlier = shorten(question, QUESTION_LENGTH), [shorten(turn, TURN_LENGTH) for turn in earlier]
    words = _words(" ".join([question, *earlier]))
    described = _described(sheets, words)
    parts = [*described.values()]
    if earlier:
        parts.append(prompt["earlier"].format(turns="\n".join(earlier)))
    if named := _named(described, words):
        parts.append(prompt["named"].format(values="\n".join(named)))
    parts.append(prompt["question"].format(question=question))
    examples = [[prompt["question"].format(question=asked), _reply(sql)] for asked, sql in prompt["examples"]]
    examples[0][0] = f"{prompt['example_tables']}\n\n{examples[0][0]}"
    turns = few_shot(prompt["task"].format(today=date.today()), examples, storable("\n\n".join(parts)))
    if fault:
        turns += (Turn("assistant", _reply(fault[0])), Turn("user", prompt["fault"].format(error=fault[1])))
    return Request(turns, QUERY_TOKENS, schema=_parameters(), lane=LANE)


def sheet_tool(sheets: Sequence[Sheet]) -> Tool:
    """A faulty query raises. A sheet that cannot give the figure, whatever the query, says why in the block."""
    return Tool("sheet", packaged(PROMPT)["description"], _parameters(), partial(_run, sheets))


def _parameters() -> dict[str, object]:
    sql = {"type": "string", "description": packaged(PROMPT)["sql"]}
    return {"type": "object", "properties": {"sql": sql}, "required": ["sql"], "additionalProperties": False}


def _reply(sql: str) -> str:
    return json.dumps({"sql": storable(sql)}, ensure_ascii=False)


# The request


def _words(text: str) -> set[str]:
    """One Chinese character, or a small number, names too much."""
    return stems(term for term in key_terms(text) if len(term) > (2 if term.isdigit() else 1))


def _described(sheets: Sequence[Sheet], words: set[str]) -> dict[Sheet, str]:
    """Where not all fit, those that the question names. Their order stays, and with it the cached prompt."""
    chosen, room = dict[Sheet, str](), DESCRIBED
    for sheet in sorted(sheets, key=lambda sheet: -len(words & _words(" ".join([sheet.name, *sheet.header])))):
        text = _description(sheet, words)
        if (room := room - len(text)) < 0 and chosen:
            break
        chosen[sheet] = text
    return {sheet: chosen[sheet] for sheet in sheets if sheet in chosen}


def _description(sheet: Sheet, words: set[str]) -> str:
    table = sheet.table()
    columns = table.columns if table else []
    lines = {column.name: _column_line(column) for column in columns}
    if sum(map(len, lines.values())) > DESCRIBED:  # The first columns and those that are asked for keep their values.
        room, ranked = DESCRIBED, sorted(columns, key=lambda column: not words & _words(column.heading))
        for rank, column in enumerate(ranked):
            lines[column.name] = lines[column.name] if rank < FEW else f"  {column.name},"
            if (room := room - len(lines[column.name])) < 0:
                del lines[column.name]
    return "\n".join([f"CREATE TABLE {sheet.name} (", *lines.values(), ")"])


def _column_line(column: Column) -> str:
    counts = Counter(value for value in column.values if value is not None)
    if not counts:
        told = "empty"
    elif column.kind != "text":
        told = f"{_literal(min(counts))} to {_literal(max(counts))}"
        told += f", in {' or '.join(column.units[:FEW])}" if column.units else ""
    elif len(counts) <= FEW:
        told = f"one of {', '.join(map(_literal, sorted(map(str, counts))))}"
    else:
        told = f"such as {', '.join(_literal(value) for value, _ in counts.most_common(SAMPLES))}"
    kind = {"number": "REAL", "date": "DATE", "text": "TEXT"}[column.kind]
    return f"  {column.name} {kind}, -- {told}"


def _literal(value: Value) -> str:
    return "'" + shorten(value, VALUE_LENGTH).replace("'", "''") + "'" if isinstance(value, str) else f"{value:.15g}"


def _named(sheets: Iterable[Sheet], words: set[str]) -> list[str]:
    """The values that share words with the question, in columns that have too many to list."""
    groups: dict[tuple[str, frozenset[str]], list[str]] = defaultdict(list)
    for sheet in sheets:
        for column in table.columns if (table := sheet.table()) else ():
            values = dict.fromkeys(value for value in column.values if isinstance(value, str))
            for value in values if column.kind == "text" and len(values) > FEW else ():
                plain = fold(value) if has_chinese(value) else value.casefold()
                if any(word in plain for word in words) and (shared := frozenset(words & _words(value))):
                    groups[f"{sheet.name}.{column.name}", shared].append(value)
    lines: list[str] = []
    taken: list[tuple[str, frozenset[str]]] = []
    for name, shared in sorted(groups, key=lambda key: (-len(key[1]), len(groups[key]))):
        if len(lines) < NAMED and not any(shared < more for _, more in taken):
            found = sorted(groups[name, shared], key=len)
            rest = f" and {len(found) - SAMPLES} more" if len(found) > SAMPLES else ""
            lines.append(f"{name}: {', '.join(map(_literal, found[:SAMPLES]))}{rest}")
            taken.append((name, shared))
    return lines


# The tool


def _run(sheets: Sequence[Sheet], arguments: Arguments, stop: Event) -> list[Block]:
    sql = storable(arguments["sql"]).strip()
    words = named_in(sql)
    if not (wanted := [sheet for sheet in sheets if sheet.name.lower() in words]):
        raise DeskmateError(f"The query names none of the tables: {', '.join(sheet.name for sheet in sheets)}.")
    tables = {sheet: table for sheet in wanted if (table := sheet.table())}
    if large := [sheet for sheet in wanted if sheet not in tables]:
        return [_block(sql, large, [f"No result: the sheet has more than the limit of {CELLS:,} cells."])]
    try:
        with closing(Child("The query", WORKBENCH, memory_limit=QUERY_MEMORY)) as bench:
            outcome = _outcome(bench, sql, tables, stop, day_first=True)
            tables = {sheet: table for sheet, table in tables.items() if sheet.name in outcome.covered}
            read = [
                one
                for sheet, table in tables.items()
                for one in table.columns
                if (sheet.name, one.name) in outcome.read
            ]
            if unsure := [column for column in read if column.otherwise]:
                other = _outcome(bench, sql, tables, stop, day_first=False)
                outcome.rows = _as_written(outcome, unsure, day_first=True)
                if outcome.covered != other.covered or outcome.rows != _as_written(other, unsure, day_first=False):
                    return [_block(sql, tables, [_unsure_dates(unsure[0])])]
    except ChildError as error:
        if isinstance(error, Stopped):
            raise
        raise DeskmateError(str(error)) from error
    # "No row matches" would be read as a sum of nothing.
    if not any(outcome.covered.values()) and (both := _AT_ONCE.search(" ".join(sql.split()))) and both[2] != both[3]:
        raise DeskmateError(f"No row has both {both[2]} and {both[3]} in {both[1]}. Use OR, and GROUP BY {both[1]}.")
    lines = [_coverage(outcome, tables), *_notes(outcome, tables), *_result(outcome, read)]
    rows = [ref for sheet, row_id in _cited(outcome, tables) for ref in sheet.row_sources(row_id)]
    covered = (table.row_ids[at] for sheet, table in tables.items() for at in outcome.covered[sheet.name])
    return [replace(_block(sql, tables, lines, rows), rows=pack_rows(covered))]


def _block(sql: str, sheets: Iterable[Sheet], lines: Iterable[str], rows: Iterable[Ref] = ()) -> Block:
    text = "\n".join([f"Query: {' '.join(sql.split())}", *lines])
    sources = dict.fromkeys([*rows, *(sheet.ref for sheet in sheets)])
    return Block("table", text, tuple(sources), label=", ".join(dict.fromkeys(sheet.file for sheet in sheets)))


def _outcome(bench: Child, sql: str, tables: Mapping[Sheet, Table], stop: Event, day_first: bool) -> Outcome:
    for sheet, table in tables.items():
        fields = [
            Field(one.name, one.kind == "number", one.values if day_first else one.otherwise or one.values)
            for one in table.columns
        ]
        bench.call("load", sheet.name, fields, timeout=LOAD_SECONDS, stop=stop)
    outcome: Outcome = bench.call("run", sql, timeout=QUERY_SECONDS, stop=stop)
    return outcome


def _as_written(outcome: Outcome, unsure: Sequence[Column], day_first: bool) -> list[tuple[Value, ...]]:
    written: dict[Value, Value] = {
        value: cell
        for column in unsure
        for value, cell in zip(column.values if day_first else column.otherwise, column.written, strict=True)
        if value
    }
    return [tuple(written.get(value, value) for value in row) for row in outcome.rows]


def _unsure_dates(column: Column) -> str:
    cell, one, other = next(
        row for row in zip(column.written, column.values, column.otherwise, strict=True) if row[1] != row[2]
    )
    return (
        f"No result: nothing in {column.name} tells whether {cell} is {one} or {other}, and the answer depends on it. "
        "In the file, add dd/mm/yyyy or mm/dd/yyyy to that column's heading."
    )


def _coverage(outcome: Outcome, tables: Mapping[Sheet, Table]) -> str:
    counts = [
        f"{len(outcome.covered[sheet.name])} of {len(table.row_ids)}"
        + (f" in {sheet.name}" if tables.keys() - {sheet} else "")
        for sheet, table in tables.items()
    ]
    return f"Rows covered: {', '.join(counts)}"


def _notes(outcome: Outcome, tables: Mapping[Sheet, Table]) -> Iterator[str]:
    for sheet, table in tables.items():
        covered = set(outcome.covered[sheet.name])
        if table.totals:
            yield f"Note: this leaves out {_count(table.totals, 'row')} with the sheet's own totals."
        for column in (one for one in table.columns if (sheet.name, one.name) in outcome.read):
            # A stray cell fails each condition on its column, so its row may be missing from those covered.
            is_tested = column.name.lower() in outcome.tested
            if strays := [cell for at, cell in column.strays.items() if is_tested or at in covered]:
                shown = ", ".join(map(_literal, list(dict.fromkeys(strays))[:SAMPLES]))
                many = _count(len(strays), "cell")
                yield f"Warning: this leaves out {many} of {column.name} with no {column.kind}: {shown}."
            if len(column.units) > 1:
                yield f"Warning: {column.name} mixes {' and '.join(column.units[:FEW])}, and nothing was converted."
            elif column.units:
                yield f"Note: {column.name} is in {column.units[0]}."
            if column.doubt:
                yield f"Note: in {column.name}, the point in {column.doubt} was read as a decimal point."


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def _result(outcome: Outcome, read: Sequence[Column]) -> Iterator[str]:
    if not outcome.rows or not any(outcome.covered.values()):
        yield "Result: no row matches."
        return
    yield f"Result, cut to the first {MAX_ROWS} of {outcome.length} rows:" if outcome.length > MAX_ROWS else "Result:"
    numbers = {value for column in read for value in column.values if isinstance(value, float)}
    places = next((n for n in range(PLACES) if all(round(value, n) == value for value in numbers)), PLACES)
    # A plain list of the covered rows with one amount each gets their sum, which the model would get wrong.
    amounts = [column.name for column in read if column.name in outcome.names and column.is_amount]
    if len(amounts) == 1 and 1 < outcome.length == sum(map(len, outcome.covered.values())):
        added = outcome.sums[outcome.names.index(amounts[0])]
        yield f"Sum of {amounts[0]} in all {outcome.length} rows: {_shown(added, places)}"
    for row in outcome.rows:
        cells = [
            f"{name}: {_shown(value, places)}"
            for name, value in zip(outcome.names, row, strict=True)
            if value is not None
        ]
        yield "; ".join(cells) or "(empty)"


def _shown(value: Value, places: int) -> str:
    """A number has two decimal places, or as many as its cells have. A small one keeps four digits."""
    if isinstance(value, int):
        return str(value)
    if not isinstance(value, float) or not math.isfinite(value):
        return shorten(str(value), CELL_LENGTH)
    exact = Decimal(f"{value:.15g}")
    # Below the cells' last place lies only the dust of floating point, as when amounts cancel out.
    kept = max(2, places, 3 - exact.adjusted() if exact.adjusted() >= -PLACES else 0)
    text = f"{exact.quantize(Decimal(1).scaleb(-kept), ROUND_HALF_UP, Context(prec=400)) + 0:f}"
    whole, _, part = text.partition(".")
    part = part.rstrip("0")
    return f"{whole}.{part.ljust(2 if places in (1, 2) else 1, '0')}" if part else whole


def _cited(outcome: Outcome, tables: Mapping[Sheet, Table]) -> list[tuple[Sheet, int]]:
    """The first covered rows, led by those that the result shows, such as the row that holds a maximum."""
    shown = [set(row) - {None} for row in outcome.rows[:CITED_ROWS]]

    def likeness(found: tuple[Sheet, Table, int]) -> int:
        own = {column.values[found[2]] for column in found[1].columns}
        return max((len(own & row) for row in shown), default=0)

    rows = ((sheet, table, at) for sheet, table in tables.items() for at in outcome.covered[sheet.name])
    return [(sheet, table.row_ids[at]) for sheet, table, at in nlargest(CITED_ROWS, rows, key=likeness)]
