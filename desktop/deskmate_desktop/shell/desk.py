"""What the window gives each page. A page hands its own parts only what they need."""

from dataclasses import dataclass

from deskmate.app import App
from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.links import Links
from deskmate_desktop.shell.preferences import Preferences
from deskmate_desktop.shell.runner import Runner


@dataclass(frozen=True)
class Desk:
    app: App
    runner: Runner
    bridge: Bridge
    links: Links
    preferences: Preferences
