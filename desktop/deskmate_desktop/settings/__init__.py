"""The settings page, one file a section."""

from deskmate_desktop.settings.page import SettingsPage

__all__ = ["SettingsPage"]
