"""The first run."""

from deskmate_desktop.welcome.page import Welcome

__all__ = ["Welcome"]
