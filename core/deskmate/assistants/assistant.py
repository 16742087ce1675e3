"""What an assistant's file may say."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from deskmate.assistants.templates import Template
from deskmate.definitions import Definition, parse_definition
from deskmate.errors import DeskmateError
from deskmate.text import is_chinese

MAX_ITEMS = 200  # examples, or sample requests: each is embedded
_WEEKDAYS = "一二三四五六日"


def _word(value: Any) -> Any:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value.strip().lower().replace("_", "-").replace(" ", "-") if isinstance(value, str) else value


def _names(value: Any) -> Any:
    return [name for name in value.replace("，", ",").split(",") if name.strip()] if isinstance(value, str) else value


def _joined(value: Any) -> Any:
    return ",".join(value) if isinstance(value, list) and all(isinstance(item, str) for item in value) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _both_languages(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise ValueError("give text in quotes")
    return {"english": value, "chinese": value} if isinstance(value, str) else value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Trimmed = Annotated[str, StringConstraints(strip_whitespace=True)]


class Instructions(Definition):
    english: Trimmed = ""
    chinese: Trimmed = ""


class Example(Definition):
    user: Text
    assistant: Text


class Choose(Definition):
    by: Annotated[Literal["length", "similarity", "mmr"], BeforeValidator(_word)] = "length"
    count: int = Field(default=4, ge=1, le=MAX_ITEMS)


class Fields(Definition):
    title: Trimmed = ""
    description: Text
    requests: Annotated[tuple[Text, ...], BeforeValidator(_listed)] = Field(default=(), max_length=MAX_ITEMS)
    routed: bool = True
    instructions: Annotated[Instructions, BeforeValidator(_both_languages)] = Instructions()
    answer_style: bool = True  # whether that setting applies
    variables: dict[str, Any] = Field(default_factory=dict)
    examples: tuple[Example, ...] = Field(default=(), max_length=MAX_ITEMS)
    choose: Choose = Choose()
    memory: Annotated[Trimmed, BeforeValidator(_joined)] = ""  # empty: the conversation's
    documents: Annotated[Literal["on", "off", "only"], BeforeValidator(_word)] = "on"
    places: Annotated[tuple[Text, ...], BeforeValidator(_listed)] = ()
    tools: Annotated[tuple[Text, ...], BeforeValidator(_names)] = ()
    strategy: Annotated[Literal["steps", "plan", "self-ask"], BeforeValidator(_word)] = "steps"
    temperature: float | None = Field(default=None, ge=0, le=2)  # none: what the model's makers advise
    model: Trimmed = ""  # empty: the conversation's; else "local", "remote" or a profile's name


class Assistant(Fields):
    name: str
    where: str  # its file, for errors
    shipped: bool = False

    @property
    def remote(self) -> str | bool | None:
        """`model` as `Chats.send` takes it."""
        return {"": None, "local": False, "remote": True}.get(self.model.lower(), self.model)

    @contextmanager
    def field(self, name: str) -> Iterator[None]:
        """An error inside is laid at this field of the assistant's file."""
        try:
            yield
        except DeskmateError as error:
            raise DeskmateError(f"{self.where}, '{name}': {error}") from error

    def instruct(self, language_of: str, today: date) -> str:
        """The instructions for a message. Empty if Deskmate's own are meant."""
        both = self.instructions
        if is_chinese(language_of):
            text, language = both.chinese or both.english, "中文"
            day = f"{today.year}年{today.month}月{today.day}日，星期{_WEEKDAYS[today.weekday()]}"
        else:
            text, language = both.english or both.chinese, "English"
            day = f"{today:%A}, {today.day} {today:%B %Y}"
        values = {"date": day, "language": language} | self.variables
        return Template(text, f"{self.where}, 'instructions'").fill(values)


def parse(name: str, text: str, where: str, shipped: bool = False) -> Assistant:
    fields = parse_definition(text, Fields, where)
    values: dict[str, Any] = dict(fields) | {"title": fields.title or name}
    assistant = Assistant.model_construct(name=name, where=where, shipped=shipped, **values)
    for language_of in ("English", "中文"):  # so that a faulty placeholder is found before a message is sent
        assistant.instruct(language_of, date.today())
    if assistant.places and assistant.documents == "off":
        raise DeskmateError(f"{where}: 'places' names where to search, but 'documents' is off.")
    return assistant
