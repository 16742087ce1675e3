"""The list of people and things, and the card of the chosen one."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from deskmate.records import Entity, Fact
from deskmate_desktop.memory.actions import Actions
from deskmate_desktop.memory.fact_row import FactRow
from deskmate_desktop.memory.knowledge import Knowledge
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import button, column, frame, label, row
from deskmate_desktop.widgets.dialogs import menu_button
from deskmate_desktop.widgets.feed import Feed
from deskmate_desktop.widgets.rows import Row, RowList

LIST_WIDTHS = 130, 260


def beside(choices: QWidget, chosen: QWidget) -> QLayout:
    """The list gives way in a narrow window."""
    choices.setMinimumWidth(LIST_WIDTHS[0])
    choices.setMaximumWidth(LIST_WIDTHS[1])
    layout = row(choices, chosen, spacing=16)
    layout.setStretch(0, 1)
    layout.setStretch(1, 3)
    return layout


class CardsView(QWidget):
    explored = Signal(int)  # an entity to show in the graph

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._desk = desk
        self._actions = actions
        self._known = Knowledge()
        self._first = 0  # the fact that a link led to
        self.entity: Entity | None = None
        self.list = RowList(self.tr("People and things"), lines=1)
        self.list.selectionModel().selectionChanged.connect(self._chosen)
        self.name = label(kind="heading", wrap=True)
        self.aliases = label(kind="caption", wrap=True)
        self.graph = button(self.tr("Show in the graph"), "quiet", "waypoints", icon_only=True)
        self.graph.clicked.connect(lambda: self.entity and self.explored.emit(self.entity.id))
        self.more = menu_button(
            self.tr("More about this card"), lambda: actions.for_entity(self.entity, self._known) if self.entity else []
        )
        self.feed = Feed(self.tr("Facts"), margins=(16, 0, 16, 16))
        title = row(self.name, self.graph, self.more, spacing=4)
        title.setStretch(0, 1)
        head = column(title, self.aliases, spacing=2, margins=(18, 14, 16, 4))
        card = column(head, self.feed)
        card.setStretch(1, 1)
        self.setLayout(beside(self.list, frame(card, "card")))

    def show_knowledge(self, known: Knowledge) -> None:
        searched = known.query != self._known.query
        self._known = known
        counts = {one: sum(fact.current for fact in known.about[one]) for one in known.found}
        self.list.show_rows([Row(one, known.names[one], note=str(counts[one] or "")) for one in known.found])
        if known.found:
            kept = self.entity and self.entity.id in counts and not (searched and known.query)
            self.show_entity(self.entity.id if self.entity and kept else known.found[0])

    def show_entity(self, entity_id: int, fact_id: int = 0) -> None:
        if fact_id:
            self._first = fact_id
            self.feed.rewind()
        self._show(entity_id)
        if self.list.selected() != [entity_id]:
            self.list.select(entity_id)
            self.list.scrollTo(self.list.currentIndex())

    def _chosen(self) -> None:
        for key in self.list.selected():
            if isinstance(key, int) and key in self._known.entities and not (self.entity and self.entity.id == key):
                self._first = 0
                self._show(key)

    def _show(self, entity_id: int) -> None:
        known, entity = self._known, self._known.entities[entity_id]
        if not self.entity or self.entity.id != entity_id:
            self.feed.rewind()
        self.entity = entity
        self.name.setText(known.names[entity_id])
        others = [name for name in dict.fromkeys(entity.names) if name != known.names[entity_id]]
        self.aliases.setText(self.tr("Also called {names}").format(names=", ".join(others)))
        self.aliases.setVisible(bool(others))
        facts = [fact for fact in known.about[entity_id] if entity_id in known.named or fact.id in known.matching]
        items: dict[Hashable, Callable[[], QWidget]] = {}
        for fact in sorted(facts, key=lambda fact: fact.id != self._first):
            if not fact.current and fact.id != self._first:
                items.setdefault("ended", partial(label, self.tr("No longer true"), "source"))
            date = known.dates.get(fact.id, "")
            state = fact, date, fact.id in known.marked, fact.id in known.held, fact.id == self._first
            items[state] = partial(self._fact_row, *state)
        self.feed.show_items(items)

    def _fact_row(self, fact: Fact, date: str, marked: bool, held: bool, sought: bool) -> QWidget:
        fact_row = FactRow(fact, date, marked, held, self._actions, self._desk.links)
        fact_row.setProperty("sought", sought)
        return fact_row
