"""Fills a schema field by field. The model copies a span or picks an option; code parses, checks and decides."""

import math
from dataclasses import replace
from typing import Any

from deskmate.assistant.extraction.asking import Asker
from deskmate.assistant.extraction.schemas import Schema, dotted, faults
from deskmate.assistant.extraction.shapes import MAX_DEPTH, fields, forms, item_schema, quoted, wording
from deskmate.assistant.extraction.slots import NOTHING, Filled, Shapeless, Slot, Unstated
from deskmate.assistant.extraction.source import AMBIGUOUS, FORMATS, Source, occurrences, one_of, unquoted
from deskmate.errors import DeskmateError
from deskmate.text import key_terms, stems

MAX_ITEMS = 200
MAX_OPTIONS = 400
MAX_WEIGHED = 12  # more labels than this are chosen under a grammar, which costs less
MAX_COMPARED = 4
ITEMS_SHOWN = 12
# What code adds to the model's opinion, in log-probability.
STATED = 2.0
WELL_FORMED = 2.0  # it has the field's pattern, as few spans do
NAMED = 3.0  # the text has the label, or the field's name beside the value
TAKEN = 5.0  # another field has these words already, or its name stands beside them
SILENT = {"boolean": 6.0, "label": 1.5}  # for null, where the text has no word of the field
MORE = 4.0  # a small model closes a list of objects too soon
_FREE = {
    "string": r'value ::= [^"\\\x00-\x1f]{1,80}',
    "integer": 'value ::= "-"? ("0" | [1-9] [0-9]{0,12})',
    "number": 'value ::= "-"? ("0" | [1-9] [0-9]{0,12}) ("." [0-9]{1,4})?',
}


class Filler:
    def __init__(self, asker: Asker, text: str, root: Schema) -> None:
        self._asker = asker
        self._source = Source(text)
        self._root = root
        self._taken: list[str] = []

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
                return self._label(form, slot)
        return self._scalar(form, slot)

    def _object(self, form: Schema, slot: Slot) -> Filled:
        if not (parts := fields(form)) and form.get("additionalProperties") is not False:
            raise Shapeless
        if slot.optional and self._prefers(slot.before, "null" + slot.after, '{"'):
            return NOTHING
        value, shown = {}, "{"
        kinds = {name: [(f["type"], f.get("format")) for f in forms(part, self._root)] for name, part in parts.items()}
        for place, (name, part) in enumerate(parts.items(), 1):
            shown += f"{quoted(name)}: "
            after = "," if place < len(parts) else "}" + slot.after[:1]
            rivals = tuple(other for other in parts if other != name and kinds[other] == kinds[name])
            inner = Slot((*slot.path, name), slot.before + shown, after, name not in form.get("required", ()), rivals)
            try:
                filled = self.fill(part, inner)
            except Unstated:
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
            closed, lead = f"{listed}]{slot.after}", MORE * (bool(shown) and options[0]["type"] == "object")
            if not needed and self._prefers(slot.before, closed, (going_on + opening).rstrip(), lead):
                break
            taken = self._taken.copy()
            try:
                filled = self.fill(schema, Slot((*slot.path, len(values)), slot.before + going_on, ","))
            except Unstated:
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

    def _label(self, form: Schema, slot: Slot) -> Filled:
        labels = form.get("enum", [True, False])
        options = [Filled(label, quoted(label)) for label in labels]
        if len(options) > MAX_WEIGHED and all(isinstance(label, str) for label in labels):
            named = {unquoted(label): option for label, option in zip(labels, options, strict=True)}
            options = [named.get(self._asker.write(slot.before, f"value ::= {one_of(named)}", '"'), options[0])]
        options += [NOTHING] * slot.optional
        if len(options) == 1:
            return options[0]
        weights = self._asker.weigh(slot.before, [option.shown + slot.after for option in options])
        is_named = [isinstance(option.value, str) and self._source.names(option.value) for option in options]
        weights = [weight + NAMED * bonus for weight, bonus in zip(weights, is_named, strict=True)]
        if slot.optional and not any(is_named) and not self._source.near(_stems(wording(slot.name, form))).text:
            weights[-1] += SILENT[form["type"]]
        return options[weights.index(max(weights))]

    def _scalar(self, form: Schema, slot: Slot) -> Filled:
        quote = '"' if form["type"] == "string" else ""
        offered = self._source.candidates(form, slot.name)
        if offered is None:
            said = self._asker.write(slot.before, self._source.span_rules, quote)
            if (span := self._source.span(said)) and self._fits(span, form):
                return self._best([(Filled(span, f'"{unquoted(span)}"'), span, 0.0)], slot)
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
        return self._pick(valid, form, slot, quote)

    def _pick(self, valid: dict[str, Any], form: Schema, slot: Slot, quote: str) -> Filled:
        """One of the values that code found, each under its spelling. A field's name beside one speaks for it."""
        own, rival = _stems(slot.name), _stems(" ".join(slot.rivals))
        named, claimed = (
            self._source.near(words).candidates(form, slot.name) or {} for words in (own - rival, rival - own)
        )
        shortlist = list(valid)
        if len(valid) > MAX_COMPARED:
            chosen = self._asker.write(slot.before, f"value ::= {one_of(valid)}", quote)
            likely = [said for said in dict.fromkeys([chosen, *named]) if said in valid]
            shortlist = likely[:MAX_COMPARED] or shortlist[:1]
        lead = WELL_FORMED * bool(quote and form.get("format") != "date")
        options = [
            (
                Filled(valid[said], quote + said + quote),
                said if quote else valid[said],
                lead + (NAMED if said in named else -TAKEN * (said in claimed)),
            )
            for said in shortlist
        ]
        filled = self._best(options, slot)
        if filled.value is AMBIGUOUS:
            raise DeskmateError(
                f"{dotted(slot.path)}: {filled.shown[1:-1]} may have the day or the month first. "
                "Write DD/MM or MM/DD in the field's description."
            )
        return filled

    def _best(self, options: list[tuple[Filled, Any, float]], slot: Slot) -> Filled:
        """Each option has its words in the text, and a lead. One that a grammar forced on the model loses to null."""
        scores = [STATED + lead - TAKEN * self._is_taken(words, self._taken) for _, words, lead in options]
        choices = [filled for filled, _, _ in options] + [NOTHING] * slot.optional
        best = 0
        if len(choices) > 1:
            weights = self._asker.weigh(slot.before, [choice.shown + slot.after for choice in choices])
            best = max(range(len(choices)), key=lambda place: weights[place] + [*scores, 0][place])
        self._taken += [str(words) for _, words, _ in options[best : best + 1]]
        return choices[best]

    def _is_taken(self, words: Any, taken: list[str]) -> bool:
        return occurrences(str(words), "\n".join(taken)) >= max(1, self._source.mentions(words))

    def _guess(self, form: Schema, slot: Slot, quote: str) -> Filled:
        """A rating or a country code can be judged from a text. A date or an address would be made up."""
        if form.get("format") not in FORMATS:
            low, high = form.get("minimum", -math.inf), form.get("maximum", math.inf)
            if form["type"] == "integer" and high - low < MAX_WEIGHED:
                scale = [n for n in range(math.floor(low), math.ceil(high) + 1) if self._fits(n, form)]
                if scale:
                    return self._label({"type": "label", "enum": scale}, slot)
            said = self._asker.write(slot.before, _FREE[form["type"]], quote)
            value = said if quote else (float if "." in said else int)(said or 0)
            if said and self._fits(value, form):
                return Filled(value, quote + said + quote)
        raise Unstated(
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

    def _repeats(self, value: Any, values: list[Any], taken: list[str]) -> bool:
        parts = value.values() if isinstance(value, dict) else [value]
        spans = [part for part in parts if isinstance(part, str) and self._source.mentions(part)]
        return value in values or (bool(values and spans) and all(self._is_taken(span, taken) for span in spans))

    def _prefers(self, before: str, one: str, other: str, lead: float = 0.0) -> bool:
        first, second = self._asker.weigh(before, [one, other])
        return first >= second + lead

    def _fits(self, value: Any, schema: Any) -> bool:
        return schema if isinstance(schema, bool) else not faults(value, schema, self._root)


def _stems(words: str) -> set[str]:
    return stems(key_terms(wording(words, {})))
