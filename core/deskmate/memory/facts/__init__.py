"""Facts: learned from messages, kept with their history, offered to replies, and under the user's control."""

from deskmate.memory.facts.facts import Facts

__all__ = ["Facts"]
