"""Assistants: saved choices of instructions, examples, memory, documents, tools and model."""

from deskmate.assistants.assistant import Assistant
from deskmate.assistants.folder import DEFAULT, Assistants
from deskmate.assistants.routing import Choice

__all__ = ["DEFAULT", "Assistant", "Assistants", "Choice"]
