"""A model that is held to a schema must write something in each field. So it may write null, and code takes it out."""

import json
import re
from collections import Counter
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from typing import Any

from deskmate.clock import local
from deskmate.errors import DeskmateError
from deskmate.extraction.dates import dates, spelling_of
from deskmate.extraction.schemas import Schema, dotted, faults, fields, follow, forms, item_schema, quoted
from deskmate.text import fold

Place = tuple[str | int, ...]
_ANSWERED = {"boolean", "array", "object"}  # yes or no is judged, and a list may be empty
_COPIED = ("email", "uri", "uuid", "ipv4")
_KINDS: dict[type, str] = {dict: "object", list: "array", str: "string"}
_CLOCK = "[0-9]{2}:[0-9]{2}:[0-9]{2}(Z|[+-][0-9]{2}:[0-9]{2})?"
# By the format alone, a server's grammar would have the model make up a time zone.
_PATTERNS = {"time": f"^{_CLOCK}$", "date-time": f"^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}T{_CLOCK}$"}
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ZERO_OFFSET = re.compile(r"(?:Z|[+-]00:00)$")
_UTC = re.compile(r"utc|gmt|\d ?z\b|[+-]00:?00|世界时|格林")
_PERIOD = re.compile(r"days?\b|\b(?:week|fortnight|month|quarter|year)|[天周月季年]|星期")
_NARROWING = {"enum", "const", "$ref", "allOf", "anyOf", "oneOf"}
_LEFT_OUT = ("$schema", "$id", "$defs", "definitions", "default", "minItems")


class Missing(DeskmateError):
    def __init__(self, places: list[Place]) -> None:
        names = ", ".join(dotted(place) or "the value" for place in places)
        super().__init__(f"Missing from the text, and required by the schema: {names}.")
        self.places = places


def with_nulls(schema: Schema, root: Schema, classifies: bool = False) -> Schema:
    """The schema that the model is held to: it writes every field, in order, with null for what is not stated.

    If it `classifies`, a label is judged and not stated, so there always is one.
    """
    answered = _ANSWERED | {"label"} if classifies else _ANSWERED
    names: dict[str, str] = {}
    definitions: dict[str, Any] = {}
    uses = Counter(re.findall(r'"\$ref": ("[^"]*")', quoted(root)))

    def field(part: Any, required: bool) -> Any:
        kinds, opened = {form["type"] for form in forms(part, root)}, walk(part)
        if (required and kinds <= answered) or not faults(None, part, root):
            return opened
        return _or_null(opened)

    def walk(part: Any) -> Any:
        if not isinstance(part, dict):
            return [walk(one) for one in part] if isinstance(part, list) else part
        opened = {word: held for word, held in part.items() if word not in _LEFT_OUT}
        for word in opened.keys() & {"items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf"}:
            opened[word] = walk(part[word])
        if "oneOf" in opened and "anyOf" not in opened:  # with nulls, a value may fit several
            opened["anyOf"] = opened.pop("oneOf")
        if "properties" in part:
            required = part.get("required", ())
            named = {name: one for name, one in fields(part).items() if one is not False}
            opened["properties"] = {name: field(one, name in required) for name, one in named.items()}
            opened["required"] = list(named)
        if part.get("format") in _PATTERNS:
            opened.setdefault("pattern", _PATTERNS[part["format"]])
        if len(options := opened.get("anyOf", ())) == 2 and options[1] == {"type": "null"}:
            opened = _beside(opened, "anyOf", _or_null(options[0]))
        if ref := part.get("$ref"):
            # A model follows a schema far better without references. One that is used once costs nothing to spell out.
            if uses.pop(quoted(ref), 0) == 1:
                return _beside(opened, "$ref", walk(follow(ref, root)))
            if ref not in names:
                names[ref] = re.sub("[^A-Za-z]", "", ref.rpartition("/")[2]) + str(len(names) + 1)
                definitions[names[ref]] = walk(follow(ref, root))
            opened["$ref"] = f"#/$defs/{names[ref]}"
        return opened

    top: Schema = field(dict(schema), True)
    return {**top, "$defs": definitions} if definitions else top


def shown(schema: Schema) -> str:
    """A schema from `with_nulls`, without what only the grammar needs."""

    def is_told(word: str, held: Any) -> bool:
        return not (
            (word == "required" and isinstance(held, list))
            or (word == "additionalProperties" and held is False)
            or (word == "pattern" and held in _PATTERNS.values())
        )

    return quoted(json.loads(quoted(schema), object_pairs_hook=lambda pairs: dict(p for p in pairs if is_told(*p))))


def _or_null(part: Any) -> Any:
    if isinstance(part, dict) and isinstance(part.get("type"), str) and not part.keys() & _NARROWING:
        return part | {"type": list(dict.fromkeys([part["type"], "null"]))}
    return {"anyOf": [part, {"type": "null"}]}


def _beside(part: Schema, word: str, other: Any) -> dict[str, Any]:
    """The part with another schema in place of one keyword."""
    rest = {name: held for name, held in part.items() if name != word}
    if isinstance(other, dict) and rest.keys() <= {"title", "description"}:
        return other | rest
    return rest | {"allOf": [*rest.get("allOf", ()), other]}


class Checker:
    """Brings what the model wrote back under the user's schema, and holds its dates and addresses against the text."""

    def __init__(self, text: str, schema: Schema, root: Schema) -> None:
        self._schema = schema
        self._root = root
        self._folded = cache(lambda: fold(text))
        self._dates = cache(lambda hint: dates(text, date.today(), hint))

    def __call__(self, written: Any) -> tuple[Any, list[str]]:
        value = self._value(written, self._schema, (), required=True)
        return value, faults(value, self._schema, self._root)

    def _value(self, written: Any, schema: Any, place: Place, required: bool) -> Any:
        """None for what is not stated, if it may be null or absent."""
        try:
            return self._stated(written, schema, place)
        except Missing:
            if required and faults(None, schema, self._root):
                raise
            return None

    def _stated(self, written: Any, schema: Any, place: Place) -> Any:
        if written is None:
            raise Missing([place])
        options = [form for form in forms(schema, self._root) if form["type"] == _KINDS.get(type(written))]
        for form in options if len(options) > 1 else ():
            with suppress(Missing):
                if not faults(value := self._form(written, form, place), schema, self._root):
                    return value
        if len(options) > 1:  # none is whole, so the one with the fewest faults tells what is missing
            options.sort(key=lambda form: len(faults(written, with_nulls(form, self._root))))
        return self._form(written, options[0], place) if options else written

    def _form(self, written: Any, form: Schema, place: Place) -> Any:
        if isinstance(written, str):
            return self._string(written, form, place)
        if isinstance(written, dict):
            return self._object(written, form, place)
        # A model that has opened a list with nothing to put in it writes an item of nulls.
        written = [item for item in written if not _is_blank(item)]
        items = [self._value(item, item_schema(form, at), (*place, at), True) for at, item in enumerate(written)]
        if not items and form.get("minItems"):
            raise Missing([place])
        return items

    def _object(self, written: dict[str, Any], form: Schema, place: Place) -> dict[str, Any]:
        parts, value, missing = fields(form), {}, []
        for name, one in written.items():
            part: Any = parts.get(name, form.get("additionalProperties", True))
            try:
                one = self._value(one, part, (*place, name), name in form.get("required", ()))
            except Missing as error:
                missing += error.places
                continue
            if one is not None or not faults(None, part, self._root):
                value[name] = one
        if missing:
            raise Missing(missing)
        return value

    def _string(self, written: str, form: Schema, place: Place) -> str:
        kind = form.get("format")
        if not written.strip() or (kind in _COPIED and fold(written).split("://")[-1] not in self._folded()):
            raise Missing([place])
        if kind in _PATTERNS and not _UTC.search(self._folded()):
            written = _ZERO_OFFSET.sub("", written)  # models add it out of habit
        with suppress(ValueError, OverflowError):  # validation names what is no date
            if kind == "date" or _ISO_DATE.fullmatch(written):
                return self._day(date.fromisoformat(written), form, place).isoformat()
            if kind == "date-time":
                moment = datetime.fromisoformat(written)
                moment = datetime.combine(self._day(moment.date(), form, place), moment.timetz())
                return (moment if moment.tzinfo else local(moment)).isoformat()
        return written

    def _day(self, day: date, form: Schema, place: Place) -> date:
        """A date must come from the text, and which part of 03/04/2025 is the month is not left to the model."""
        if day in (stated := self._dates(form.get("description", ""))).values():
            return day
        if not (spelling := spelling_of(day, text := self._folded())):
            # It may be written in another language, or as "in two weeks". Today is the model's usual guess.
            has_day = re.search(rf"(?<![\d:])0?{day.day}(?![\d:])", text)
            if (has_day and str(day.year) in text) if day == date.today() else (has_day or _PERIOD.search(text)):
                return day
            raise Missing([place])
        if settled := stated.get(spelling, day):
            return settled
        raise DeskmateError(
            f"{dotted(place) or 'The date'}: {spelling} may have the day or the month first. "
            "Write DD/MM or MM/DD in the field's description."
        )


def _is_blank(item: Any) -> bool:
    return isinstance(item, dict) and bool(item) and all(one is None for one in item.values())
