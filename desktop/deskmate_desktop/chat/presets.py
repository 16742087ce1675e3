"""What the kinds of memory are called."""

from PySide6.QtCore import QObject


class Presets(QObject):
    def named(self) -> dict[str, tuple[str, str]]:
        """A title and a hint, by each preset's name."""
        return {
            "default": (self.tr("Full memory"), self.tr("Recent messages, a summary, facts and earlier chats")),
            "buffer": (self.tr("Whole conversation"), self.tr("As much of this conversation as fits")),
            "window": (self.tr("Last few turns"), self.tr("A fixed number of recent turns")),
            "token-buffer": (self.tr("Recent messages"), self.tr("Recent messages, up to a fixed length")),
            "summary": (self.tr("Summary only"), self.tr("A running summary of this conversation")),
            "summary-buffer": (self.tr("Summary and recent messages"), ""),
            "window-summary": (self.tr("Summary and last few turns"), ""),
            "vector": (self.tr("Related messages"), self.tr("Earlier messages that bear on yours, from any chat")),
            "entity": (self.tr("Facts"), self.tr("Facts about the people and things that you name")),
            "graph": (self.tr("Linked facts"), self.tr("Facts, and those that they lead to")),
            "none": (self.tr("No memory"), self.tr("Each message stands alone")),
        }
