"""Serves a space's memory and documents to other programs. Nothing local-only is given, and all else is logged."""

import json
from collections.abc import Callable, Mapping
from importlib.metadata import version
from threading import Event
from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.files import packaged
from deskmate.privacy.gate import Guard
from deskmate.records import Block, Ref
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.text import storable
from deskmate.tools.tool import Tool

MAX_QUERY = 2000  # characters
_READ_ONLY = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)


def server_of(tools: Mapping[str, Tool], store: Store, space_id: int, settings: SettingsFile) -> MCPServer:
    words = packaged("tools/mcp_server.toml")
    server = MCPServer("deskmate", instructions=words["instructions"], version=version("deskmate"), log_level="ERROR")
    for name, description in words["tools"].items():
        handler = _handler(tools[name], store, space_id, settings, words["nothing"])
        server.add_tool(handler, name, description=description, annotations=_READ_ONLY, structured_output=False)
    return server


def _handler(tool: Tool, store: Store, space_id: int, settings: SettingsFile, nothing: str) -> Callable[..., str]:
    def look_up(query: Annotated[str, Field(description="A question, or a few words.")]) -> str:
        try:
            settings.read().require_online("give anything to another program, which might pass it on")
            blocks = _free(tool, storable(query).strip(), Guard(store, space_id), Ref("space", space_id))
            text = "\n\n".join(f"{block.text} ({block.label})" if block.label else block.text for block in blocks)
            if blocks:
                body = json.dumps({"tool": tool.name, "result": text}, ensure_ascii=False)
                sources = {ref for block in blocks for ref in block.sources}
                store.sent.add(space_id, "an MCP client", tool.name, "standard output", body, sources)
        except EXPECTED as error:
            raise ToolError(explain(error)) from error
        # What is held back looks like what is not there, or a caller could learn of it by asking.
        return text or nothing

    return look_up


def _free(tool: Tool, query: str, guard: Guard, space: Ref) -> list[Block]:
    if not query:
        raise DeskmateError("The query is empty.")
    if len(query) > MAX_QUERY:
        raise DeskmateError(f"The query is longer than {MAX_QUERY:,} characters.")
    if guard.held([space]):
        raise DeskmateError("This space is marked local-only, so nothing in it is given to other programs.")
    blocks = tool.run({"query": query}, Event())
    held = guard.held(ref for block in blocks for ref in block.sources)
    return [block for block in blocks if block.sources and held.isdisjoint(block.sources)]
