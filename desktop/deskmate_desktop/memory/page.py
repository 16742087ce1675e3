"""The Memory page: its tabs, its search, and what concerns all of memory."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from deskmate.space import Space
from deskmate_desktop.memory.actions import Actions
from deskmate_desktop.memory.backlog import BacklogBars
from deskmate_desktop.memory.cards import CardsView
from deskmate_desktop.memory.conversations import ByConversation, Growth, Summaries
from deskmate_desktop.memory.forms import LANE
from deskmate_desktop.memory.graph import GraphView
from deskmate_desktop.memory.knowledge import Knowledge, read
from deskmate_desktop.memory.timeline import Timeline
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import STRETCH, SearchField, button, column, empty_view, frame, label, row
from deskmate_desktop.widgets.dialogs import Dialog, MenuItem, ask_text, menu_button
from deskmate_desktop.widgets.files import ask_target
from deskmate_desktop.widgets.status import Banner

TYPING_MS = 150


class MemoryPage(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._runner = desk.runner
        self.known = Knowledge()
        self._reading = self._stale = False
        self._then: Callable[[], None] | None = None  # where a link leads, once memory has been read
        self.errors, self.notices = Banner("error"), Banner("notice")
        self._actions = Actions(self, space, desk.runner, self.errors)
        self.backlog = BacklogBars(self, space.backlog, desk, self._actions)
        self.cards = CardsView(desk, self._actions)
        self.timeline = Timeline(space.facts, desk.runner)
        self.graph = GraphView(desk.runner)
        self.summaries = Summaries(space, desk)
        self.growth = Growth(space, desk)
        self._views: dict[CardsView | Timeline | GraphView | ByConversation, str] = {
            self.cards: self.tr("People and things"),
            self.timeline: self.tr("Timeline"),
            self.graph: self.tr("Graph"),
            self.summaries: self.tr("Summaries"),
            self.growth: self.tr("Token growth"),
        }
        self._lay_out()
        self._connect()
        desk.bridge.watch(self, self._refresh, "facts", "marks", "summaries", "conversations")

    def show_fact(self, fact_id: int) -> None:
        self._go(self.cards, partial(self._open_fact, fact_id))

    def show_summary(self, conversation_id: int) -> None:
        self.summaries.wanted = conversation_id
        self._go(self.summaries)

    def show_growth(self, conversation_id: int) -> None:
        """Its tab is there only once it has been asked for."""
        self.growth.wanted = conversation_id
        self.tabs.setTabVisible(self.tabs.count() - 1, True)
        self._go(self.growth)

    def showEvent(self, event: QShowEvent) -> None:
        self.backlog.refresh()
        self._refresh()

    def _lay_out(self) -> None:
        self.search = SearchField(self.tr("Search memory"))
        self.search.setMaximumWidth(240)
        self.add = button(self.tr("Add a fact"), "primary", "plus")
        self.more = menu_button(self.tr("More about memory"), self._menu)
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName(self.tr("Views of memory"))
        advice = self.tr("Tell Deskmate about yourself in a chat, or add a fact. What it learns will appear here.")
        self.empty = empty_view("brain", self.tr("Nothing remembered yet"), advice)
        self.unmatched = empty_view("search", self.tr("No fact matches"), self.tr("Try a name, or fewer words."))
        self._body = QStackedWidget()
        for view in (QWidget(), self.empty, self.unmatched, *self._views):
            self._body.addWidget(view)
        for title in self._views.values():
            self.tabs.addTab(title)
        self.tabs.setTabVisible(self.tabs.count() - 1, False)
        self.resume = button(self.tr("Resume"), "quiet", "play")
        why = label(self.tr("Learning is paused. No facts are taken from what you say meanwhile."), wrap=True)
        line = row(why, self.resume, margins=(14, 6, 8, 6))
        line.setStretch(0, 1)
        self.paused = frame(line, "notice")
        self.paused.hide()
        head = row(label(self.tr("Memory"), "title"), STRETCH, self.search, self.add, self.more)
        banners = self.paused, self.backlog.offer, self.backlog.work, self.backlog.recent, self.errors, self.notices
        layout = column(head, self.tabs, *banners, self._body, spacing=14, margins=(28, 28, 28, 20))
        layout.setStretchFactor(self._body, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.tabs)

    def _connect(self) -> None:
        typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        typing.timeout.connect(self._refresh)
        self.search.textChanged.connect(lambda: typing.start())
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        self.tabs.currentChanged.connect(self._switch)
        self.add.clicked.connect(lambda: self._actions.add(self.cards.entity if self.cards.isVisible() else None))
        self.resume.clicked.connect(lambda: self._actions.run(self._space.facts.learning.resume))
        self.timeline.opened.connect(self.show_fact)
        self.cards.explored.connect(lambda one: self._go(self.graph, partial(self.graph.focus_on, one)))
        self.graph.opened.connect(lambda one: self._go(self.cards, partial(self._open_entity, one)))

    def _go(self, view: QWidget, then: Callable[[], None] | None = None) -> None:
        self._then = then
        self.search.clear()
        self.tabs.setCurrentIndex(next(place for place, one in enumerate(self._views) if one is view))
        self._refresh()

    def _open_fact(self, fact_id: int) -> None:
        if fact := self.known.facts.get(fact_id):
            self._open_entity(fact.subject_id, fact_id)
        else:
            self.notices.say(self.tr("That fact is no longer in memory."))

    def _open_entity(self, entity_id: int, fact_id: int = 0) -> None:
        if entity_id in self.known.entities:
            self.cards.show_entity(entity_id, fact_id)

    def _switch(self) -> None:
        self._refresh()
        if self.known.entities:
            self._body.setCurrentWidget(list(self._views)[self.tabs.currentIndex()])

    def _refresh(self) -> None:
        """One reading at a time: learning can write faster than a large memory is read."""
        self._stale = True
        if self.isVisible() and not self._reading:
            self._reading, self._stale = True, False
            work = partial(read, self._space, self.search.text().strip())
            self._runner.run(work, self._show, lane="knowledge", failed=self._failed)

    def _failed(self, message: str) -> None:
        self._reading = False
        self.errors.say(message)

    def _show(self, known: Knowledge) -> None:
        self.known, self._reading = known, False
        self.paused.setVisible(known.paused)
        view = list(self._views)[self.tabs.currentIndex()]
        if isinstance(view, ByConversation):
            view.refresh(known.query)
            self._body.setCurrentWidget(view)
        else:
            view.show_knowledge(known)
            self._body.setCurrentWidget(view if known.found else self.unmatched if known.entities else self.empty)
        if self._stale:
            self._refresh()
        elif then := self._then:
            self._then = None
            then()

    def _menu(self) -> list[MenuItem]:
        learning = self._space.facts.learning
        pause = self.tr("Pause learning"), "pause", partial(self._actions.run, learning.pause)
        resume = self.tr("Resume learning"), "play", partial(self._actions.run, learning.resume)
        return [
            resume if self.known.paused else pause,
            (self.tr("Read all messages again…"), "refresh-cw", self._ask_rebuild),
            None,
            (self.tr("Export as JSON…"), "download", partial(self._ask_export, "json")),
            (self.tr("Export as GraphML…"), "download", partial(self._ask_export, "graphml")),
            None,
            (self.tr("Forget some words…"), "eraser", self._ask_words),
        ]

    def _ask_words(self) -> None:
        def preview(text: str) -> None:
            self._actions.forget(partial(self._space.forgetting.of_text, text))

        ask_text(self, self.tr("Forget every message that holds these words"), self.search.text(), preview)

    def _ask_rebuild(self) -> None:
        dialog = Dialog(self, self.tr("Read all messages again?"))
        about = self.tr("This helps after a change to a better model. It runs in idle time, and your own changes stay.")
        dialog.lay_out(label(f"{about} {self.backlog.cost_of_all()}", wrap=True), action=self.tr("Read again"))
        done = self.tr("Messages that will be read again: {count:,}")
        dialog.accepted.connect(lambda: self._count(self._space.backlog.read_again, done))
        dialog.open()

    def _ask_export(self, format: str) -> None:
        title = self.tr("Export facts")
        write, done = self._space.fact_export.write, self.tr("Facts exported: {count:,}")

        def export(path: Path) -> None:
            self._count(partial(write, path, format), done)

        ask_target(self, title, export, f"facts.{format}", [f"*.{format}"])

    def _count(self, work: Callable[[], int], done: str) -> None:
        self.errors.clear()
        self._runner.run(
            work, lambda count: self.notices.say(done.format(count=count)), lane=LANE, failed=self.errors.say
        )
