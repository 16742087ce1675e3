"""Import and export of a space's conversations."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from deskmate.conversations.formats.entry import Entry, Problem
from deskmate.conversations.formats.registry import Located, holds_versions, read, writer_for
from deskmate.conversations.merge import Merge
from deskmate.errors import DeskmateError
from deskmate.files import check_export_target, replacing
from deskmate.records import Conversation, Message
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate_models import OnProgress

if TYPE_CHECKING:
    from deskmate.conversations.extras import Unpacking

BATCH_MESSAGES = 500
BATCH_CHARACTERS = 10**6
# A writer that waits for the database looks again every 0.1 s, so now and then the import rests for longer.
WORK_SECONDS, REST_SECONDS = 1.5, 0.12
PROBLEMS_KEPT = 100


class PartlyImported(DeskmateError):
    """Raised once all that could be read is in. `problems` are the first of `count`."""

    def __init__(self, messages: int, problems: list[Problem], count: int) -> None:
        shown = [str(problem) for problem in problems[:5]]
        more = [f"And {count - len(shown)} more."] if count > len(shown) else []
        super().__init__("\n".join([*shown, *more, f"New messages: {messages}"]))
        self.messages = messages
        self.problems = problems
        self.count = count


class Transfer:
    def __init__(self, store: Store, space_id: int, index: Index, unlearn: Callable[[Message], None]) -> None:
        self._unlearn = unlearn
        self._store = store
        self._space_id = space_id
        self._index = index

    def import_file(
        self, path: Path, on_progress: OnProgress | None = None, on_problem: Callable[[Problem], None] | None = None
    ) -> int:
        """Returns the number of new messages, or raises `PartlyImported`. Either way they can then be searched."""
        store, space_id = self._store, self._space_id
        was_empty = not (store.messages.any_outside(space_id, []) or store.documents.all(space_id))

        @cache
        def unpacking() -> "Unpacking":
            from deskmate.conversations.extras import Unpacking

            return Unpacking(store, space_id, was_empty, self._unlearn)

        merge = Merge(store, space_id, lambda *taken: unpacking().take(*taken))
        problems: list[Problem] = []
        count = 0

        def report(problem: Problem) -> None:
            nonlocal count
            count += 1
            if count <= PROBLEMS_KEPT:
                problems.append(problem)
            if on_problem:
                on_problem(problem)

        any_read = False
        with closing(read(path, on_progress or (lambda progress: None))) as items:
            for batch in _paced(_batches(items, report)):
                any_read = True
                for problem in merge.add(batch):
                    report(problem)
        if any_read:  # even with nothing new: an earlier import may have been stopped before this step
            self._index.catch_up(on_progress)
        if count:
            raise PartlyImported(merge.added, problems, count)
        return merge.added

    def export_file(self, path: Path, format: str | None = None, conversation: Conversation | None = None) -> int:
        """Write one conversation or all, in `format` or as the file's ending says. Returns the number of messages."""
        from deskmate.conversations.extras import Packing

        write = writer_for(path, format)
        check_export_target(path, self._store.db.path)
        chosen = [conversation] if conversation else self._store.conversations.all(self._space_id)
        filled = [c for c in sorted(chosen, key=lambda c: c.id) if self._store.messages.between(c.id, last=1)]
        packing, count = Packing(self._store, self._space_id, filled, whole=conversation is None), 0
        if (packing.facts or packing.empty_projects) and not filled:
            filled = [Conversation(0, self._space_id, "facts", "facts", "", datetime.now())]

        def entries(conversation: Conversation) -> list[Entry]:
            nonlocal count
            found = packing.entries(conversation)
            count += sum((entry.draft is not None) + len(entry.versions) * holds_versions(write) for entry in found)
            return found

        with replacing(path) as file:
            file.writelines(text.encode() for text in write(filled, entries))
        packing.done()
        self._store.copies.record(self._space_id, path, "messages", conversation.id if conversation else None)
        return count


def _batches(items: Iterable[Located | Problem], report: Callable[[Problem], None]) -> Iterator[list[Located]]:
    batch: list[Located] = []
    size = 0
    for item in items:
        if isinstance(item, Problem):
            report(item)
            continue
        entry = item[1]
        # A tree goes in whole, or for a moment the wrong branch might be in view.
        if (len(batch) >= BATCH_MESSAGES or size >= BATCH_CHARACTERS) and (entry.opens or not entry.linked):
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += sum(len(one.draft.content) for one in (entry, *(v.entry for v in entry.versions)) if one.draft)
    if batch:
        yield batch


def _paced(batches: Iterable[list[Located]]) -> Iterator[list[Located]]:
    rested = time.monotonic()
    for batch in batches:
        if time.monotonic() - rested > WORK_SECONDS:
            time.sleep(REST_SECONDS)
            rested = time.monotonic()
        yield batch
