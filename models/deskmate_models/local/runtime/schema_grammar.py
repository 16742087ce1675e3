"""A JSON Schema as a GBNF grammar. What a grammar cannot say is left open, so the caller still validates the reply.

llama-cpp-python's converter writes the rules. It is given one plain form at a time, since it goes wrong on much else.
"""

import json
import math
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from llama_cpp.llama_grammar import SchemaConverter

Form = dict[str, Any]
_MAX_SCHEMAS = 2000
_MAX_FORMS = 256
_MAX_REPEATS = 200  # llama.cpp refuses rules that are nested 256 deep
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
_IMPLIED = {"properties": "object", "items": "array", "prefixItems": "array", "pattern": "string", "format": "string"}
_FORMATS = ("date", "time", "date-time", "uuid")
# In place of the converter's, which allow no indent, let raw line breaks into strings, and have a time zone made up.
_BASIC_RULES = {
    "space": r'(" " | "\n" [ \t]{0,40})?',
    "char": r'[^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})',
    "integral-part": '"0" | [1-9] [0-9]{0,39}',
    "clock": '([01] [0-9] | "2" [0-3]) ":" [0-5] [0-9]',
    "time": 'clock ":" [0-5] [0-9] ("." [0-9]{1,6})? ("Z" | [+-] clock)?',
}
_PATTERN_PART = re.compile(
    r"(?P<open>\((?:\?:)?(?!\?))|(?P<close>\))|(?P<bar>\|)|(?P<count>[*+?]|\{\d\d?(?:,\d?\d?)?\})\??"
    r"|(?P<one>\[\^?\]?(?:\\.|[^]\\])*\]|\\[dDwWsSnt]|\\u[0-9a-fA-F]{4}|\\\W|[^\\^$(\[{])|."
)


def grammar_of(schema: Mapping[str, Any]) -> str:
    """The rule `root` matches the JSON text. Fields come in the schema's order, the required ones first."""
    try:
        return _Converter(schema).grammar()
    except (ArithmeticError, AttributeError, RecursionError, TypeError, ValueError):  # it is no JSON Schema
        return _Converter({}).grammar()


class _Converter(SchemaConverter):
    def __init__(self, root: Mapping[str, Any]) -> None:
        start: Any = super().__init__  # its methods have no types
        start(prop_order={}, allow_fetch=False, dotall=False, raw_pattern=False)
        self._base: Any = super()
        self._rules.update(_BASIC_RULES)
        self._root = root
        self._names: dict[str, str] = {}
        self._waiting: list[tuple[str, Any]] = []

    def grammar(self) -> str:
        self._base.visit({"type": "value"}, "any")
        self._rules["root"] = self.visit(self._root, "")
        for name, schema in self._waiting:  # it grows meanwhile
            forms = _forms(schema, self._root, ())
            rules = [
                self._rule(form, kind, f"{name}-{at}-{kind}") for at, form in enumerate(forms) for kind in _kinds(form)
            ]
            self._rules[name] = " | ".join(dict.fromkeys(filter(None, rules))) or "value"
        return str(self._base.format_grammar())

    def visit(self, schema: Any, name: str) -> str:
        """Names the schema's rule and leaves it for later, so that a schema may hold itself."""
        key = json.dumps(schema, default=dict)
        if key not in self._names and len(self._names) < _MAX_SCHEMAS:
            self._names[key] = f"s{len(self._names)}"
            self._waiting.append((self._names[key], schema))
        return self._names.get(key, "value")

    def _rule(self, form: Form, kind: str, name: str) -> str:
        if kind == "enum":
            return " | ".join(f"{_json_literal(value)} space" for value in form["enum"])
        if kind == "integer" and (scale := _scale(form)):
            return self._rule({"enum": scale}, "enum", name)
        if kind == "string" and (pattern := _pattern_rule(form.get("pattern", ""))):
            return rf'"\"" ({pattern}) "\"" space'
        simplify = {"object": _object, "array": _array, "string": _string}.get(kind)
        return str(self._base.visit({"type": kind, **(simplify(form) if simplify else {})}, name))

    def _format_literal(self, literal: str) -> str:
        return _json_literal(json.loads(literal))

    def _add_primitive(self, name: str, rule: Any) -> str:
        return name if name in self._rules else str(self._base._add_primitive(name, rule))


def _forms(schema: Any, root: Mapping[str, Any], refs: tuple[str, ...]) -> list[Form]:
    """The schema's alternatives, with references followed and `allOf` merged."""
    if not isinstance(schema, Mapping):
        return [] if schema is False else [{}]
    own = {**schema, "enum": [schema["const"]]} if "const" in schema else dict(schema)
    choices = [[part] for part in schema.get("allOf", ())] + [schema[w] for w in ("anyOf", "oneOf") if w in schema]
    spread = [[form for part in choice for form in _forms(part, root, refs)] for choice in choices]
    if ref := schema.get("$ref"):
        spread.append([] if ref in refs else _forms(_follow(ref, root), root, (*refs, ref)))
    forms = [own]
    for others in spread:
        if len(others) > 1 and all("enum" in other for other in others):
            others = [{"enum": [value for other in others for value in other["enum"]]}]
        if len(forms) * len(others) <= _MAX_FORMS:
            forms = [_merged(form, other) for form in forms for other in others]
    return forms


def _follow(ref: str, root: Mapping[str, Any]) -> Any:
    """A reference to anywhere but a part of this schema allows anything."""
    place, *steps = (step.replace("~1", "/").replace("~0", "~") for step in unquote(ref).split("/"))
    part: Any = root
    try:
        for step in steps:
            part = part[int(step) if isinstance(part, list) else step]
    except (LookupError, TypeError, ValueError):
        return True
    return part if place == "#" else True


def _merged(one: Form, other: Form) -> Form:
    merged = other | one
    if "properties" in one and "properties" in other:
        ones, others = one["properties"], other["properties"]
        both = {name: {"allOf": [ones[name], others[name]]} for name in ones if name in others}
        merged["properties"] = {**ones, **others, **both}
    if "required" in one and "required" in other:
        merged["required"] = [*one["required"], *other["required"]]
    if "enum" in one and "enum" in other:
        merged["enum"] = [value for value in one["enum"] if value in other["enum"]]
    if "type" in one and "type" in other:
        merged["type"] = [kind for kind in _TYPES if _allows(one, kind) and _allows(other, kind)]
    return merged


def _allows(form: Form, kind: str) -> bool:
    kinds = [form["type"]] if isinstance(form["type"], str) else form["type"]
    return kind in kinds or (kind == "integer" and "number" in kinds)


def _kinds(form: Form) -> list[str]:
    if "enum" in form:
        return ["enum"]
    if "type" in form:
        return [kind for kind in _TYPES if _allows(form, kind)]
    return [kind for word, kind in _IMPLIED.items() if word in form][:1] or list(_TYPES)


def _object(form: Form) -> Form:
    """Where fields are named, others can be written only if the schema describes them."""
    rest = True if "patternProperties" in form else form.get("additionalProperties", True)
    required = form.get("required", ())
    named = {name: part for name, part in form.get("properties", {}).items() if part is not False}
    is_open = not named or "patternProperties" in form or (isinstance(rest, Mapping) and bool(rest))
    named |= {name: rest for name in required if name not in named}
    if len(named) - len(required) > _MAX_REPEATS:
        return {}
    others = is_open and rest is not False and {"allOf": [rest]}
    return {"properties": named, "required": required, "additionalProperties": others}


def _array(form: Form) -> Form:
    first, rest = form.get("prefixItems", []), form.get("items", True)
    if isinstance(rest, list):  # a tuple, as older drafts write it
        first, rest = rest, form.get("additionalItems", True)
    counts = _counts(form, "minItems", "maxItems")
    if first and not (rest and isinstance(rest, Mapping)) and counts["minItems"] <= len(first):
        return {"prefixItems": first[: counts.get("maxItems")]}
    return {"items": {"anyOf": [*first, rest]}, **counts}


def _string(form: Form) -> Form:
    if form.get("format") in _FORMATS:
        return {"format": form["format"]}
    return _counts(form, "minLength", "maxLength")


def _counts(form: Form, least: str, most: str) -> dict[str, int]:
    counts = {least: max(0, min(int(form.get(least, 0)), _MAX_REPEATS))}
    return counts | {most: int(form[most])} if counts[least] <= form.get(most, math.inf) <= _MAX_REPEATS else counts


def _scale(form: Form) -> list[int]:
    """The integers of a short range."""
    low = max(form.get("minimum", -math.inf), _exclusive(form, "exclusiveMinimum", -math.inf))
    high = min(form.get("maximum", math.inf), _exclusive(form, "exclusiveMaximum", math.inf))
    if not high - low <= _MAX_REPEATS:
        return []
    ends = [_exclusive(form, word, math.inf) for word in ("exclusiveMinimum", "exclusiveMaximum")]
    return [number for number in range(math.ceil(low), math.floor(high) + 1) if number not in ends]


def _exclusive(form: Form, word: str, default: float) -> float:
    bound = form.get(word, default)
    return default if isinstance(bound, bool) else float(bound)  # a boolean in draft 4


def _pattern_rule(pattern: str) -> str | None:
    """Only for a plain pattern that spans the whole string: no look-around, back reference or inner anchor."""
    if not (pattern.startswith("^") and pattern.endswith("$")):
        return None
    body, parts, opened, previous = pattern[1:-1], [], [], ""
    try:
        re.compile(body)
    except re.error:
        return None
    for match in _PATTERN_PART.finditer(body):
        kind = match.lastgroup
        if kind == "one" and (one := _character_rule(match[0])):
            parts.append(one)
            previous = match[0]
        elif kind == "open":
            parts.append("(")
            opened.append(match.start())
        elif kind == "close":
            parts.append(")")
            previous = body[opened.pop() : match.end()]
        elif kind == "bar" and opened:
            parts.append("|")
        elif kind == "count" and _can_repeat(previous, match["count"]):
            parts.append(match["count"])
            previous = ""
        else:
            return None
    return " ".join(parts) if len(parts) <= _MAX_REPEATS else None


def _can_repeat(part: str, count: str) -> bool:
    """llama.cpp refuses to repeat what may be empty, and to multiply large counts."""
    size = len(part) + sum(map(int, re.findall(r"\d+", part))) if part.startswith("(") else 1
    times = max(map(int, re.findall(r"\d+", count)), default=1)
    return size * times <= 2 * _MAX_REPEATS and (count == "?" or not re.fullmatch(part, ""))


def _character_rule(one: str) -> str:
    """What matches one character of a pattern, as JSON writes it. Beyond ASCII, a class allows all or nothing."""
    if len(one) == 1 and one != ".":
        return _literal(json.dumps(one, ensure_ascii=False)[1:-1])
    matched = [code for code in range(32, 127) if re.fullmatch(one, chr(code))]
    plain = "".join(f"\\x{code:02x}" for code in matched if chr(code) not in '"\\')
    if not one.isascii() or re.search(r"^\.|^\[\^|\\[uUxDwWS]", one):
        plain += r"\x80-\U0010ffff"
    escaped = [_literal(json.dumps(sign)[1:-1]) for sign in '"\\\n\t' if re.fullmatch(one, sign)]
    options = [f"[{plain}]"] * bool(plain) + escaped
    return f"({' | '.join(options)})" if options else ""


def _json_literal(value: Any) -> str:
    return _literal(json.dumps(value, ensure_ascii=False))


def _literal(text: str) -> str:
    text = text.encode(errors="backslashreplace").decode()  # half a surrogate pair, as JSON escapes it
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
