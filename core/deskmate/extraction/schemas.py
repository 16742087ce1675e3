"""Loads, checks and reads JSON Schemas. `jsonschema` is slow to import, so it is imported where it is used."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from deskmate.errors import DeskmateError, explain
from deskmate.files import decode
from deskmate.text import shorten

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

Schema = Mapping[str, Any]
MAX_BYTES = 200_000
CHOICE = "choice:"
READY_MADE: dict[str, Schema] = {
    "list": {"type": "array", "items": {"type": "string"}, "description": "the items that the text lists"},
    "date": {"type": ["string", "null"], "format": "date"},
}
_ALTERNATIVES = ("allOf", "anyOf", "oneOf")
_NAMED = ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas")
_HELD = ("items", "prefixItems", "contains", "additionalProperties", "propertyNames", "not", "if", "then", "else")
_RESTS = ("additionalItems", "unevaluatedItems", "unevaluatedProperties")
_RANGES = (("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems"))
MAX_FORMS = 64
_IMPLIED = {"properties": "object", "items": "array", "prefixItems": "array", "minimum": "number", "maximum": "number"}


def load_schema(source: Path | str | Schema) -> Schema:
    """From a file, a dictionary or a ready-made name: `list`, `date` or `choice:a,b,c`."""
    if isinstance(source, str) and source in READY_MADE:
        return READY_MADE[source]
    if isinstance(source, str) and source.startswith(CHOICE):
        labels = list(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", source.removeprefix(CHOICE))))))
        if len(labels) < 2:
            raise DeskmateError("A choice needs two labels or more, as in choice:yes,no.")
        return {"type": "string", "enum": labels}
    name = "The schema" if isinstance(source, Mapping) else f"The schema {source}"
    try:
        text = json.dumps(dict(source)) if isinstance(source, Mapping) else _read(Path(source).expanduser())
        schema: Schema = json.loads(text, parse_constant=refuse_constant)
        _check(schema)
    except json.JSONDecodeError as error:
        raise DeskmateError(f"{name} is not JSON: line {error.lineno}, column {error.colno}: {error.msg}.") from error
    except RecursionError as error:
        raise DeskmateError(f"{name} is nested too deeply.") from error
    except (DeskmateError, OSError, TypeError, ValueError) as error:
        raise DeskmateError(f"{name} cannot be used. {explain(error)}") from error
    return schema


def faults(value: Any, schema: Schema, root: Schema | None = None) -> list[str]:
    """Why the value is not valid under the schema, which may be a part of `root`."""
    from jsonschema.exceptions import best_match

    errors = (best_match([error]) for error in _validator(root or schema).evolve(schema=schema).iter_errors(value))
    return [f"{dotted(error.absolute_path) or 'the value'}: {shorten(error.message, 200)}" for error in errors]


def follow(ref: str, root: Schema) -> Any:
    """What a `$ref` points at. It can only point into its own schema."""
    if ref != "#" and not ref.startswith("#/"):
        raise LookupError(ref)
    part: Any = root
    for step in unquote(ref).split("/")[1:]:
        part = part[int(step) if isinstance(part, list) else step.replace("~1", "/").replace("~0", "~")]
    return part


def dotted(path: Iterable[object]) -> str:
    return ".".join(map(str, path))


def refuse_constant(name: str) -> None:
    raise ValueError(f"JSON has no {name}.")


def _read(file: Path) -> str:
    if not file.is_file():
        raise DeskmateError("There is no such file. The ready-made schemas are list, date and choice:a,b,c.")
    if file.stat().st_size > MAX_BYTES:
        raise DeskmateError(f"It is larger than the limit of {MAX_BYTES // 1000} kB.")
    return decode(file.read_bytes())


def _validator(schema: Schema) -> "Validator":
    from jsonschema import Draft202012Validator, FormatChecker, validators
    from referencing import Registry

    formats = FormatChecker()
    for name, kind in (("date-time", datetime), ("time", time)):
        formats.checks(name, ValueError)(lambda v, kind=kind: not isinstance(v, str) or bool(kind.fromisoformat(v)))
    # The default registry would fetch what it does not know.
    return validators.validator_for(schema, Draft202012Validator)(schema, registry=Registry(), format_checker=formats)


def _check(schema: Any) -> None:
    from jsonschema import Draft202012Validator, SchemaError, validators

    if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
        raise DeskmateError('It must be a JSON Schema, such as {"type": "object", "properties": {…}}.')
    try:
        validators.validator_for(schema, Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        raise DeskmateError(f"At {dotted(error.absolute_path)}: {shorten(error.message, 200)}.") from error
    if not schema.keys() & {"type", "properties", "items", "enum", "const", "$ref", *_ALTERNATIVES}:
        raise DeskmateError('It does not say what to extract. Give it a "type", and list fields under "properties".')
    for path, part in _parts(schema, ()):
        if fault := _fault(part, schema):
            raise DeskmateError(f"At {dotted(path) or 'the top'}: {fault}.")


def _parts(schema: Any, path: tuple[object, ...]) -> Iterator[tuple[tuple[object, ...], Schema]]:
    if isinstance(schema, list):
        for index, part in enumerate(schema):
            yield from _parts(part, (*path, index))
    elif isinstance(schema, dict):
        yield path, schema
        for word in (*_HELD, *_RESTS, *_ALTERNATIVES):
            yield from _parts(schema.get(word), (*path, word))
        for word in _NAMED:
            for name, part in dict(schema.get(word, {})).items():
                yield from _parts(part, (*path, word, name))


def _fault(part: Schema, root: Schema) -> str | None:
    """What the meta-schema lets through, though no value could be checked or be valid."""
    if "$dynamicRef" in part or ("$id" in part and part is not root):
        return "$dynamicRef and an inner $id are not supported"
    try:
        if _loops(part, root, ()):
            return "$ref leads back to itself"
    except (LookupError, TypeError, ValueError):
        return "$ref must point at a part of this schema, as #/$defs/Name does; nothing is fetched"
    if part.get("enum") == []:
        return "enum is empty"
    for low, high in _RANGES:
        if low in part and high in part and part[low] > part[high]:
            return f"{low} is above {high}"
    closed = part.get("additionalProperties") is False and "patternProperties" not in part
    if closed and (unknown := [name for name in part.get("required", ()) if name not in part.get("properties", {})]):
        return f"{unknown[0]} is required but is not among the properties"
    return None


def _loops(part: Any, root: Schema, refs: tuple[str, ...]) -> bool:
    if isinstance(part, bool):
        return False
    if not isinstance(part, dict):
        raise TypeError(part)
    if "$ref" in part and (part["$ref"] in refs or _loops(follow(part["$ref"], root), root, (*refs, part["$ref"]))):
        return True
    return any(_loops(other, root, refs) for word in _ALTERNATIVES for other in part.get(word, ()))


def forms(schema: Schema | bool, root: Schema) -> list[Schema]:
    """Each has one `type`, which is "label" if it has an `enum`. Null is left out: validation tells if it may stand."""
    if isinstance(schema, bool):
        return [{"type": "string"}] if schema else []
    found: list[Schema] = []
    for form in _spread(schema, root):
        if "const" in form or "enum" in form:
            labels = [label for label in ([form["const"]] if "const" in form else form["enum"]) if label is not None]
            found += [{**form, "type": "label", "enum": labels}] if labels else []
            continue
        kinds = form.get("type") or next((kind for word, kind in _IMPLIED.items() if word in form), "string")
        found += [{**form, "type": kind} for kind in ([kinds] if isinstance(kinds, str) else kinds) if kind != "null"]
    if len(found) > 1 and all(form["type"] == "label" for form in found):
        return [{"type": "label", "enum": [label for form in found for label in form["enum"]]}]
    return found


def fields(form: Schema) -> dict[str, Any]:
    properties = dict(form.get("properties", {}))
    rest = form.get("additionalProperties", True)
    return properties | {name: rest for name in form.get("required", ()) if name not in properties}


def item_schema(form: Schema, place: int) -> Any:
    items = form.get("items", True)
    first, rest = (items, form.get("additionalItems", True)) if isinstance(items, list) else ([], items)
    first = form.get("prefixItems", first)
    return first[place] if place < len(first) else rest


def wording(name: str, form: Schema) -> str:
    """All the words that say what a field is."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
    return " ".join(filter(None, [spaced, form.get("description")]))


def quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _spread(schema: Schema | bool, root: Schema) -> list[Schema]:
    if isinstance(schema, bool):
        return [{}] if schema else []
    choices = [[follow(schema["$ref"], root)]] if "$ref" in schema else []
    choices += [[part] for part in schema.get("allOf", ())]
    choices += [schema[word] for word in ("anyOf", "oneOf") if word in schema]
    merged: list[Schema] = [{k: v for k, v in schema.items() if k not in ("$ref", "allOf", "anyOf", "oneOf")}]
    for choice in choices:
        others = [other for part in choice for other in _spread(part, root)]
        merged = [_merge(one, other) for one in merged for other in others][:MAX_FORMS]
    return merged


def _merge(one: Schema, other: Schema) -> Schema:
    merged = {**other, **one}
    if "properties" in merged:
        ones, others = one.get("properties", {}), other.get("properties", {})
        both = {name: {"allOf": [ones[name], others[name]]} for name in ones if name in others}
        merged["properties"] = {**ones, **others, **both}
    if "required" in merged:
        merged["required"] = [*one.get("required", ()), *other.get("required", ())]
    return merged
