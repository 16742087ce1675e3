"""What the window gives each page, and how one view leads to another."""

from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from deskmate.app import App
from deskmate_desktop.quick.hotkey import Hotkey
from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.preferences import Preferences
from deskmate_desktop.shell.runner import Runner


class Links(QObject):
    conversation = Signal(object)  # a Conversation, or None for a new chat
    project = Signal(int)  # show its page
    new_chat = Signal(int)  # in this project
    message = Signal(object)  # show the message of this id, which may be too large for Qt's int
    ask_about = Signal(list)  # start a new chat about these documents, given by their sources
    receipt = Signal(object)  # "Why this answer?" for this Message, with its Receipt: a pair
    citation = Signal(object)  # open a Citation's document at its quote; an empty quote just opens it
    rows = Signal(object)  # open a Citation's sheet with the rows of a query marked: a pair
    fact = Signal(int)
    summary = Signal(int)  # of this conversation
    growth = Signal(int)  # the chart of this conversation, or of the latest for 0
    add = Signal(list)  # add these paths to the library
    settings = Signal(str)  # a section, by its name in settings/page.py
    space = Signal(str)  # switch to this space


@dataclass(frozen=True)
class Desk:
    app: App
    runner: Runner
    bridge: Bridge
    links: Links
    preferences: Preferences
    hotkey: Hotkey = field(default_factory=Hotkey)
