"""Keeps facts in step with statements, by replaying those on one topic in the order they were said."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from deskmate.records import ROLE, Entity, Statement
from deskmate.store import Store
from deskmate.values import lookup_words, one_names_other

Thread = tuple[int, str, str | None]  # a subject, a topic, and a value's key where values do not affect each other


@dataclass
class Run:
    """Statements that say one thing, with no change between them."""

    statements: list[Statement]
    until: datetime | None = None

    @property
    def since(self) -> datetime:
        return min(statement.since for statement in self.statements)

    def end(self, by: Statement) -> None:
        guarded = any(one.pinned or (one.held and by.said <= (one.edited or one.said)) for one in self.statements)
        if self.until is None and (by.held or not guarded):
            # "I moved in March" may be dated before the old home was first mentioned.
            self.until = max(by.since, self.since)


def replay(statements: Iterable[Statement], endings: Mapping[Statement, Container[int]]) -> list[Run]:
    """`endings` gives the ids of the statements that each ending is aimed at."""
    runs: list[Run] = []
    for new in sorted([*statements, *endings], key=lambda statement: statement.order):
        current = [run for run in runs if run.until is None]
        if new.effect == "ends":
            for run in current:
                if any(statement.id in endings[new] for statement in run.statements):
                    run.end(new)
            continue
        among = runs if new.effect == "past" else current
        same = next((run for run in reversed(among) if _repeats(new, run.statements[0])), None)
        if same is None:
            runs.append(same := Run([]))
        same.statements.append(new)
        if new.effect == "past":
            same.end(new)
            continue
        for run in current:
            if run is not same and _replaces(new, run.statements[-1]):
                run.end(new)
    return runs


def _repeats(new: Statement, old: Statement) -> bool:
    return new.negated == old.negated and _same_value(new, old)


def _replaces(new: Statement, old: Statement) -> bool:
    if _same_value(new, old):
        return new.negated != old.negated
    said_together = new.message_id == old.message_id and (new.message_id is not None or new.said == old.said)
    return new.single and not (new.negated or old.negated or said_together)


def _same_value(one: Statement, other: Statement) -> bool:
    if one.object_id and other.object_id and (one.object_id == other.object_id or one.topic.startswith(ROLE)):
        return one.object_id == other.object_id
    short, long = sorted((one.key, other.key), key=len)
    # "I work at Halden" does not end "Halden Logistics".
    return short == long or (one.single and other.single and long.startswith(f"{short} "))


class Ledger:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def change(self, removed: Sequence[Statement] = (), added: Sequence[Statement] = ()) -> None:
        """An added statement that carries a fact's id keeps that id alive."""
        store = self._store
        with store.write("facts"):
            store.statements.remove(statement.id for statement in removed)
            for statement in added:
                # An ending is found only by the value that it names.
                words = statement.value if statement.effect == "ends" else f"{statement.value} {statement.relation}"
                store.statements.add(statement, lookup_words(words))
            changed = [*removed, *added]
            fact_ids = {statement.fact_id for statement in changed}
            taken: set[int] = set()
            for thread in dict.fromkeys(thread for statement in changed for thread in self._affected(statement)):
                fact_ids |= self._replay(thread, taken)
            store.facts.sweep(filter(None, fact_ids))

    def remove(self, statements: Sequence[Statement], entity_ids: Iterable[int] = ()) -> None:
        """Remove statements, and the entities that are then left over, among theirs and the given ones."""
        self.change(removed=statements)
        ends = (end for statement in statements for end in (statement.subject_id, statement.object_id) if end)
        self._store.entities.sweep({*entity_ids, *ends})

    def retract(self, message_ids: Sequence[int]) -> list[Statement]:
        """Take back all that rests on these messages. What they had ended holds again."""
        resting = self._store.statements.resting_on(message_ids)
        self.remove(resting, self._store.entities.unmention(message_ids, borrowed=True))
        return resting

    def move(self, source: Entity, target_id: int, statements: Sequence[Statement]) -> None:
        """Make these statements speak of another entity."""
        moved = [
            replace(
                statement,
                subject_id=target_id if statement.subject_id == source.id else statement.subject_id,
                object_id=target_id if statement.object_id == source.id else statement.object_id,
            )
            for statement in statements
        ]
        self.change(statements, [statement for statement in moved if statement.subject_id != statement.object_id])

    def merge(self, source: Entity, target_id: int) -> None:
        self.move(source, target_id, self._store.statements.of_entity(source.id))
        self._store.entities.move(source, target_id)
        self._store.entities.remove(source.id)

    def _affected(self, changed: Statement) -> list[Thread]:
        # A value that comes or goes can change what an ending that names it is aimed at.
        endings = [changed] if changed.effect == "ends" else [s for s in self._named(changed) if s.effect == "ends"]
        statements = [changed]
        for ending in endings:
            statements += self._named(ending) + self._store.statements.on_topic(ending.subject_id, ending.topic)
        return [self._thread(statement) for statement in statements if statement.effect != "ends"]

    def _thread(self, statement: Statement) -> Thread:
        subject_id, topic = statement.subject_id, statement.topic
        whole = statement.single or topic.startswith(ROLE) or self._store.statements.is_single(subject_id, topic)
        return subject_id, topic, None if whole else statement.key

    def _replay(self, thread: Thread, taken: set[int]) -> set[int | None]:
        """Returns the ids that the thread's facts had before. No two facts are given an id in `taken`."""
        statements = self._store.statements.on_topic(*thread)
        before = {statement.fact_id for statement in statements}
        # An earlier replay of the same change may have given these very statements their ids.
        taken -= {s.fact_id for s in statements if s.fact_id in taken and self._is_within(s.fact_id, statements)}
        endings = set(self._store.statements.endings_on(*thread[:2]))
        for statement in {statement.key: statement for statement in statements}.values():
            endings.update(other for other in self._named(statement) if other.effect == "ends")
        for run in replay(statements, {ending: self._aim(ending) for ending in endings}):
            free = {statement.fact_id for statement in run.statements if statement.fact_id} - taken
            taken.add(
                self._store.facts.put(self._space_id, min(free, default=None), run.statements, run.since, run.until)
            )
        return before

    def _is_within(self, fact_id: int, statements: Sequence[Statement]) -> bool:
        return {s.id for s in self._store.statements.of_facts([fact_id])} <= {s.id for s in statements}

    def _named(self, statement: Statement) -> list[Statement]:
        """The subject's statements whose value names this one's, or the reverse."""
        found = self._store.statements.with_words(statement.subject_id, lookup_words(statement.value))
        lasting = (other for other in found if not other.topic.startswith("event:"))  # What has happened never ends.
        return [other for other in lasting if one_names_other(statement.key, other.key)]

    def _aim(self, ending: Statement) -> set[int]:
        """What it names on its topic, or else whatever it names, or else all of its topic."""

        def earlier(statements: list[Statement]) -> set[int]:
            return {
                s.id
                for s in statements
                if s.effect != "ends" and s.negated == ending.negated and s.order < ending.order
            }

        named = earlier(self._named(ending))
        on_topic = earlier(self._store.statements.on_topic(ending.subject_id, ending.topic))
        if named and ending.topic.startswith(ROLE) and any(s.topic.startswith(ROLE) for s in self._named(ending)):
            return named & on_topic  # a sister who moves out was no flatmate, and is still a sister
        if ending.relation == "ended" and ending.value:  # The model nominated one fact, which may be gone by now.
            return named & on_topic
        return named & on_topic or named or on_topic
