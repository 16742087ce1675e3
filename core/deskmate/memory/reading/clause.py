"""What the English and the Chinese reader have in common."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from deskmate.files import packaged
from deskmate.memory.claims import SPEAKER, Effect, Mention
from deskmate.memory.reading.roles import gender_of
from deskmate.records import ROLE

Language = Literal["english", "chinese"]

PARTNERS = ("partner", "boyfriend", "girlfriend", "husband", "wife")
PETS = ("dog", "cat")
# An ending's topic may stand for several.
ENDED_TOGETHER = {
    "career": ("work", "job"),
    "schooling": ("school", "study"),
    "couple": tuple(ROLE + role for role in PARTNERS),
}
# To give one of these up is a fact in itself, which a recipe must heed.
CONSUMED = ("eat", "drink", "吃", "喝")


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
    swaps: bool = False  # its value takes the place of another of its kind
    habitual: bool = False  # its grammar is that of a habit or a standing state


def link(who: Mention, relation: str, said: str) -> Clause:
    """To speak of "my sister Maya" says who Maya is."""
    return Clause(who.owner or SPEAKER, relation, who.name, said, ROLE + who.role, object=who, sure=True)


def ending(who: Mention, value: str, said: str, topic: str = "") -> Clause:
    return Clause(who, "", value, said, topic, effect="ends", sure=True)


def loss(who: Mention, said: str, topic: str = "") -> list[Clause]:
    """Someone has gone from the life of whoever they belong to. A role alone counts only if it tells who is meant."""
    ended = ENDED_TOGETHER.get(topic, (topic,)) if topic else tuple(ROLE + pet for pet in PETS)
    if ROLE + who.role in ended:
        topic = ROLE + who.role
    elif who.role or not who.name:
        return []
    # A name that only a pronoun stands for cannot be quoted.
    value = next((words for words in (who.name, who.role_words) if words and words in said), said)
    return [ending(who.owner or SPEAKER, value, said, topic)]


@dataclass
class Cast:
    """Who has been spoken of so far, the latest last, so that "she" can be resolved."""

    known_names: Container[str]
    people: list[Mention] = field(default_factory=list)
    thing: str = ""  # what "it" may be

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
def relations(language: Language, table: str = "relations") -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    """In a pattern, {when} stands for any run of adverbs."""
    when = f"(?:{'|'.join(sorted(words(language, 'adverbs')))}){{0,3}}"
    return [
        (re.compile(rule["is"].replace("{when}", when)), rule)
        for rule in packaged(f"memory/reading/{language}.toml")[table]
    ]
