"""Reads a schema as the plain forms that a value may take, with references followed and unions spread out."""

import json
import re
from typing import Any

from deskmate.extraction.schemas import Schema, follow

MAX_FORMS = 64
_IMPLIED = {"properties": "object", "items": "array", "prefixItems": "array", "minimum": "number", "maximum": "number"}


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
