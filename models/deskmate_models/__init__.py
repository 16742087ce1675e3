"""Runs models. Importing this package loads no model runtime: those live in child processes."""

from .interface import (
    CHAT_LANE,
    ChatModel,
    Embedder,
    ModelError,
    OnProgress,
    Piece,
    Progress,
    Prompt,
    Request,
    Reranker,
    Role,
    Span,
    Stopped,
    Thought,
    Turn,
    Usage,
)

__all__ = [
    "CHAT_LANE",
    "ChatModel",
    "Embedder",
    "ModelError",
    "OnProgress",
    "Piece",
    "Progress",
    "Prompt",
    "Request",
    "Reranker",
    "Role",
    "Span",
    "Stopped",
    "Thought",
    "Turn",
    "Usage",
]
