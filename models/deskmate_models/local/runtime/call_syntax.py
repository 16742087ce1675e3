"""How a model writes its tool calls. No list of models is kept: the syntax is read off one sample call.

The model's own template writes `SAMPLE`, and where its name, keys and values land tells which of three families it is.
"""

import ast
import json
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...interface import Call, Function
from ...reply_reader import arguments_of
from .context import shared_length

_NAME, _KEY, _OTHER_KEY, _NUMBER_KEY = "sample_tool", "key_a", "key_b", "key_c"
_VALUE, _OTHER_VALUE, _NUMBER = "value_a", "value_b", 4242
SAMPLE = Call(_NAME, {_KEY: _VALUE, _OTHER_KEY: _OTHER_VALUE, _NUMBER_KEY: _NUMBER}, "sample123")
TAG = re.compile(r"<[^<>]+>|\[/?\w+\]")
_WORD = r"[\w.-]+"
_JSON = json.JSONDecoder(strict=False)  # models put real line breaks into strings
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}

Found = Iterator[tuple[str, object]]


@dataclass(frozen=True)
class CallSyntax:
    """The first family, where each call is one JSON object with its name inside."""

    sample: str
    mark: str  # with which the calls begin

    @property
    def opening(self) -> str:
        """All of a call that comes before its name."""
        return self.sample.strip().partition(_NAME)[0]

    def calls(self, text: str, functions: Sequence[Function]) -> list[Call]:
        """What cannot be read becomes a garbled call, so that the model hears of it and can try again."""
        schemas = {function.name: function.parameters for function in functions}
        found = list(self._find(text, schemas)) or [(next((name for name in schemas if name in text), ""), None)]
        read = [(name, arguments_of(written)) for name, written in found]
        # Mistral's templates take only ids of nine characters.
        return [Call(name, given or {}, secrets.token_hex(5)[:9], garbled=given is None) for name, given in read]

    def _find(self, text: str, schemas: Mapping[str, Any]) -> Found:
        end = 0
        while (start := text.find("{", end)) >= 0:
            try:
                call, end = _JSON.raw_decode(text, start)
            except (ValueError, RecursionError):
                return
            if isinstance(call.get("name"), str):
                yield call["name"], call.get("arguments", call.get("parameters")) or {}


@dataclass(frozen=True)
class _Literal(CallSyntax):
    """A name, then its arguments in brackets: JSON, or the like with a quotation mark of the model's own."""

    quote: str

    def _find(self, text: str, schemas: Mapping[str, Any]) -> Found:
        text = re.sub(self._string, lambda match: json.dumps(self._unquoted(match[0])), text, flags=re.DOTALL)
        between = self.sample.partition(_NAME)[2]
        between = _loose(re.split(r"[{(]", between)[0]).replace(SAMPLE.id, r"\w*")
        # Outside the strings, keys get their quotes and Python's spellings become JSON's.
        parts = re.split(r'("(?:[^"\\]|\\.)*")', text)
        parts[::2] = map(_as_json, parts[::2])
        text, end = "".join(parts), 0
        while match := re.compile(rf"({_WORD}){between}\s*(?={{)").search(text, end):
            try:
                arguments, end = _JSON.raw_decode(text, match.end())
            except (ValueError, RecursionError):
                yield match[1], None
                return
            yield match[1], arguments

    @property
    def _string(self) -> str:
        if len(self.quote) == 1:
            return r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
        return f"{re.escape(self.quote)}.*?{re.escape(self.quote)}"

    def _unquoted(self, string: str) -> object:
        if len(self.quote) == 1:
            for read in (_JSON.decode, ast.literal_eval):
                with suppress(ValueError, SyntaxError):
                    return read(string)
        return string[len(self.quote) : -len(self.quote)]


@dataclass(frozen=True)
class _Tagged(CallSyntax):
    """A name, then each argument between tags. Nothing marks a string, so the tool's schema tells."""

    lead: str  # before each name
    key_lead: str  # before each key
    assign: str  # between a key and its value
    end: str  # after a value

    def _find(self, text: str, schemas: Mapping[str, Any]) -> Found:
        value = rf"<!\[CDATA\[(.*?)\]\]>\s*{_loose(self.end)}|(.*?){_loose(self.end)}"
        # One pattern for both, so that a value which speaks of a call is not taken for one.
        pattern = rf"{_loose(self.lead)}\s*({_WORD})|{_loose(self.key_lead)}({_WORD}){_loose(self.assign)}(?:{value})"
        calls: list[tuple[str, dict[str, object]]] = []
        for name, key, wrapped, plain in re.findall(pattern, text, re.DOTALL):
            if name:
                calls.append((name, {}))
            elif calls:
                name, arguments = calls[-1]
                schema = schemas.get(name, {}).get("properties", {}).get(key, {})
                arguments[key] = _typed(wrapped or plain.strip("\n"), schema)
        yield from calls


def syntax_of(sample: str) -> CallSyntax | None:
    """From `SAMPLE` as a template writes it. None unless the syntax reads that very text back."""
    head, named, tail = sample.strip().partition(_NAME)
    if not (head and named and all(part in tail for part in (_KEY, _VALUE, _OTHER_KEY, _OTHER_VALUE))):
        return None
    mark = tag[0] if (tag := TAG.match(head)) else head
    assign, after = _between(tail, _KEY, _VALUE), _between(tail, _VALUE, _OTHER_KEY)
    quote = assign[shared_length(assign, _between(tail, _NUMBER_KEY, str(_NUMBER))) :]
    syntax: CallSyntax
    if re.search(r'\{\s*"name":\s*"$', head):
        syntax = CallSyntax(sample, mark if tag else '{"name"')
    elif quote:
        syntax = _Literal(sample, mark, quote)
    else:
        lead, key_lead = (text[max(text.rfind("<"), 0) :] for text in (head, after))
        syntax = _Tagged(sample, mark, lead, key_lead, assign, closing[0] if (closing := TAG.search(after)) else after)
    properties = {_KEY: {"type": "string"}, _OTHER_KEY: {"type": "string"}, _NUMBER_KEY: {"type": "integer"}}
    read = syntax.calls(sample, [Function(_NAME, "", {"properties": properties})])
    return syntax if [(call.name, call.arguments) for call in read] == [(_NAME, SAMPLE.arguments)] else None


def _between(text: str, first: str, second: str) -> str:
    return text.partition(first)[2].partition(second)[0]


def _loose(text: str) -> str:
    """A pattern for the text, with any white space or none in place of its own."""
    return r"\s*".join(map(re.escape, text.split()))


def _as_json(text: str) -> str:
    text = text.replace("(", "{").replace(")", "}")
    text = re.sub(rf"(?<=[{{,])\s*({_WORD})\s*[:=]", r'"\1":', text)
    return re.sub(r"\b(?:True|False|None)\b", lambda match: _CONSTANTS[match[0]], text)


def _typed(text: str, schema: Any) -> object:
    """The value that the text spells, unless its schema takes a string."""
    options = [schema, *schema.get("anyOf", ()), *schema.get("oneOf", ())] if isinstance(schema, dict) else []
    if not any("string" in option.get("type", ()) for option in options if isinstance(option, dict)):
        for read in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError):
                value = read(text.strip())
                json.dumps(value)
                return value
    return text
