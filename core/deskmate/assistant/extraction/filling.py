"""Fills a schema field by field. The model copies a span or picks an option; code parses, checks and decides."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from deskmate.assistant.extraction.asking import Asker
from deskmate.assistant.extraction.schemas import Schema, dotted, faults
from deskmate.assistant.extraction.shapes import MAX_DEPTH, fields, forms, item_schema, quoted, wording
from deskmate.assistant.extraction.source import AMBIGUOUS, FORMATS, Source, one_of, unquoted
from deskmate.errors import DeskmateError

MAX_ITEMS = 200
MAX_OPTIONS = 400
MAX_WEIGHED = 12  # more labels than this are chosen under a grammar, which costs less
ITEMS_SHOWN = 12
# In log-probability, against null.
STATED = 2.0
TAKEN = 4.0  # another field already has these words
LABELLED = 0.0
_FREE = {
    "string": r'value ::= [^"\\\x00-\x1f]{1,80}',
    "integer": 'value ::= "-"? ("0" | [1-9] [0-9]{0,12})',
    "number": 'value ::= "-"? ("0" | [1-9] [0-9]{0,12}) ("." [0-9]{1,4})?',
}


class Shapeless(Exception):
    """The schema leaves the names of the fields open, so there are no small questions to ask."""


@dataclass(frozen=True)
class Slot:
    """A place in the value, with the JSON that stands before it and the mark that will follow it."""

    path: tuple[str | int, ...]
    before: str
    after: str
    optional: bool = False

    @property
    def name(self) -> str:
        return next((step for step in reversed(self.path) if isinstance(step, str)), "")


@dataclass(frozen=True)
class Filled:
    value: Any
    shown: str  # as the model is to read it


NOTHING = Filled(None, "null")


class Filler:
    def __init__(self, asker: Asker, text: str, root: Schema) -> None:
        self._asker = asker
        self._source = Source(text)
        self._root = root
        self._taken = Counter[str]()

    def fill(self, schema: Any, slot: Slot) -> Filled:
        """NOTHING if the text does not state it. Only a slot that needs a value gets the model's best guess."""
        slot = replace(slot, optional=slot.optional or self._fits(None, schema))
        options = forms(schema, self._root) if len(slot.path) <= 2 * MAX_DEPTH else []
        if len(options) > 1 and all(form["type"] == "object" for form in options):
            options = self._likeliest_first(options, slot)
        filled = NOTHING
        for place, form in enumerate(options, 1):
            filled = self._form(form, replace(slot, optional=slot.optional or place < len(options)))
            if filled is not NOTHING and self._fits(filled.value, schema):
                return filled
        return NOTHING if slot.optional else filled

    def _form(self, form: Schema, slot: Slot) -> Filled:
        match form["type"]:
            case "object":
                return self._object(form, slot)
            case "array":
                return self._array(form, slot)
            case "boolean" | "label":
                return self._label(form.get("enum", [True, False]), slot)
        return self._scalar(form, slot)

    def _object(self, form: Schema, slot: Slot) -> Filled:
        if not (parts := fields(form)) and form.get("additionalProperties") is not False:
            raise Shapeless
        if slot.optional and self._prefers(slot.before, "null" + slot.after, '{"'):
            return NOTHING
        value, shown = {}, "{"
        for place, (name, part) in enumerate(parts.items(), 1):
            shown += f"{quoted(name)}: "
            after = "," if place < len(parts) else "}" + slot.after[:1]
            inner = Slot((*slot.path, name), slot.before + shown, after, name not in form.get("required", ()))
            try:
                filled = self.fill(part, inner)
            except _Unstated:
                if slot.optional:
                    return NOTHING
                raise
            if filled is not NOTHING or self._fits(None, part):
                value[name] = filled.value
            shown += filled.shown + (", " if place < len(parts) else "")
        if slot.optional and all(part is None for part in value.values()):
            return NOTHING
        return Filled(value, shown + "}")

    def _array(self, form: Schema, slot: Slot) -> Filled:
        values: list[Any] = []
        shown: list[str] = []
        while len(values) < form.get("maxItems", math.inf):
            if len(values) == MAX_ITEMS:
                raise DeskmateError(f"{slot.name} has more than the limit of {MAX_ITEMS} items in one stretch of text.")
            schema, needed = item_schema(form, len(values)), len(values) < form.get("minItems", 0)
            if not (options := forms(schema, self._root)):
                break
            shown = shown if len(shown) < ITEMS_SHOWN else shown[-ITEMS_SHOWN // 2 :]
            listed = "[" + ", ".join(shown)
            opening = {"object": '{"', "array": "[", "string": '"', "label": '"'}.get(options[0]["type"], "")
            going_on = listed + (", " if shown else "")
            if not needed and self._prefers(slot.before, f"{listed}]{slot.after}", (going_on + opening).rstrip()):
                break
            taken = self._taken.copy()
            try:
                filled = self.fill(schema, Slot((*slot.path, len(values)), slot.before + going_on, ","))
            except _Unstated:
                if needed:
                    raise
                break
            # A small model that has run out of items repeats one.
            if not needed and (filled is NOTHING or self._repeats(filled.value, values, taken)):
                self._taken = taken
                break
            values.append(filled.value)
            shown.append(filled.shown)
        if not values and slot.optional and self._fits(None, form):
            return NOTHING
        return Filled(values, f"[{', '.join(shown)}]")

    def _label(self, labels: list[Any], slot: Slot) -> Filled:
        options = [Filled(label, quoted(label)) for label in labels]
        if len(options) > MAX_WEIGHED and all(isinstance(label, str) for label in labels):
            named = {unquoted(label): option for label, option in zip(labels, options, strict=True)}
            options = [named.get(self._asker.write(slot.before, f"value ::= {one_of(named)}", '"'), options[0])]
        options += [NOTHING] * slot.optional
        if len(options) == 1:
            return options[0]
        weights = self._asker.weigh(slot.before, [option.shown + slot.after for option in options])
        weights[-1] -= LABELLED * slot.optional
        return options[weights.index(max(weights))]

    def _scalar(self, form: Schema, slot: Slot) -> Filled:
        quote = '"' if form["type"] == "string" else ""
        offered = self._source.candidates(form, wording(slot.name, form))
        if offered is None:
            said = self._asker.write(slot.before, self._source.span_rules, quote)
            if (span := self._source.span(said)) and self._fits(span, form):
                return self._weighed(Filled(span, f'"{unquoted(span)}"'), span, slot)
            if slot.optional:
                return NOTHING
            # The repair: only spans of a valid length are left to choose from, those of the first answer if it has any.
            offered = {part: part for part in Source(span).short_spans() if self._fits(part, form)}
            offered = offered or {part: part for part in self._source.short_spans()}
        valid: dict[str, Any] = {}
        for said, value in offered.items():
            if len(valid) < MAX_OPTIONS and (value is AMBIGUOUS or self._fits(value, form)):
                valid[unquoted(said)] = value
        if not valid:
            return NOTHING if slot.optional else self._guess(form, slot, quote)
        said = next(iter(valid))
        if len(valid) > 1:
            chosen = self._asker.write(slot.before, f"value ::= {one_of(valid)}", quote)
            said = chosen if chosen in valid else said
        filled = self._weighed(Filled(valid[said], quote + said + quote), said if quote else valid[said], slot)
        if filled.value is AMBIGUOUS:
            raise DeskmateError(
                f"{dotted(slot.path)}: {said} may have the day or the month first. "
                "Write DD/MM or MM/DD in the field's description."
            )
        return filled

    def _weighed(self, filled: Filled, words: Any, slot: Slot) -> Filled:
        """A value that the grammar had to force on the model is unlikely in its eyes, and loses to null."""
        if slot.optional:
            stated, null = self._asker.weigh(slot.before, [filled.shown + slot.after, NOTHING.shown + slot.after])
            is_taken = self._taken[str(words)] >= max(1, self._source.mentions(words))
            if stated + STATED - TAKEN * is_taken < null:
                return NOTHING
        self._taken[str(words)] += 1
        return filled

    def _guess(self, form: Schema, slot: Slot, quote: str) -> Filled:
        """A rating or a country code can be judged from a text. A date or an address would be made up."""
        if form.get("format") not in FORMATS:
            low, high = form.get("minimum", -math.inf), form.get("maximum", math.inf)
            if form["type"] == "integer" and high - low < MAX_WEIGHED:
                scale = [n for n in range(math.floor(low), math.ceil(high) + 1) if self._fits(n, form)]
                if scale:
                    return self._label(scale, slot)
            said = self._asker.write(slot.before, _FREE[form["type"]], quote)
            value = said if quote else (float if "." in said else int)(said or 0)
            if said and self._fits(value, form):
                return Filled(value, quote + said + quote)
        raise _Unstated(
            f"{dotted(slot.path)}: the text states no {form.get('format', form['type'])} that fits the schema, "
            "and the schema does not allow null."
        )

    def _likeliest_first(self, options: list[Schema], slot: Slot) -> list[Schema]:
        """Kinds of object are told apart by a field with a fixed value, or else by their titles."""
        names = []
        for form in options:
            parts = [part for schema in fields(form).values() for part in forms(schema, self._root)]
            fixed = [part["enum"][0] for part in parts if len(part.get("enum", ())) == 1]
            names.append(quoted(fixed[0] if fixed else form.get("title", " ".join(fields(form)))))
        weights = self._asker.weigh(slot.before + '{"kind": ', names)
        return [form for _, form in sorted(zip(weights, options, strict=True), key=lambda pair: -pair[0])]

    def _repeats(self, value: Any, values: list[Any], taken: Counter[str]) -> bool:
        parts = [part for part in (value.values() if isinstance(value, dict) else [value]) if isinstance(part, str)]
        counts = [(taken[part], count) for part in parts if (count := self._source.mentions(part))]
        return value in values or (bool(values and counts) and all(used >= count for used, count in counts))

    def _prefers(self, before: str, one: str, other: str) -> bool:
        first, second = self._asker.weigh(before, [one, other])
        return first >= second

    def _fits(self, value: Any, schema: Any) -> bool:
        return schema if isinstance(schema, bool) else not faults(value, schema, self._root)


class _Unstated(DeskmateError):
    pass
