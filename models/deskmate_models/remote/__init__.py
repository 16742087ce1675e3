"""Chat models on OpenAI-compatible servers. Importing this package loads no HTTP client."""

from .chat import OnSend, RemoteChat
from .failures import RemoteError
from .server import Preset, Server, presets
from .tokens import fetch_table

__all__ = ["OnSend", "Preset", "RemoteChat", "RemoteError", "Server", "fetch_table", "presets"]
