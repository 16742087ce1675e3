"""The part of an assistant's file that a form shows. Writing it back leaves the rest, comments included, as it was."""

import re
from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from deskmate.assistants.assistant import Fields
from deskmate.assistants.templates import escaped, unescaped
from deskmate.definitions import field_name, parse_definition
from deskmate.text import storable

WHERE = "The assistant's file"
Table = MutableMapping[str, Any]


@dataclass(frozen=True)
class AssistantForm:
    title: str = ""
    description: str = ""
    instructions: str = ""
    chinese: str = ""  # the instructions for Chinese messages, where those differ
    answer_style: bool = True
    examples: tuple[tuple[str, str], ...] = ()
    requests: tuple[str, ...] = ()
    routed: bool = True
    memory: str = ""
    documents: str = "on"
    tools: tuple[str, ...] = ()
    model: str = ""

    @classmethod
    def read(cls, text: str) -> Self:
        """An empty text gives a blank form."""
        if not text.strip():
            return cls()
        file = parse_definition(text, Fields, WHERE)
        english, chinese = (unescaped(one, _known(text)) for one in dict(file.instructions).values())
        values: dict[str, Any] = {field.name: getattr(file, field.name, "") for field in fields(cls)}
        values |= {"instructions": english, "chinese": "" if chinese == english else chinese}
        values["examples"] = tuple((one.user, one.assistant) for one in file.examples)
        return cls(**values)

    @property
    def name(self) -> str:
        """For a new file."""
        return " ".join(re.sub(r"[^\w-]", " ", self.title).split()).lstrip("- ")[:60]

    def write(self, text: str) -> str:
        """The file's text with what was changed in the form."""
        import tomlkit

        old, file = self.read(text), tomlkit.parse(text.removeprefix("\ufeff"))
        for name in (field.name for field in fields(self)):
            value = getattr(self, name)
            if name == "description":  # which a file must have
                value = value or self.title
            if value == getattr(old, name):
                continue
            if name == "examples":
                _put_examples(file, self.examples)
            elif name in ("instructions", "chinese"):
                self._put_instructions(file, _known(text))
            else:
                _put(file, name, value)
        return tomlkit.dumps(file)

    def _put_instructions(self, file: Table, known: Sequence[str]) -> None:
        english, chinese = escaped(self.instructions, known), escaped(self.chinese, known)
        key = _key(file, "instructions")
        if chinese and not isinstance(file.get(key), dict):
            file.pop(key, None)
            file[key] = {}
        if isinstance(file.get(key), dict):
            _put(file[key], "english", english)
            _put(file[key], "chinese", chinese)
        else:
            _put(file, key, english)


def _known(text: str) -> list[str]:
    return ["date", "language", *(parse_definition(text, Fields, WHERE).variables if text.strip() else ())]


def _key(table: Table, name: str) -> str:
    """As the file spells it."""
    return next((key for key in table if field_name(key) == name), name)


def _put(table: Table, name: str, value: Any) -> None:
    key = _key(table, name)
    if isinstance(value, tuple):
        value = [storable(item) for item in value]
    if table.get(key, "") != value:
        table[key] = _string(storable(value)) if isinstance(value, str) else value


def _string(text: str) -> Any:
    import tomlkit

    return tomlkit.string(text, multiline="\n" in text and "\r" not in text)


def _put_examples(file: Table, examples: Sequence[tuple[str, str]]) -> None:
    key = _key(file, "examples")
    tables = file.get(key, [])
    for table, (said, reply) in zip(tables, examples, strict=False):
        _put(table, "user", said)
        _put(table, "assistant", reply)
    added = [{"user": storable(said), "assistant": storable(reply)} for said, reply in examples[len(tables) :]]
    while len(tables) > len(examples):
        del tables[len(tables) - 1]
    if tables:
        for table in added:
            tables.append(table)
    else:
        file.pop(key, None)
        file.update({key: added} if added else {})
