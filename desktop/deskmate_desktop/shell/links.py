"""How one view leads to another. A view emits; the window knows where to go."""

from PySide6.QtCore import QObject, Signal


class Links(QObject):
    conversation = Signal(object)  # a Conversation, or None for a new chat
    message = Signal(object)  # show the message of this id, which may be too large for Qt's int
    ask_about = Signal(list)  # start a message about these documents, given by their sources
    receipt = Signal(object)  # "Why this answer?" for this Message, with its Receipt: a pair
    citation = Signal(object)  # open a Citation's document at its quote; an empty quote just opens it
    fact = Signal(int)
    summary = Signal(int)  # of this conversation
    add = Signal(list)  # add these paths to the library
    settings = Signal(str)  # "models", "remote", "privacy", "assistants", "servers", "data" or "look"
    space = Signal(str)  # switch to this space
