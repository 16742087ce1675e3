"""One running MCP server, for callers that are not asynchronous."""

import json
import logging
import os
import tempfile
import time
from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from threading import Event, Lock
from typing import Any, TypeVar

import anyio
import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from deskmate.errors import DeskmateError, explain
from deskmate.text import shorten
from deskmate.tools.mcp_config import McpServer
from deskmate_models import Stopped

Result = TypeVar("Result")
MAX_TOOLS = 200
_POLL_SECONDS = 0.05
_LAST_BYTES = 2000

# The SDK logs a traceback for each stray line that a server prints. What matters reaches the user as an error.
logging.getLogger("mcp").addHandler(logging.NullHandler())


class Connection:
    """Starts the server at once. One that has died or hung is closed for good."""

    def __init__(self, server: McpServer) -> None:
        self.server = server
        self.closed = False
        self._env, self._headers = server.expanded(server.env), server.expanded(server.headers)
        self._closing = Lock()
        self._ready: Future[tuple[Client, list[types.Tool]]] = Future()
        self._stack = ExitStack()
        self._errors = self._stack.enter_context(tempfile.TemporaryFile("a+", errors="replace"))  # noqa: SIM115
        self._portal = self._stack.enter_context(start_blocking_portal())
        self._life = self._portal.start_task_soon(self._live)

    def tools(self, stop: Event | None) -> list[types.Tool]:
        return self._wait(self._ready, "start", stop)[1]

    def call(self, name: str, arguments: Mapping[str, Any], stop: Event) -> str:
        client, _ = self._wait(self._ready, "start", stop)
        call = self._portal.start_task_soon(client.call_tool, name, dict(arguments))
        try:
            result = self._wait(call, "answer", stop)
        finally:
            call.cancel()
        text = "\n".join(map(_text, result.content))
        if not text and result.structured_content is not None:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        if result.is_error:
            raise DeskmateError(f"{self.server.name}.{name} failed: {shorten(text, 500)}")
        return text

    def close(self) -> None:
        """Waits until the server has ended. The SDK kills one that does not end by itself."""
        with self._closing:
            if not self.closed:
                self.closed = True
                self._portal.call(self._portal.stop, True)
                self._stack.close()

    async def _live(self) -> None:
        server = self.server
        async with AsyncExitStack() as stack:
            if server.url:
                http = await stack.enter_async_context(httpx2.AsyncClient(headers=self._headers, timeout=None))
                transport = streamable_http_client(server.url, http_client=http)
            else:
                # Beside `env`, the SDK passes on only PATH, HOME and the like.
                command, folder = os.path.expanduser(server.command), Path(server.cwd or "~").expanduser()  # noqa: PTH111
                program = StdioServerParameters(command=command, args=list(server.args), env=self._env, cwd=folder)
                transport = stdio_client(program, self._errors)
            client = await stack.enter_async_context(Client(transport))
            self._ready.set_result((client, await _list_tools(client)))
            await anyio.sleep_forever()

    def _wait(self, future: Future[Result], purpose: str, stop: Event | None) -> Result:
        name, deadline = f"The MCP server '{self.server.name}'", time.monotonic() + self.server.timeout
        both: list[Future[Any]] = [future, self._life]
        while not (wait(both, _POLL_SECONDS, FIRST_COMPLETED).done or self.closed):
            if stop and stop.is_set():
                raise Stopped
            if time.monotonic() > deadline:
                self.close()
                raise DeskmateError(f"{name} did not {purpose} within {self.server.timeout:g} seconds.")
        if self.closed:
            raise DeskmateError(f"{name} was closed.")
        error = (future if future.done() else self._life).exception()
        if error is None:
            return future.result()
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if getattr(error, "winerror", None) and isinstance(error, OSError) and not (error.filename or self.server.url):
            # Windows does not say what it could not start, or in which folder.
            error.filename = self.server.cwd if isinstance(error, NotADirectoryError) else self.server.command
        said = ""
        if self._life.done() or (isinstance(error, MCPError) and error.code == types.CONNECTION_CLOSED):
            said = self._last_words()
            self.close()
        raise DeskmateError(f"{name} could not {purpose}: {shorten(explain(error), 300).rstrip('.')}.{said}") from error

    def _last_words(self) -> str:
        with self._closing:
            if self.closed:
                return ""
            self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _LAST_BYTES))
            lines = self._errors.read().strip().splitlines()
        return f" It last said: {shorten(lines[-1], 300)}" if lines else ""


async def _list_tools(client: Client) -> list[types.Tool]:
    page = await client.list_tools()
    tools = list(page.tools)
    while page.next_cursor and len(tools) <= MAX_TOOLS:
        page = await client.list_tools(cursor=page.next_cursor)
        tools += page.tools
    if len(tools) > MAX_TOOLS:
        raise DeskmateError(f"it has more than {MAX_TOOLS} tools")
    return tools


def _text(content: types.ContentBlock) -> str:
    match content:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return str(content.uri)
    return f"({content.type}, which Deskmate does not read)"
