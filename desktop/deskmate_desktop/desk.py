"""What the window gives each page. A page hands its own parts only what they need."""

from dataclasses import dataclass

from deskmate.app import App
from deskmate_desktop.bridge import Bridge
from deskmate_desktop.links import Links
from deskmate_desktop.preferences import Preferences
from deskmate_desktop.runner import Runner


@dataclass(frozen=True)
class Desk:
    app: App
    runner: Runner
    bridge: Bridge
    links: Links
    preferences: Preferences
