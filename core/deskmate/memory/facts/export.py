"""Facts and entities as plain rows, and as JSON and GraphML files."""

import json
import re
from pathlib import Path
from typing import IO, Any

from deskmate.files import check_export_target, replacing
from deskmate.memory.facts.facts import Facts
from deskmate.records import Entity, Fact, Source
from deskmate.store import Store

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class FactExport:
    def __init__(self, store: Store, space_id: int, facts: Facts) -> None:
        self._store = store
        self._space_id = space_id
        self._facts = facts

    def fact_row(self, fact: Fact) -> dict[str, Any]:
        """`quote`, `message` and `conversation` are those of its first source."""
        sources = [self._source_row(source) for source in fact.sources]
        first = sources[0] if sources else {"quote": ""}
        names = ("id", "subject", "relation", "value", "current", "pinned", "own", "subject_id", "object_id")
        return (
            {name: getattr(fact, name) for name in names}
            | {name: first.get(name) for name in ("quote", "message", "conversation")}
            | {"since": fact.since.isoformat(), "until": fact.until and fact.until.isoformat()}
            | {"source_count": len(sources), "sources": sources}
        )

    def entity_row(self, entity: Entity) -> dict[str, Any]:
        description = self._facts.describe(entity)
        return {"id": entity.id, "name": entity.name, "names": list(entity.names), "description": description}

    def write(self, path: Path, format: str | None = None) -> int:
        """As "json" or "graphml", or as the file's ending says. Returns the number of facts, ended ones included."""
        check_export_target(path, self._store.db.path)
        facts = self._facts.all(ended=True)
        entities = [self.entity_row(entity) for entity in self._facts.entities()]
        with replacing(path) as file:
            if (format or path.suffix.lower().lstrip(".")) == "graphml":
                self._write_graph(file, entities, facts)
            else:
                whole = {"entities": entities, "facts": [self.fact_row(fact) for fact in facts]}
                file.write(json.dumps(whole, indent=2, ensure_ascii=False).encode())
        self._store.copies.record(self._space_id, path, "facts")
        return len(facts)

    def _write_graph(self, file: IO[bytes], entities: list[dict[str, Any]], facts: list[Fact]) -> None:
        """A value that is no entity gets a node of its own, so that every fact is an edge."""
        import networkx

        graph = networkx.MultiDiGraph()
        for row in entities:
            graph.add_node(f"e{row['id']}", **_attributes(kind="entity", label=row["name"], about=row["description"]))
        for fact in facts:
            target = f"e{fact.object_id}" if fact.object_id else f"v{fact.id}"
            if not fact.object_id:
                graph.add_node(target, **_attributes(kind="value", label=fact.value))
            dates = {"since": fact.since.isoformat(), "until": fact.until and fact.until.isoformat()}
            about = _attributes(label=fact.relation, quote=fact.quote, current=fact.current, **dates)
            graph.add_edge(f"e{fact.subject_id}", target, f"f{fact.id}", **about)
        for number, edge in enumerate(edge for edge in self._facts.edges() if edge.fact is None):
            graph.add_edge(f"e{edge.source_id}", f"e{edge.target_id}", f"r{number}", label=edge.relation, current=True)
        networkx.write_graphml_xml(graph, file)

    def _source_row(self, source: Source) -> dict[str, Any]:
        message = self._store.messages.get(source.message_id, anywhere=True)
        conversation = message and self._store.conversations.get(message.conversation_id)
        return {
            "quote": source.quote,
            "time": source.time.isoformat(),
            "number": source.message_id,
            "message": message and message.key,
            "conversation": conversation and conversation.name,
        }


def _attributes(**values: object) -> dict[str, object]:
    return {k: _NOT_XML.sub("", v) if isinstance(v, str) else v for k, v in values.items() if v is not None}
