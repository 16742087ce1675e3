"""The Library page, and the work that can be done on its documents."""

from deskmate_desktop.library.page import LibraryPage

__all__ = ["LibraryPage"]
