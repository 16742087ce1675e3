"""What each reply was given, kept as JSON."""

import json
from collections.abc import Set
from dataclasses import asdict, replace
from typing import Any

from deskmate.records import Block, Citation, Receipt, Ref, Spent, Step
from deskmate.store.database import Database
from deskmate.store.provenance import Provenance


class Receipts:
    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def add(self, reply_id: int, question_id: int, receipt: Receipt) -> None:
        given = [Ref("message", question_id), *(ref for block in receipt.given for ref in block.sources)]
        given += [ref for step in receipt.steps for ref in step.sources]
        with self._db.write("messages"):
            # The receipt also holds the text that did not fit, which the reply never saw.
            left_out = [ref for block in (*receipt.left_out, *receipt.held_back) for ref in block.sources]
            # What was forgotten while the reply was being written must not come back with it.
            if self._db.path and (gone := self._provenance.gone(given + left_out)):
                receipt = receipt.without(lambda block: not gone.isdisjoint(block.sources))
                if any(ref.kind in ("passage", "document") for ref in gone):
                    receipt = replace(receipt, citations=())
            self.put(reply_id, receipt)
            self._provenance.record(Ref("message", reply_id), given)
            self._provenance.record(Ref("receipt", reply_id), given + left_out)

    def redact(self, reply_id: int, gone: Set[Ref]) -> None:
        """Drop the prompt, and every block that came from something that is gone."""
        if receipt := self.get(reply_id):
            self.put(reply_id, receipt.without(lambda block: not gone.isdisjoint(block.sources)))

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
        for name in ("given", "left_out", "held_back"):
            values[name] = tuple(Block(**_with_refs(block)) for block in values[name])
        values["steps"] = tuple(Step(**_with_refs(step)) for step in values["steps"])
        return Receipt(**values)

    def spent(self, conversation_id: int) -> Spent:
        prompt, reply, whole, estimated, cost = (
            f"json_extract(receipt, '$.{name}')"
            for name in ("prompt_tokens", "reply_tokens", "whole_tokens", "estimated", "cost")
        )
        ((replies, *tokens, guessed, paid),) = self._db.rows(
            f"SELECT count(*), total({prompt}), total({reply}), total({whole}), max({estimated}), sum({cost})"
            " FROM receipts JOIN messages m ON m.id = message_id WHERE conversation_id = ?",
            conversation_id,
        )
        return Spent(replies, int(tokens[0]), int(tokens[1]), int(tokens[2]), bool(guessed), paid)


def _with_refs(values: dict[str, Any]) -> dict[str, Any]:
    return values | {"sources": tuple(Ref(*ref) for ref in values["sources"])}
