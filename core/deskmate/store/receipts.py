import json
from collections.abc import Set
from dataclasses import asdict, replace
from typing import Any

from deskmate.records import Block, Citation, Receipt, Ref
from deskmate.store.database import Database
from deskmate.store.provenance import Provenance


class Receipts:
    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def add(self, reply_id: int, question_id: int, receipt: Receipt) -> None:
        given = [Ref("message", question_id), *(ref for block in receipt.given for ref in block.sources)]
        with self._db.write("messages"):
            self.put(reply_id, receipt)
            self._provenance.record(Ref("message", reply_id), given)
            # The receipt also holds the text that did not fit, which the reply never saw.
            left_out = [ref for block in receipt.left_out for ref in block.sources]
            self._provenance.record(Ref("receipt", reply_id), given + left_out)

    def redact(self, reply_id: int, gone: Set[Ref]) -> None:
        """Drop the prompt, and every block that came from something that is gone."""
        if receipt := self.get(reply_id):
            given, left_out = (
                tuple(block for block in blocks if gone.isdisjoint(block.sources))
                for blocks in (receipt.given, receipt.left_out)
            )
            self.put(reply_id, replace(receipt, prompt="", given=given, left_out=left_out, redacted=True))

    def put(self, reply_id: int, receipt: Receipt) -> None:
        with self._db.write("messages"):
            stored = json.dumps(asdict(receipt), ensure_ascii=False)
            self._db.run("INSERT OR REPLACE INTO receipts VALUES (?, ?)", reply_id, stored)

    def get(self, reply_id: int) -> Receipt | None:
        stored = self._db.value("SELECT receipt FROM receipts WHERE message_id = ?", reply_id)
        if stored is None:
            return None
        values = json.loads(stored)
        values["citations"] = tuple(Citation(**citation) for citation in values["citations"])
        for name in ("given", "left_out"):
            values[name] = tuple(map(_block, values[name]))
        return Receipt(**values)


def _block(values: dict[str, Any]) -> Block:
    values["sources"] = tuple(Ref(*ref) for ref in values["sources"])
    return Block(**values)
