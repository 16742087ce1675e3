"""Assistants: saved choices of instructions, examples, memory, documents, tools and model."""

from deskmate.assistant.assistants.assistant import Assistant
from deskmate.assistant.assistants.folder import DEFAULT, Assistants
from deskmate.assistant.assistants.routing import Choice

__all__ = ["DEFAULT", "Assistant", "Assistants", "Choice"]
