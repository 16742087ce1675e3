"""The MCP servers that the user has set up, kept as `mcp.json` in the shape that other programs use too."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from deskmate.definitions import read_text, validated
from deskmate.errors import DeskmateError
from deskmate.files import replacing
from deskmate.models.profiles import KEY_VARIABLE

TABLE = "mcpServers"
_NAME = re.compile(r"\w[\w -]{0,59}")
_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)\}")


class McpServer(BaseModel):
    """A program to start, or an address. Fields that other programs add are left alone."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    name: str
    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = Field(default_factory=dict, repr=False)
    cwd: str = ""
    url: str = ""
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    timeout: float = Field(30, gt=0, le=3600)  # seconds, to start and for each call
    disabled: bool = False

    @field_validator("name")
    @classmethod
    def _plain_name(cls, name: str) -> str:
        if not _NAME.fullmatch(name):
            raise ValueError("use up to 60 letters, digits, spaces and hyphens")
        return name

    @field_validator("url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        if url and (urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).hostname):
            raise ValueError("give an address that begins with http:// or https://")
        return url

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if bool(self.command.strip()) == bool(self.url):
            raise ValueError("give either 'command' or 'url'")
        named = [name for value in [*self.env.values(), *self.headers.values()] for name in _VARIABLE.findall(value)]
        for name in (*named, *self.env):
            if name.upper().startswith(KEY_VARIABLE):
                raise ValueError(f"{name} is your remote model's key, which no MCP server gets")
        return self

    @property
    def target(self) -> str:
        return self.url or " ".join([self.command, *self.args])

    def expanded(self, values: Mapping[str, str]) -> dict[str, str]:
        """`${NAME}` is taken from the environment, so that a secret need not stand in the file."""

        def variable(match: re.Match[str]) -> str:
            if match[1] not in os.environ:
                raise DeskmateError(f"The MCP server '{self.name}' needs the environment variable {match[1]}.")
            return os.environ[match[1]]

        return {name: _VARIABLE.sub(variable, value) for name, value in values.items()}


class McpFile:
    """Reads the file each time, since the window and commands may share it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> list[str]:
        return list(self._read()[TABLE])

    def get(self, name: str) -> McpServer:
        rows = self._read()[TABLE]
        name = self._known(name, rows)
        return self._parse(name, rows[name])

    def put(self, name: str, fields: Mapping[str, Any]) -> McpServer:
        server = self._parse(name.strip(), dict(fields))
        with self._editing() as rows:
            rows.pop(_spelling(name, rows), None)
            rows[server.name] = server.model_dump(mode="json", exclude={"name"}, exclude_defaults=True)
        return server

    def remove(self, name: str) -> None:
        with self._editing() as rows:
            del rows[self._known(name, rows)]

    def _known(self, name: str, rows: Mapping[str, object]) -> str:
        if (known := _spelling(name, rows)) is None:
            raise DeskmateError(f"There is no MCP server called '{name}'. Known: {', '.join(rows) or 'none'}.")
        return known

    def _parse(self, name: str, row: object) -> McpServer:
        where = f"{self.path}, server '{name}'"
        if not isinstance(row, dict):
            raise DeskmateError(f"{where}: it must be an object with 'command' or 'url'.")
        given = {key.lower(): value for key, value in row.items() if value is not None}
        if given.get("type") == "sse":
            raise DeskmateError(f"{where}: the 'type' sse is not supported. Use the server's Streamable HTTP address.")
        return validated(given | {"name": name}, McpServer, where)

    def _read(self) -> dict[str, Any]:
        try:
            whole = json.loads(read_text(self.path).strip() or "{}")
        except FileNotFoundError:
            whole = {}
        except (ValueError, RecursionError) as error:
            hint = " A backslash is written twice." if "escape" in str(error) else ""
            raise DeskmateError(f"{self.path} is not valid JSON: {error}.{hint}") from error
        if whole == {}:
            return {TABLE: {}}
        if not isinstance(whole, dict) or not isinstance(whole.get(TABLE), dict):
            raise DeskmateError(f"{self.path} must list its servers, by name, in an object called '{TABLE}'.")
        return whole

    @contextmanager
    def _editing(self) -> Iterator[dict[Any, Any]]:
        from filelock import FileLock

        with FileLock(self.path.with_suffix(".lock")):
            whole = self._read()
            yield whole[TABLE]
            with replacing(self.path) as file:
                file.write(json.dumps(whole, indent=2, ensure_ascii=False).encode("utf-8", "backslashreplace"))


def _spelling(name: str, rows: Mapping[str, object]) -> str | None:
    return next((known for known in rows if known.casefold() == name.strip().casefold()), None)
