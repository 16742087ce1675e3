"""A GBNF grammar for a tool's arguments. It settles names, types and choices, and validation does the rest."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

DEPTH = 4  # below it, and wherever a schema says nothing of use, any JSON value will do
ITEMS = 8  # in a list: left unbounded, a small model repeats itself until its tokens run out
_RULES = r"""
value ::= string | number | boolean | "null" | array | object
string ::= "\"" ([^"\\\x00-\x1f] | "\\" ["\\nt])* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,15})?
boolean ::= "true" | "false"
null ::= "null"
array ::= "[" (value (", " value)*)? "]"
object ::= "{" (string ": " value (", " string ": " value)*)? "}"
"""
_TYPES = ("string", "integer", "number", "boolean", "null", "array", "object")


def grammar_of(schema: Mapping[str, Any]) -> str:
    return f"root ::= {_form({'properties': {}, **schema}, schema, DEPTH)}{_RULES}"


def _form(part: Any, root: Mapping[str, Any], depth: int) -> str:
    def inner(other: Any) -> str:
        return _form(other, root, depth - 1)

    match part:
        case _ if depth < 0:
            return "value"
        case {"$ref": str(ref)}:
            target: Any = root
            for name in ref.split("/")[1:]:
                target = target.get(name) if isinstance(target, Mapping) else None
            return inner(target)
        case {"const": value}:
            return _literal(value)
        case {"enum": [_, *_] as values}:
            return _either(map(_literal, values))
        case {"properties": {**properties}}:
            required = part.get("required")
            pairs = {name: f'{_literal(name)} ": " {inner(schema)}' for name, schema in properties.items()}
            needed = [pairs.pop(name) for name in list(pairs) if isinstance(required, list) and name in required]
            return _object(needed, list(pairs.values()))
        case {"anyOf": [_, *_] as others} | {"oneOf": [_, *_] as others}:
            return _either(map(inner, others))
        case {"type": [_, *_] as types}:
            return _either(inner({**part, "type": kind}) for kind in types)
        case {"type": "array", "items": items}:
            return f'"[" ({inner(items)} (", " {inner(items)}){{0,{ITEMS - 1}}})? "]"'
        case {"type": str(kind)} if kind in _TYPES:
            return kind
    return "value"


def _object(needed: list[str], optional: list[str]) -> str:
    later = [f'(", " {pair})?' for pair in optional]
    if needed:
        return " ".join(['"{"', ' ", " '.join(needed), *later, '"}"'])
    starts = [" ".join([pair, *later[index + 1 :]]) for index, pair in enumerate(optional)]
    return f'"{{" {_either(starts)}? "}}"' if starts else '"{}"'


def _either(forms: Iterable[str]) -> str:
    return f"({' | '.join(forms)})"


def _literal(value: object) -> str:
    return json.dumps(json.dumps(value, ensure_ascii=False), ensure_ascii=False)
