"""All that the page shows of facts and entities, read in one go off the window's thread."""

from collections import defaultdict
from dataclasses import dataclass, field

from deskmate.records import Entity, Fact, Ref
from deskmate.space import Space
from deskmate.text import fold
from deskmate_desktop.memory.layout import Link
from deskmate_desktop.memory.words import name_of, own_date, relation_of


@dataclass(frozen=True)
class Knowledge:
    query: str = ""
    entities: dict[int, Entity] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)  # the user first, then those of whom most is known
    facts: dict[int, Fact] = field(default_factory=dict)  # ended ones included
    about: dict[int, list[Fact]] = field(default_factory=dict)  # in the order of the entity's card
    links: list[Link] = field(default_factory=list)
    named: set[int] = field(default_factory=set)  # entities whose name matches the query
    matching: set[int] = field(default_factory=set)  # facts that do
    found: list[int] = field(default_factory=list)  # entities with either
    marked: set[int] = field(default_factory=set)  # facts that the user made local-only
    held: set[int] = field(default_factory=set)  # and those that are so for any reason
    dates: dict[int, str] = field(default_factory=dict)  # of the facts that are events or plans
    paused: bool = False


def read(space: Space, query: str) -> Knowledge:
    entities = {entity.id: entity for entity in space.facts.entities()}
    facts = {fact.id: fact for fact in space.facts.all(ended=True)}
    about: dict[int, list[Fact]] = defaultdict(list)
    for fact in sorted(facts.values(), key=lambda fact: (fact.current, fact.pinned, fact.since, fact.id), reverse=True):
        for entity_id in {fact.subject_id, fact.object_id or fact.subject_id}:
            about[entity_id].append(fact)
    ranked = sorted(entities.values(), key=lambda entity: (not entity.is_user, -len(about[entity.id]), entity.name))
    names = {entity.id: name_of(entity) for entity in ranked}
    named = {e.id for e in ranked if any(fold(query) in fold(name) for name in (names[e.id], *e.names))}
    matching = {fact.id for fact in space.facts.search(query, ended=True)} if query else set(facts)
    found = [one for one in names if one in named or any(fact.id in matching for fact in about[one])]
    found.sort(key=lambda one: one not in named)
    held = {ref.id for ref in space.privacy.held(Ref("fact", fact_id) for fact_id in facts)}
    return Knowledge(
        query,
        entities,
        names,
        facts,
        dict(about),
        links=[
            Link(edge.source_id, edge.target_id, relation_of(edge, entities.get(edge.target_id)))
            for edge in space.facts.edges()
        ],
        named=named,
        matching=matching,
        found=found,
        marked={fact_id for fact_id in held if space.privacy.is_marked(facts[fact_id])},
        held=held,
        dates={fact.id: when for fact in facts.values() if (when := own_date(fact, space.facts))},
        paused=space.facts.learning.paused,
    )
