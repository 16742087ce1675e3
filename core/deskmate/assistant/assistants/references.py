"""Checks what an assistant names outside its own file, without starting a model or a server."""

from typing import TYPE_CHECKING

from deskmate.assistant.assistants.assistant import Assistant
from deskmate.errors import DeskmateError

if TYPE_CHECKING:
    from deskmate.assistant.tools.mcp_client import McpServers
    from deskmate.space import Space


def check_references(assistant: Assistant, space: "Space", servers: "McpServers") -> None:
    with assistant.field("memory"):
        space.chats.check_memory(assistant.memory)
    with assistant.field("model"):
        space.writers.profile(assistant.remote or False)
    with assistant.field("tools"):
        tools = list(space.tools())
        for name in (name for name in assistant.tools if name not in tools):
            if name.partition(".")[0].casefold() not in map(str.casefold, servers.names()):
                known = ", ".join([*tools, *servers.names()])
                raise DeskmateError(f"There is no tool or MCP server called '{name}'. Known: {known}.")
