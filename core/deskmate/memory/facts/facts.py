"""What a space knows, for people to look at. `learner` and `edits` change it."""

from datetime import datetime
from typing import NamedTuple

from deskmate.errors import DeskmateError
from deskmate.memory.claims import DESCRIPTION, is_dated
from deskmate.memory.facts.edits import MYSELF, Edits
from deskmate.memory.facts.learner import Learner
from deskmate.memory.facts.part import FactPart
from deskmate.memory.facts.sentences import Voice, period_of
from deskmate.periods import worded
from deskmate.records import ROLE, Entity, Fact, Message
from deskmate.store import Store
from deskmate.text import fold
from deskmate.values import lookup_words

DESCRIBED = 4  # facts


class Edge(NamedTuple):
    source_id: int
    target_id: int
    relation: str
    fact: Fact | None  # None for the role of someone who has no name yet


class Change(NamedTuple):
    time: datetime
    fact: Fact
    ended: bool


class Facts:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id
        self.learning = Learner(store, space_id)
        self.editing = Edits(store, space_id)
        self.entity_part = FactPart(store, space_id, neighbours=False)
        self.graph_part = FactPart(store, space_id, neighbours=True)

    def all(self, ended: bool = False) -> list[Fact]:
        return [fact for fact in self._store.facts.all(self._space_id) if ended or fact.current]

    def get(self, fact_id: int) -> Fact:
        for fact in self._store.facts.several(self._space_id, [fact_id]):
            return fact
        raise DeskmateError(f"There is no fact {fact_id}.")

    def search(self, text: str, ended: bool = False) -> list[Fact]:
        """Those that hold the text or all of its words, in themselves, a quote, or a name of their subject."""
        words = lookup_words(text)
        labels = {entity.id: " ".join(label.words for label in entity.labels) for entity in self.entities()}

        def holds(fact: Fact) -> bool:
            whole = " ".join([fact.text, labels.get(fact.subject_id, ""), *(source.quote for source in fact.sources)])
            return fold(text) in fold(whole) or (bool(words) and words <= lookup_words(whole))

        return list(filter(holds, self.all(ended)))

    def about(self, entity: Entity, ended: bool = False) -> list[Fact]:
        return self._store.facts.about(entity.id, ended)

    def learned_from(self, message: Message) -> list[Fact]:
        ids = (statement.fact_id or 0 for statement in self._store.statements.of_message(message.id))
        return self._store.facts.several(self._space_id, ids)

    def timeline(self, entity: Entity | None = None) -> list[Change]:
        facts = self.about(entity, ended=True) if entity else self.all(ended=True)
        changes = [Change(fact.since, fact, ended=False) for fact in facts]
        changes += [Change(fact.until, fact, ended=True) for fact in facts if fact.until]
        return sorted(changes, key=lambda change: (change.time, change.fact.since, change.fact.id, change.ended))

    def entities(self) -> list[Entity]:
        return self._store.entities.several(self._store.entities.spoken_of(self._space_id))

    def find(self, name: str) -> Entity | None:
        """By any of its names, or by its id as in "#12"."""
        wanted = fold(name)
        found = [
            entity
            for entity in self._store.entities.several(self._store.entities.ids(self._space_id))
            if wanted in (f"#{entity.id}", fold(entity.name), *map(fold, entity.names), *(MYSELF * entity.is_user))
        ]
        if len(found) > 1:
            choices = "; ".join(f"#{entity.id} ({self.describe(entity)})" for entity in found)
            raise DeskmateError(f"Several are called '{name}'. Use one of their ids: {choices}")
        if not found and wanted.startswith("#") and wanted[1:].isdigit():
            raise DeskmateError(f"There is no entity {name}.")
        return found[0] if found else None

    def entity(self, name: str) -> Entity:
        if found := self.find(name):
            return found
        raise DeskmateError(f"Nobody and nothing is known as '{name}'.")

    def sentence(self, fact: Fact) -> str:
        """As the user would say it."""
        return Voice(self._store.entities, first_person=True).sentence(fact)

    def when(self, fact: Fact, *, chinese: bool = False) -> str:
        """The day, days, month or year of an event or a plan. Empty for any other fact."""
        return worded(period_of(fact)[0], chinese=chinese) if is_dated(fact.topic) else ""

    def describe(self, entity: Entity) -> str:
        """A few sentences: its description, the user's own facts, and then those that were said most often."""
        facts = self.about(entity)
        facts.sort(
            key=lambda fact: (
                fact.subject_id != entity.id,
                fact.topic != DESCRIPTION,
                not (fact.pinned or fact.own),
                -len(fact.sources),
            )
        )
        return " ".join(map(Voice(self._store.entities, first_person=False).sentence, facts[:DESCRIBED]))

    def edges(self, ended: bool = False) -> list[Edge]:
        facts = self.all(ended=True)
        edges = [Edge(f.subject_id, f.object_id, f.relation, f) for f in facts if f.object_id and (ended or f.current)]
        linked = {(fact.subject_id, fact.object_id, fact.topic) for fact in facts}
        for label in (label for entity in self.entities() for label in entity.labels):
            if label.owner_id and (link := (label.owner_id, label.entity_id, ROLE + label.role)) not in linked:
                linked.add(link)
                edges.append(Edge(label.owner_id, label.entity_id, f"has {label.role}", None))
        return edges
