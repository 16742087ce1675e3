"""JSON values out of a file of any size, one at a time."""

import io
import json
import re
from collections.abc import Callable, Generator, Iterator
from itertools import count
from typing import IO, Any, NamedTuple

import ijson  # type: ignore[import-untyped]

from deskmate.conversations.formats.entry import Problem, Unreadable
from deskmate.files import likeliest_encoding
from deskmate.text import storable

SAMPLE = 2**20
CHUNK = 2**16
LARGEST_VALUE = 200 * 10**6  # characters in one line or conversation, which is held whole
UNKNOWN = "it is not a ChatGPT, Claude, LangChain or Deskmate export"

_KEYED = re.compile(
    r'\{\s*"(?:[^"\\]|\\.)*"\s*:\s*\[\s*(?:\]\s*,\s*"(?:[^"\\]|\\.)*"\s*:\s*\[\s*)*\{\s*"(?:type|data)"'
)
_ESCAPE = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_ENDLESS = re.compile(r"[0-9](?<![0-9]{2})[0-9]{3999}")  # with a digit first, the search skips other text quickly
_UNDECODED = re.compile("[\udc80-\udcff]")


class Value(NamedTuple):
    place: str
    data: Any
    key: str | None = None  # of the list that held it


def values(file: IO[bytes], place: str) -> Generator[Value | Problem, None, None]:
    """The lines of JSON Lines, the items of a list, or the items of an object's lists."""
    encoding, head = _sample(file)
    text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
    try:
        if re.match(r"\[\s*[^\w\s]|\[\s*(null|$)", head):
            for number, item in enumerate(_parse(text, ijson.items_coro, "item"), 1):
                yield Value(f"{place}, item {number}", item)
        elif _KEYED.match(head):
            for key, items in _parse(text, ijson.kvitems_coro, ""):
                for number, item in enumerate(items if isinstance(items, list) else [items], 1):
                    yield Value(f"{place}, '{key}', item {number}", item, key)
        elif re.match(r"\{\s*\n", head):
            for number, item in enumerate(_parse(text, ijson.items_coro, ""), 1):
                yield Value(f"{place}, item {number}", item)
        elif not head or re.search(r'(^|[\r\n])\s*\{\s*"|^\{', head):
            yield from _lines(text, place)
        else:
            raise Unreadable(UNKNOWN)
    finally:
        text.detach()


def _sample(file: IO[bytes]) -> tuple[str, str]:
    """The file's encoding and its first text."""
    data = file.read(SAMPLE)
    file.seek(0)
    # Ending at a quotation mark, after an even number of bytes, cuts no character in any of the encodings.
    if (end := data.rfind(b'"')) > 16:
        data = data[: end + end % 2]
    encoding = likeliest_encoding(data)
    return encoding, data.decode(encoding, "replace").lstrip("\ufeff").strip()


def _lines(text: IO[str], place: str) -> Iterator[Value | Problem]:
    for number in count(1):
        if not (line := text.readline(LARGEST_VALUE)):
            return
        if len(line) == LARGEST_VALUE:
            raise Unreadable(f"line {number} is longer than {LARGEST_VALUE:,} characters")
        # Files that were joined have a byte-order mark in the middle.
        if not (line := line.lstrip("\ufeff").strip().rstrip(",")):
            continue
        here = f"{place}, line {number}"
        if _UNDECODED.search(line):
            yield Problem(here, "it is cut, or not in the encoding of the lines above; save the file as UTF-8")
            continue
        try:
            yield Value(here, json.loads(line, strict=False))
        except json.JSONDecodeError as error:
            yield Problem(
                f"{here}, column {error.colno}", f"the JSON is cut or broken ({error.msg.removesuffix(' at')})"
            )
        except (ValueError, RecursionError):
            yield Problem(here, "the JSON is nested too deeply or holds an endless number")


def _parse(text: IO[str], make_parser: Any, prefix: str) -> Iterator[Any]:
    found = ijson.sendable_list()
    parser = make_parser(found, prefix, multiple_values=True)
    done = pending = 0
    first_line = last_line = 1

    def size() -> int:
        """The parser reads an unfinished string again with each chunk, so those of a long item grow."""
        return max(CHUNK, min(pending, LARGEST_VALUE - pending))

    try:
        for chunk in _until_endless_number(_chunks(text, size)):
            first_line, last_line = last_line, last_line + chunk.count("\n")
            parser.send(chunk.encode("utf-8", "surrogateescape"))
            done, pending = done + len(found), 0 if found else pending + len(chunk)
            if pending > LARGEST_VALUE:
                raise Unreadable(f"item {done + 1} is longer than {LARGEST_VALUE:,} characters")
            yield from found
            found.clear()
    except (ijson.JSONError, UnicodeError, ArithmeticError) as error:
        yield from found
        where = f"line {first_line}" if first_line == last_line else f"lines {first_line} to {last_line}"
        cause = f"the JSON is broken in item {done + len(found) + 1}, {where} ({_reason(error)})"
        raise Unreadable(f"{cause}; nothing after that could be read") from error
    finally:
        complete = _close(parser)
    if not complete:
        raise Unreadable(f"the file is cut short in item {done + 1}, line {last_line}")


def _close(parser: Any) -> bool:
    try:
        parser.close()
    except (ijson.JSONError, ArithmeticError):
        return False
    return True


def _reason(error: Exception) -> str:
    """The parser's complaint, and the text that it quotes."""
    if isinstance(error, ArithmeticError):
        return "it holds an endless number"
    said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
    return " near: ".join(line.strip().rstrip(".") for line in storable(said).split("\n")[:2] if line.strip())


def _until_endless_number(chunks: Iterator[str]) -> Iterator[str]:
    """The parser crashes the process on a number that is too long for Python. Inside a string, digits do no harm."""
    quotes, digits = 0, ""
    for chunk in chunks:
        joined, counted = digits + chunk, 0
        for run in _ENDLESS.finditer(joined):
            quotes, counted = quotes + _quotes(joined[counted : run.start()]), run.start()
            if quotes % 2 == 0:
                yield joined[len(digits) : counted] + " "  # an empty chunk would mean the end of the file
                raise OverflowError
        quotes += _quotes(joined[counted:])
        digits = joined[len(joined.rstrip("0123456789")) :][-4000:]
        yield chunk


def _quotes(text: str) -> int:
    return text.replace("\\\\", "").replace('\\"', "").count('"')


def _chunks(text: IO[str], size: Callable[[], int]) -> Iterator[str]:
    """The parser refuses half a surrogate pair, as a cut emoji leaves, so that becomes a question mark here."""
    piece = text.read(CHUNK).removeprefix("\ufeff")
    while piece:
        pieces = [piece]
        while "\\" in piece[-6:] and (piece := text.read(64)):  # never end inside an escape or a pair of them
            pieces.append(piece)
        chunk = "".join(pieces)
        yield _ESCAPE.sub(lambda match: match[1] or "?", chunk) if "\\" in chunk else chunk
        piece = text.read(size())
