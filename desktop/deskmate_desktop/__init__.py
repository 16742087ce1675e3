"""Deskmate's window. It shows what the core holds and passes on what the user does; the rules live in the core."""

from deskmate_desktop.shell.launch import main

__all__ = ["main"]
