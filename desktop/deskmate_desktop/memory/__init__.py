"""What Deskmate remembers, and the ways to put it right."""

from deskmate_desktop.memory.page import MemoryPage

__all__ = ["MemoryPage"]
