"""Turns the statements on one topic into facts with dates, by going through them in the order they were said."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from deskmate.records import ROLE, Statement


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
    said_together = new.message_id is not None and new.message_id == old.message_id
    return new.single and not (new.negated or old.negated or said_together)


def _same_value(one: Statement, other: Statement) -> bool:
    if one.object_id and other.object_id and (one.object_id == other.object_id or one.topic.startswith(ROLE)):
        return one.object_id == other.object_id
    short, long = sorted((one.key, other.key), key=len)
    # "I work at Halden" does not end "Halden Logistics".
    return short == long or (one.single and other.single and long.startswith(f"{short} "))
