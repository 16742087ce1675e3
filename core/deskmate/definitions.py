"""Reads the TOML files that define assistants and workflows. An error names the file and the field."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from deskmate.errors import DeskmateError
from deskmate.files import decode
from deskmate.text import storable

Model = TypeVar("Model", bound=BaseModel)
MAX_BYTES = 2**20
_WORDS = {
    "missing": "is missing",
    "string_type": "must be text in quotes",
    "string_too_short": "must not be empty",
    "tuple_type": 'must be a list, such as ["a", "b"]',
    "list_type": 'must be a list, such as ["a", "b"]',
    "dict_type": "must be a table",
    "model_type": "must be a table",
}


class Definition(BaseModel):
    """A base for such files and their tables. `Max-Tokens` is read as `max_tokens`, and an unknown key is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known = [field.alias or name for name, field in cls.model_fields.items()]
        spelled = {}
        for key, value in table.items():
            name = field_name(key)
            if name not in known:
                raise ValueError(f"there is no field '{key}'. Known: {', '.join(known)}")
            if name in spelled:
                raise ValueError(f"'{name}' is given twice")
            spelled[name] = value
        return spelled


def field_name(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def definitions_in(folder: Path) -> dict[str, Path]:
    """By `name_key`. Editors and file managers leave hidden companions, which are passed over."""
    paths = sorted(folder.glob("*.[tT][oO][mM][lL]"))
    visible = (path for path in paths if not path.name.startswith((".", "~")))
    return {name_key(path.stem).removesuffix(".toml"): path for path in visible}  # an editor may double the ending


def name_key(name: str) -> str:
    """The form in which names are compared."""
    return storable(name).strip().lower()


def read_definition(path: Path, model: type[Model]) -> Model:
    return parse_definition(read_text(path), model, str(path))


def read_text(path: Path) -> str:
    """The file's text, whichever encoding and line ends an editor gave it."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise DeskmateError(f"{path} is larger than {MAX_BYTES // 2**20} MB, the limit for a definition.")
    try:
        return decode(data).replace("\r\n", "\n").replace("\r", "\n")
    except DeskmateError as error:
        raise DeskmateError(f"{path}: {error}") from error


def parse_definition(text: str, model: type[Model], where: str) -> Model:
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise DeskmateError(f"{where} is not valid TOML: {error}.{_hint(text, str(error))}") from error
    return validated(table, model, where)


def validated(table: object, model: type[Model], where: str) -> Model:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise DeskmateError(f"{where}: {_fault(error.errors()[0])}") from error


def _hint(text: str, message: str) -> str:
    if "Unescaped" in message or "hex value" in message:
        return " Put text that holds a backslash, such as a Windows path, in 'single quotes'."
    if any(f"={space}{quote}" in text for quote in "“‘" for space in ("", " ")):
        return ' Use straight quotes (") around a value, not curly ones.'
    return ""


def _fault(error: ErrorDetails) -> str:
    field = _field(error["loc"])
    if error["type"] == "extra_forbidden":
        return f"there is no field '{field}'."
    if error["type"] == "value_error":
        reason = error["msg"].removeprefix("Value error, ").rstrip(".")
        return f"in '{field}', {reason}." if field else f"{reason}."
    words = _WORDS.get(error["type"]) or error["msg"].replace("Input should", "must", 1)
    return f"'{field}' {words}." if words.startswith(("must", "is ")) else f"'{field}': {words}."


def _field(location: Sequence[int | str]) -> str:
    """Such as `steps[2].prompt`. Items count from 1, as a person counts them."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location).removeprefix(".")
