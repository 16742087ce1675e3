"""What the English and the Chinese reader have in common."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from deskmate.files import packaged
from deskmate.memory.claims import ROLE, SPEAKER, Mention
from deskmate.memory.reading.roles import gender_of

Language = Literal["english", "chinese"]
Effect = Literal["states", "past", "ends"]


@dataclass(frozen=True)
class Clause:
    """A statement that code has found. The model may still reject it, or give it a topic."""

    subject: Mention
    relation: str
    value: str  # empty where code could not tell the relation from the value; `relation` then holds both
    said: str  # the statement by itself, as the model is shown it
    topic: str
    single: bool = False
    negated: bool = False
    effect: Effect = "states"
    object: Mention | None = None
    sure: bool = False  # its wording alone shows that it is worth keeping
    habitual: bool = False  # its grammar is that of a habit or a standing state


def link(who: Mention, relation: str, said: str) -> Clause:
    """To speak of "my sister Maya" says who Maya is."""
    return Clause(who.owner or SPEAKER, relation, who.name, said, ROLE + who.role, object=who, sure=True)


@dataclass
class Cast:
    """Who has been spoken of so far, the latest last, so that "she" can be resolved."""

    known_names: Container[str]
    people: list[Mention] = field(default_factory=list)

    def meet(self, mention: Mention) -> Mention:
        if mention != SPEAKER:
            self.people.append(mention)
        return mention

    def resolve(self, gender: str) -> Mention | None:
        return next((who for who in reversed(self.people) if gender_of(who.role) in (gender, "")), None)


@cache
def words(language: Language, name: str) -> frozenset[str]:
    return frozenset(packaged(f"memory/reading/{language}.toml")["words"][name].split())


@cache
def relations(language: Language) -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    return [(re.compile(rule["is"]), rule) for rule in packaged(f"memory/reading/{language}.toml")["relations"]]
