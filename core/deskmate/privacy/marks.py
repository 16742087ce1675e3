"""Local-only marks and the log of what was sent, as the user manages them."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from pathlib import Path

from deskmate import disk
from deskmate.disk import is_url
from deskmate.errors import DeskmateError
from deskmate.privacy.gate import Guard
from deskmate.privacy.places import MarkedPlaces
from deskmate.records import Conversation, Fact, Project, Ref, Sent
from deskmate.store import Store
from deskmate.text import storable

Markable = Conversation | Project | Fact | Path | str | None  # a path or URL; None is the whole space


@dataclass(frozen=True)
class Mark:
    ref: Ref  # of a space, project, conversation, fact or place, or of a conversation's imported `messages`
    label: str  # empty if the thing itself is gone


class Privacy:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def mark(self, thing: Markable) -> None:
        """A project's conversations and sources each get a mark of their own."""
        if isinstance(thing, Project):
            with self._store.write():
                inside = (
                    one.ref for one in self._store.conversations.all(self._space_id) if one.project_id == thing.id
                )
                for ref in (thing.ref, *inside):
                    self._store.marks.add(self._space_id, ref)
                self.mark_sources(source.place for source in self._store.sources.of(thing.ref))
            return
        if not isinstance(thing, Path | str):
            self._store.marks.add(self._space_id, self._ref(thing))
            return
        names = self._spellings(thing)
        if not any(Path(name).exists() or self._store.documents.find(self._space_id, name) for name in names):
            raise DeskmateError(f"There is no file, folder or added page '{thing}'.")
        with self._store.write():
            for name in names:
                self._store.marks.add_place(self._space_id, name)
        MarkedPlaces(self._store).survey(again=True)

    def mark_sources(self, places: Iterable[str]) -> None:
        """They need not be in the library or on the disk."""
        marked = self._store.marks.places(self._space_id)
        if new := [place for place in places if place and place not in marked]:
            with self._store.write():
                for name in (name for place in new for name in self._spellings(place)):
                    self._store.marks.add_place(self._space_id, name)
            MarkedPlaces(self._store).survey(again=True)

    def unmark(self, thing: Markable | Mark) -> bool:
        """Whether it had a mark. What is local-only for another reason, such as its folder or its source, stays so."""
        with self._store.write():
            refs = [thing.ref] if isinstance(thing, Mark) else self._marks_on(thing)
            if not refs and isinstance(thing, Conversation):
                refs = list(filter(self._store.marks.has, [Ref("messages", thing.id)]))
            for ref in refs:
                self._store.marks.remove(ref)
        return bool(refs)

    def is_marked(self, thing: Markable) -> bool:
        return bool(self._marks_on(thing))

    def marks(self) -> list[Mark]:
        store = self._store
        refs = store.marks.all(self._space_id)
        labels = {ref: path for path, ref in store.marks.places(self._space_id).items()}
        labels[self._ref(None)] = store.spaces.names()[self._space_id]
        for one in store.conversations.all(self._space_id):
            labels |= dict.fromkeys([self._ref(one), Ref("messages", one.id)], one.title or one.name)
        labels |= {project.ref: project.name for project in store.projects.all(self._space_id)}
        facts = store.facts.several(self._space_id, (ref.id for ref in refs if ref.kind == "fact"))
        labels |= {self._ref(fact): fact.text for fact in facts}
        return [Mark(ref, labels.get(ref, "")) for ref in refs]

    def held(self, refs: Iterable[Ref]) -> Set[Ref]:
        """Those that may not leave the computer, whether they are marked themselves or made from what is."""
        return Guard(self._store, self._space_id).held(refs)

    def holds_any(self, sources: Iterable[str]) -> bool:
        """Whether one of these documents is local-only, for whatever reason."""
        documents = (self._store.documents.find(self._space_id, source) for source in sources)
        return bool(self.held(Ref("document", document.id) for document in documents if document))

    def sent(self, count: int = 100) -> list[Sent]:
        return self._store.sent.latest(self._space_id, count)

    def _ref(self, thing: Conversation | Project | Fact | None) -> Ref:
        if thing is None:
            return Ref("space", self._space_id)
        return Ref("fact", thing.id) if isinstance(thing, Fact) else thing.ref

    def _marks_on(self, thing: Markable) -> list[Ref]:
        store = self._store
        if isinstance(thing, Path | str):
            places = store.marks.places(self._space_id)
            return [places[name] for name in self._spellings(thing) if name in places]
        refs = [self._ref(thing)]
        if isinstance(thing, Fact):  # a rebuild may have given it a new number
            earlier = {
                ref for source in store.provenance.sources(refs[0]) for ref in store.provenance.made_from(source)
            }
            refs += [ref for ref in earlier if ref.kind == "fact" and not store.facts.several(self._space_id, [ref.id])]
        return [ref for ref in refs if store.marks.has(ref)]

    def _spellings(self, place: Path | str) -> list[str]:
        if is_url(str(place)):
            return [storable(str(place))]
        return self._store.marks.spellings(self._space_id, disk.absolute(place))
