"""The bar above a conversation: its assistant, model and memory, and incognito."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from deskmate.services import AUTO
from deskmate_desktop.chat.setup import Setup
from deskmate_desktop.shell.desk import Links
from deskmate_desktop.theme.core_texts import translated_title
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import STRETCH, Button, button, literal, row, tooltip
from deskmate_desktop.widgets.wrapping import Wrapping

PICKER_WIDTH = 190
PLAIN = ("default", "summary-buffer", "none")  # the presets that are not under Advanced


class Presets(QObject):
    def named(self) -> dict[str, tuple[str, str]]:
        """A title and a hint, by each preset's name."""
        return {
            "default": (self.tr("Everything"), self.tr("Replies draw on this chat, your facts and earlier chats.")),
            "summary-buffer": (
                self.tr("This chat only"),
                self.tr("Replies draw on no other chat. Facts are still learned here, unless the chat is incognito."),
            ),
            "none": (
                self.tr("Nothing"),
                self.tr("Each message stands alone. Facts are still learned here, unless the chat is incognito."),
            ),
            "buffer": (self.tr("Whole conversation"), self.tr("As much of this conversation as fits")),
            "window": (self.tr("Last few turns"), self.tr("A fixed number of recent turns")),
            "token-buffer": (self.tr("Recent messages"), self.tr("Recent messages, up to a fixed length")),
            "summary": (self.tr("Summary only"), self.tr("A running summary of this conversation")),
            "window-summary": (self.tr("Summary and last few turns"), ""),
            "vector": (self.tr("Related messages"), self.tr("Earlier messages that bear on yours, from any chat")),
            "entity": (self.tr("Facts"), self.tr("Facts about the people and things that you name")),
            "graph": (self.tr("Linked facts"), self.tr("Facts, and those that they lead to")),
        }


class Picker(Button):
    picked = Signal(object)

    def __init__(self, name: str, symbol: str) -> None:
        super().__init__(icon(symbol), "")
        self.setProperty("kind", "picker")
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(56)
        self.options = QMenu(self, toolTipsVisible=True)
        self.setMenu(self.options)
        self._offered: dict[QMenu, object] = {}

    def offer(self, options: dict[str, tuple[str, str]], current: str | None, shown: str) -> None:
        """Each option is a title and a hint, by its value. Actions that others added stay at the end."""
        self.setText(" " + literal(self.fontMetrics().elidedText(shown, Qt.TextElideMode.ElideRight, PICKER_WIDTH)))
        self.setAccessibleDescription(shown)
        self.fill(self.options, options, current)

    def fill(self, menu: QMenu, options: dict[str, tuple[str, str]], current: str | None) -> None:
        if options != self._offered.get(menu):
            self._offered[menu] = options
            for action in [action for action in menu.actions() if action.data() is not None]:
                menu.removeAction(action)
                action.deleteLater()
            rest = menu.actions()
            for value, (title, hint) in options.items():
                action = menu.addAction(literal(title))
                action.setCheckable(True)
                action.setData(value)
                action.setToolTip(tooltip(hint or title))
                action.triggered.connect(partial(self._pick, value))
            for action in rest:
                menu.addAction(action)
        for action in menu.actions():
            if action.data() is not None:
                action.setChecked(action.data() == current)

    def _pick(self, value: str, checked: bool = False) -> None:
        self.picked.emit(value)


class ChoiceBar(QFrame):
    chosen = Signal(str, object)  # a field of the core's `Choices`, and its value

    def __init__(self, links: Links) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}  # of the assistants
        self.models: dict[str, str] = {}  # the titles of those that may answer in this conversation
        self.assistant = Picker(self.tr("Assistant"), "bot")
        self.model = Picker(self.tr("Model"), "laptop")
        self.memory = Picker(self.tr("Memory"), "brain")
        self._project_id = 0
        self.project = button("", "picker", "folder", then=lambda: links.project.emit(self._project_id))
        self.project.setToolTip(self.tr("This chat has the instructions and sources of its project."))
        self.project.setMinimumWidth(56)
        self.project.hide()
        self.incognito = button(self.tr("Incognito chat"), "quiet", "eye-off", icon_only=True)
        self.incognito.setCheckable(True)
        self.assistant.picked.connect(lambda name: self.chosen.emit("assistant", name))
        self.model.picked.connect(lambda name: self.chosen.emit("remote", name or False))
        self.memory.picked.connect(lambda name: self.chosen.emit("memory", name))
        for picker in self.assistant, self.model, self.memory:
            picker.options.addSeparator()
        self.advanced = QMenu(self.tr("Advanced"), self.memory.options, toolTipsVisible=True)
        self.memory.options.addMenu(self.advanced)
        self.advanced.addSeparator()
        self.counts = self.advanced.addAction(self.tr("Show token counts"))
        self.counts.setCheckable(True)
        self.growth = self.advanced.addAction(self.tr("Show the growth chart"))
        for picker, text, section in (
            (self.assistant, self.tr("How I want to be answered…"), "assistants"),
            (self.assistant, self.tr("Edit assistants…"), "assistants"),
            (self.model, self.tr("Change the local model…"), "models"),
            (self.model, self.tr("Set up remote models…"), "remote"),
        ):
            picker.options.addAction(text).triggered.connect(lambda checked=False, to=section: links.settings.emit(to))
        first, second = (
            row(self.assistant, self.model, STRETCH),
            row(self.memory, STRETCH, self.project, self.incognito),
        )
        self.setLayout(row(Wrapping(first, second), margins=(14, 10, 14, 6)))

    def show_setup(self, setup: Setup) -> None:
        assistants = {
            name: (translated_title(title), translated_title(hint)) for name, (title, hint) in setup.assistants.items()
        }
        assistants[AUTO] = self.tr("Automatic"), self.tr("Deskmate picks an assistant for each message.")
        self.titles = {name: title for name, (title, _) in assistants.items()}
        self.assistant.offer(assistants, setup.assistant, self.titles.get(setup.assistant, setup.assistant))

        self.project.setVisible(setup.project is not None)
        if setup.project:
            self._project_id, name = setup.project.id, setup.project.name or self.tr("Project")
            self.project.setAccessibleName(name)
            self.project.setText(" " + literal(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 140)))

        named = Presets().named()
        presets = {name: named.get(name, (name, "")) for name in setup.presets}
        shown = self.tr("Memory: {kind}").format(kind=presets.get(setup.memory, (setup.memory, ""))[0])
        self.memory.offer({name: presets.pop(name) for name in PLAIN}, setup.memory, shown)
        self.memory.fill(self.advanced, presets, setup.memory)

        local = setup.local_model or self.tr("Local model")
        models = {"": (self.tr("{model}, on this computer").format(model=local), "")}
        for name, model in setup.profiles.items():
            models[name] = self.tr("{model}, remote at {profile}").format(model=model, profile=name), ""
        closed = not isinstance(setup.destination, str) and setup.destination.kind in ("local-only", "offline")
        self.models = {name: title for name, (title, _) in models.items() if not (name and closed)}
        profile = None if isinstance(setup.destination, str) else setup.destination.profile
        self.model.offer(models, profile, self.tr("Choose a model") if profile is None else profile or local)
        self.model.setIcon(icon("globe" if profile else "laptop"))
