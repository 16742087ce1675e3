"""Shows a document at the words that were quoted from it."""

from deskmate_desktop.viewer.panel import DocumentViewer

__all__ = ["DocumentViewer"]
