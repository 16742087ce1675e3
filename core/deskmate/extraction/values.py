"""One text in, one valid value out. A text that is too long for the model is read in parts."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import zip_longest
from threading import Event
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.extraction.dates import calendar
from deskmate.extraction.fields import Checker, shown, with_nulls
from deskmate.extraction.schemas import Schema, fields, forms, quoted, wording
from deskmate.extraction.structured import ask
from deskmate.files import packaged
from deskmate.models.few_shot import few_shot
from deskmate.text import key_terms, sentence_spans, stems, storable
from deskmate_models import ChatModel, Request

PIECE_CHARACTERS = 300
LANE = "extract"
MAX_CHARACTERS = 1_000_000
MAX_STRETCHES = 100
MIN_TEXT_TOKENS = 100
TEXT_TOKENS = 6000  # in more, a laptop's model overlooks things, whatever its context
LIST_TOKENS = 2000  # as JSON, a list is longer than the text that it came from
REPLY_TOKENS = 4096
DATES_NOTED = 30
WORDING_DEPTH = 3


class Pieces:
    """A text's sentences, which keep their spacing, with their sizes in tokens."""

    def __init__(self, model: ChatModel, text: str) -> None:
        starts = [at for start, end in sentence_spans(text) for at in range(start, end, PIECE_CHARACTERS)]
        ends = [*starts[1:], len(text)]
        self._texts = [text[start:end][: PIECE_CHARACTERS + 2] for start, end in zip(starts, ends, strict=True)]
        self._sizes = [size + 1 for size in model.count(self._texts)]

    def relevant(self, wordings: Sequence[str], tokens: int) -> str:
        """Each field in turn picks the piece that shares most with its wording. So do the start and the end."""
        words = [stems(key_terms(text)) for text in self._texts]
        spread = Counter(word for held in words for word in held)
        places = range(len(words))
        rankings: list[Sequence[int]] = []
        for field in wordings:
            wanted = stems(key_terms(field))
            scores = [sum(math.log(1 + len(words) / spread[word]) for word in wanted & held) for held in words]
            best = sorted((place for place in places if scores[place]), key=lambda place: -scores[place])
            # A value often stands on the line after its name.
            rankings.append([near for place in best for near in (place, place + 1) if near in places])
        chosen: set[int] = set()
        for picks in zip_longest(*rankings, places, places[::-1]):
            for place in picks:
                if place is not None and place not in chosen and self._sizes[place] <= tokens:
                    chosen.add(place)
                    tokens -= self._sizes[place]
        return "".join(self._texts[place] + ("" if place + 1 in chosen else "\n") for place in sorted(chosen)).strip()

    def stretches(self, tokens: int) -> list[str]:
        found, room = [""], tokens
        for text, size in zip(self._texts, self._sizes, strict=True):
            if size > room and found[-1]:
                found.append("")
                room = tokens
            found[-1] += text
            room -= size
        return found


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise DeskmateError(f"The text has more than the limit of {MAX_CHARACTERS:,} characters.")


def extract(model: ChatModel, text: str, schema: Schema, stop: Event | None = None) -> Any:
    """A JSON value that is valid under a schema from `load_schema`, or a DeskmateError that says why there is none."""
    check_length(text)
    if not (text := storable(text).replace("\0", " ").strip()):
        raise DeskmateError("The text is empty.")
    return _Job(model, text, schema, stop).read()


def _request(text: str, schema: Schema, max_tokens: int) -> Request:
    """All that comes before the text is the same for each text, so the model reads it once."""
    prompt, today, form = packaged("extraction/prompts.toml"), date.today(), shown(schema)
    if notes := calendar(text, today)[:DATES_NOTED]:
        text += prompt["dates"].format(dates="; ".join(notes))
    examples = [(prompt["ask"].format(**one), one["answer"]) for one in prompt["examples"]]
    turns = few_shot(
        prompt["task"].format(today=f"{today:%A} {today}"), examples, prompt["ask"].format(schema=form, text=text)
    )
    return Request(turns, max_tokens, schema=schema, lane=LANE)


class _Job:
    def __init__(self, model: ChatModel, text: str, root: Schema, stop: Event | None) -> None:
        self._model = model
        self._text = text
        self._root = root
        self._stop = stop
        # A third each for the text, the reply and its repair.
        self._room = (model.context_size - model.render(_request("", with_nulls(root, root), 0)).tokens) // 3
        if self._room < MIN_TEXT_TOKENS:
            raise DeskmateError(
                f"The schema leaves no room for the text in the model's context of {model.context_size:,} tokens. "
                "Ask for fewer fields, or shorten their descriptions."
            )

    def read(self) -> Any:
        """Choosing lines of a long text would lose items of a list, so lists are gathered from all of it."""
        text, root = self._text, self._root
        found = forms(root, root)
        form = found[0] if len(found) == 1 else {"type": "mixed"}
        parts = fields(form) if form["type"] == "object" else {}
        lists = {name: listed for name, part in parts.items() if (listed := self._open_list(part))}
        top = self._open_list(root)
        if not (lists or top):
            return self._singles(root)
        if self._model.count([text])[0] <= (size := min(LIST_TOKENS, self._room)):
            return self._ask(text, root)
        if len(stretches := Pieces(self._model, text).stretches(size // 2)) > MAX_STRETCHES:
            limit = MAX_STRETCHES * (size // 2)
            raise DeskmateError(f"The text is too long to list items from: the limit is about {limit:,} tokens.")
        value: Any = {}
        if top:
            value = _joined([self._ask(stretch, top) for stretch in stretches], form)
        else:
            required = form.get("required", ())
            if singles := {name: part for name, part in parts.items() if name not in lists}:
                value = self._singles(_only(singles, [name for name in required if name in singles]))
            answers = [self._ask(stretch, _only(lists, list(lists))) for stretch in stretches]
            value |= {
                name: _joined([answer[name] for answer in answers], forms(parts[name], root)[0]) for name in lists
            }
            value = {name: value[name] for name in parts if name in value}
        value, wrong = Checker(text, root, root)(value)
        if wrong:
            raise DeskmateError(f"What was found in the parts of this long text is not valid. {wrong[0]}")
        return value

    def _singles(self, schema: Schema) -> Any:
        text, size = self._text, min(TEXT_TOKENS, self._room)
        if self._model.count([text])[0] > size:
            text = Pieces(self._model, text).relevant(self._wordings("", schema), size)
        return self._ask(text, schema)

    def _ask(self, text: str, schema: Schema) -> Any:
        """A model does best with an object, so any other value is asked for as the one field of an object."""
        kinds = {form["type"] for form in forms(schema, self._root)}
        name = "items" if kinds == {"array"} else "category" if kinds == {"label"} else schema.get("format", "value")
        checker = Checker(self._text, schema, self._root)

        def check(written: Any) -> tuple[Any, list[str]]:
            is_wrapped = "object" not in kinds and isinstance(written, dict) and name in written
            return checker(written[name] if is_wrapped else written)

        asked = with_nulls(
            schema if "object" in kinds else _only({name: schema}, [name]), self._root, kinds == {"label"}
        )
        return ask(self._model, _request(text, asked, min(REPLY_TOKENS, self._room)), check, self._stop)

    def _open_list(self, schema: Any) -> Schema | None:
        """If it is a list: the same, which one stretch may leave empty."""
        found = forms(schema, self._root)
        if len(found) != 1 or found[0]["type"] != "array" or "prefixItems" in found[0]:
            return None
        return {word: part for word, part in found[0].items() if word not in ("minItems", "contains")}

    def _wordings(self, name: str, schema: Any, depth: int = 0) -> list[str]:
        found = []
        for form in forms(schema, self._root)[: depth < WORDING_DEPTH]:
            inner = [words for key, part in fields(form).items() for words in self._wordings(key, part, depth + 1)]
            found += inner or [" ".join([wording(name, form), *map(str, form.get("enum", ()))])]
        return found


def _only(properties: dict[str, Any], required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _joined(lists: list[list[Any]], form: Schema) -> list[Any]:
    items = {quoted(item): item for listed in lists for item in listed}
    return list(items.values())[: form.get("maxItems")]
