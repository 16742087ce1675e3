"""Import and export in Deskmate's own format: JSON Lines, one message a line."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from deskmate.errors import DeskmateError
from deskmate.files import decode, replacing
from deskmate.records import Draft
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate_models import OnProgress


class Transfer:
    def __init__(self, store: Store, space_id: int, index: Index) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index

    def import_file(self, path: Path, on_progress: OnProgress | None = None) -> int:
        """Returns the number of new messages. They can be searched once this returns."""
        conversations: dict[str, list[Draft]] = {}
        for name, draft in _read(path):
            conversations.setdefault(name, []).append(draft)
        added = sum(self._merge(name, drafts) for name, drafts in conversations.items())
        if conversations:
            self._index.catch_up(on_progress)
        return added

    def export_file(self, path: Path) -> int:
        count = 0
        with replacing(path) as file:
            for conversation in sorted(self._store.conversations.all(self._space_id), key=lambda c: c.id):
                for message in self._store.messages.between(conversation.id):
                    line = {
                        "conversation": conversation.name,
                        "id": message.key,
                        "role": message.role,
                        "name": message.speaker,
                        "time": message.time.isoformat(),
                        "content": message.content,
                    }
                    present = {name: value for name, value in line.items() if value is not None}
                    file.write(json.dumps(present, ensure_ascii=False).encode() + b"\n")
                    count += 1
        return count

    def _merge(self, name: str, drafts: list[Draft]) -> int:
        with self._store.write():
            conversation = self._store.conversations.ensure(self._space_id, name, title=name)
            known = Counter(m.key or (m.role, m.content) for m in self._store.messages.between(conversation.id))
            new = []
            for draft in drafts:
                identity = draft.key or (draft.role, draft.content)
                if known[identity]:
                    known[identity] -= 1
                else:
                    new.append(draft)
            for message in self._store.messages.add(conversation, new):
                if message.role == "user":
                    self._store.jobs.add("learn", self._space_id, message.id)
            if new:
                self._store.jobs.add("embed", self._space_id, self._space_id)
                self._store.jobs.add("summarise", self._space_id, conversation.id)
        return len(new)


def _read(path: Path) -> Iterator[tuple[str, Draft]]:
    keys = set()
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            name, key = str(row["conversation"]), None if row.get("id") is None else str(row["id"])
            if row["role"] not in ("user", "assistant") or not isinstance(row["content"], str):
                raise ValueError("the role must be user or assistant, and the content must be text")
            if key is not None and (name, key) in keys:
                raise ValueError(f"the id {key} stands twice in {name}")
            keys.add((name, key))
            time = datetime.fromisoformat(row["time"]) if row.get("time") else None
            yield name, Draft(row["role"], row["content"], time, row.get("name"), key)
        except KeyError as error:
            raise DeskmateError(f"{path}, line {number}: {error} is missing.") from error
        except (ValueError, TypeError) as error:
            raise DeskmateError(f"{path}, line {number}: {error}.") from error
