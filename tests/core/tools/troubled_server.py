"""A real MCP server whose tools misbehave on request. With a port as its argument, it serves HTTP."""

import os
import sys
import time

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("troubled")


@server.tool()
def pid() -> str:
    return str(os.getpid())


@server.tool()
def variable(name: str) -> str:
    return os.environ.get(name, "unset")


@server.tool()
def header(name: str, context: Context) -> str:
    return context.request_context.request.headers[name]


@server.tool()
def repeat(text: str, times: int) -> str:
    return text * times


@server.tool()
def refuse() -> str:
    raise ToolError("The drawer is locked.")


@server.tool()
def hang() -> str:
    time.sleep(600)
    return "late"


@server.tool()
def die() -> str:
    print("Out of paper.", file=sys.stderr, flush=True)
    os._exit(1)


if sys.argv[1:]:
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
else:
    print("A banner that is not JSON.", flush=True)
    server.run()
