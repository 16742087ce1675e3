"""The tools of the user's MCP servers. A server starts when its tools are first asked for, and ends with Deskmate."""

from collections.abc import Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING, Any

from deskmate.errors import DeskmateError
from deskmate.records import Block
from deskmate.settings import SettingsFile
from deskmate.text import shorten, storable
from deskmate.tools.tool import Tool

if TYPE_CHECKING:
    from deskmate.tools.mcp_config import McpFile, McpServer
    from deskmate.tools.mcp_connection import Connection

MAX_RESULT = 20_000  # characters
MAX_DESCRIPTION = 500


class McpServers:
    """Imports stand inside the methods, since the SDK takes a second to load."""

    def __init__(self, home: Path, settings: SettingsFile) -> None:
        self.path = home / "mcp.json"
        self._settings = settings
        self._running: dict[str, Connection] = {}
        self._lock = Lock()
        self._closed = False

    def names(self) -> list[str]:
        return self._file().names()

    def all(self) -> list["McpServer"]:
        """Those whose entries are sound."""
        return self._read_all()[0]

    def problems(self) -> list[str]:
        return self._read_all()[1]

    def put(self, name: str, **fields: Any) -> "McpServer":
        """Add a server, or replace the one of its name. `fields` are those of `McpServer`."""
        server = self._file().put(name, fields)
        self._end(name)
        return server

    def remove(self, name: str) -> None:
        self._file().remove(name)
        self._end(name)

    def test(self, name: str, stop: Event | None = None) -> list[Tool]:
        """Start the server afresh, list its tools and end it."""
        from deskmate.tools.mcp_connection import Connection

        with closing(Connection(self._allowed(name))) as connection:
            return self._tools(connection, stop)

    def tools(self, name: str, stop: Event | None = None) -> list[Tool]:
        """Each is named `server.tool`."""
        return self._tools(self._connection(name), stop)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for name in list(self._running):
            self._end(name)

    def _file(self) -> "McpFile":
        from deskmate.tools.mcp_config import McpFile

        return McpFile(self.path)

    def _read_all(self) -> tuple[list["McpServer"], list[str]]:
        sound, problems = [], []
        for name in self.names():
            try:
                sound.append(self._file().get(name))
            except DeskmateError as error:
                problems.append(str(error))
        return sound, problems

    def _allowed(self, name: str) -> "McpServer":
        """Asked before every call, so that the offline switch and the file also govern a server that is running."""
        try:
            server = self._file().get(name)
            self._settings.read().require_online(f"use the MCP server '{server.name}'")
            if server.disabled:
                raise DeskmateError(f"The MCP server '{server.name}' is disabled in {self.path}.")
        except DeskmateError:
            self._end(name)
            raise
        return server

    def _connection(self, name: str) -> "Connection":
        server = self._allowed(name)
        from deskmate.tools.mcp_connection import Connection

        with self._lock:
            if self._closed:
                raise DeskmateError("Deskmate is closing.")
            running = self._running.get(_key(name))
            if running is None or running.closed or running.server != server:
                if running:
                    running.close()
                running = self._running[_key(name)] = Connection(server)
            return running

    def _end(self, name: str) -> None:
        with self._lock:
            running = self._running.pop(_key(name), None)
        if running:
            running.close()

    def _tools(self, connection: "Connection", stop: Event | None) -> list[Tool]:
        server = connection.server.name
        return [
            # A server may call a tool read-only, but its arguments leave Deskmate all the same.
            Tool(
                f"{server}.{tool.name}",
                shorten(storable(tool.description or tool.title or tool.name), MAX_DESCRIPTION),
                tool.input_schema,
                partial(self._call, server, tool.name),
                changes=not (tool.annotations and tool.annotations.read_only_hint),
                outside=True,
            )
            for tool in connection.tools(stop)
        ]

    def _call(self, server: str, tool: str, arguments: Mapping[str, Any], stop: Event) -> list[Block]:
        text = storable(self._connection(server).call(tool, arguments, stop))
        return [Block("result", text if len(text) <= MAX_RESULT else text[:MAX_RESULT] + "…")]


def _key(name: str) -> str:
    return name.strip().casefold()
