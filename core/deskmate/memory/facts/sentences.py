"""Writes a fact as a sentence. A quote will not do: it may say "she", or also hold what has since ended."""

import re
from datetime import date

from deskmate.memory.claims import NOTE, NOTE_RELATIONS, PLAN, is_dated, with_value
from deskmate.periods import Period, find_period, upcoming, worded
from deskmate.records import ROLE, USER, Entity, Fact, Ref
from deskmate.store.entities import Entities
from deskmate.text import has_chinese

_IRREGULAR = {"is": "be", "has": "have", "does": "do", "goes": "go", "isn't": "be not", "doesn't": "don't"}
OWNERS_NAMED = 2


class Voice:
    """With `first_person` the user speaks. Otherwise the user is spoken of, as in a prompt."""

    def __init__(self, entities: Entities, first_person: bool) -> None:
        self._entities = entities
        self._first_person = first_person

    def sentence(self, fact: Fact) -> str:
        subject = self._entities.get(fact.subject_id)
        if subject is None or (fact.topic == NOTE and subject.is_user):
            return fact.value
        if _is_verbatim(fact) and (self._first_person or not subject.is_user):
            return fact.value
        return _sentence(fact, self._who(subject, _is_chinese(fact)))

    def sources(self, fact: Fact) -> tuple[Ref, ...]:
        """The fact, and the messages that gave its sentence any word, so that forgetting and marks reach it."""
        facts, ids, level = [fact.id], [fact.message_id], {fact.subject_id}
        for _ in range(OWNERS_NAMED + 1):
            named = [entity for entity in self._entities.several(level) if not entity.is_user]
            ids += [origin for entity in named for origin in self._entities.origins(entity.id)]
            facts += [naming for entity in named for naming in self._entities.naming_facts(entity.id)]
            level = {label.owner_id for entity in named for label in entity.labels if label.owner_id}
        ids += self._entities.origins(fact.object_id) if fact.object_id else []
        return *(Ref("fact", i) for i in dict.fromkeys(facts)), *(Ref("message", i) for i in dict.fromkeys(ids) if i)

    def _who(self, entity: Entity, chinese: bool, depth: int = OWNERS_NAMED) -> str:
        """With the role that places them, as in "my sister Maya"."""
        if entity.is_user:
            return (("the user", "用户"), ("I", "我"))[self._first_person][chinese]
        role = next((label for label in entity.labels if label.owner_id), None)
        owner = self._entities.get(role.owner_id or 0) if role and depth else None
        if role is None or owner is None:
            return entity.name
        whose, name = self._who(owner, chinese, depth - 1), next(iter(entity.names), "")
        if chinese:
            return f"{whose}的{role.words}{name}"
        return f"{_whose(whose)} {role.role if has_chinese(role.words) else role.words} {name}".rstrip()


def spoken(fact: Fact) -> str:
    """As the user would say it, with the subject as its card is called. The user corrects it in this form."""
    return fact.value if _is_verbatim(fact) else _sentence(fact, called(fact.subject, _is_chinese(fact)))


def called(name: str, chinese: bool) -> str:
    """An entity's name in the user's mouth: "my sister" for "user's sister"."""
    if name == USER:
        return "我" if chinese else "I"
    return re.sub(f"^{USER}(?:'s |的)", "我的" if chinese else "my ", name)


def _is_verbatim(fact: Fact) -> bool:
    return fact.relation in NOTE_RELATIONS and (fact.own or fact.subject == USER)


def _is_chinese(fact: Fact) -> bool:
    return has_chinese(fact.relation or fact.value)


def _sentence(fact: Fact, who: str) -> str:
    if _is_chinese(fact):
        return f"{who}{'' if fact.current else '以前'}{with_value(fact.relation, fact.value)}".rstrip("。") + "。"
    text = _english(fact, who)
    return text[0].upper() + text[1:].rstrip(".") + "."


def _english(fact: Fact, who: str) -> str:
    relation = fact.relation
    if noun := re.fullmatch("has (.+)" if fact.topic.startswith(ROLE) else "has as (.+)", relation):
        return f"{_whose(who)} {noun[1]} {'is' if fact.current else 'used to be'} {fact.value}"
    verb, space, rest = relation.partition(" ")
    base = _base(verb)
    if not fact.current:
        if base == verb or rest.startswith("not") or "n't" in verb:
            return f"in the past, {who} {_conjugated(verb, who)}{space}{rest} {fact.value}"
        return f"{who} used to {base}{space}{rest} {fact.value}"
    return f"{who} {_conjugated(verb, who)}{space}{rest} {fact.value}"


def denied(relation: str) -> str:
    """As "does not live in" for "lives in"."""
    if has_chinese(relation):
        return f"不{relation}"
    verb, space, rest = relation.partition(" ")
    return ("is not" if verb == "is" else f"does not {_base(verb)}") + space + rest


def day_of(fact: Fact) -> str:
    """For the model: in the fact's language, and as exactly as it was told."""
    if not is_dated(fact.topic):
        return ""
    return worded(*period_of(fact), chinese=has_chinese(fact.quote or fact.relation))


def period_of(fact: Fact) -> tuple[Period, date]:
    """The days of an event or a plan, and the day on which they were named."""
    day = fact.since.date()
    for source in fact.sources:
        period = find_period(source.quote, source.time.date())
        if period and fact.topic.startswith(PLAN):
            period = upcoming(period, source.time.date())
        if period and period.first == day:
            return period, source.time.date()
    return Period(day, day), day


def _whose(who: str) -> str:
    return "my" if who == "I" else f"{who}'s"


def _base(verb: str) -> str:
    if verb in _IRREGULAR or verb == "was":
        return _IRREGULAR.get(verb, verb)
    return re.sub(r"(?<=ch|sh|ss|.x)es$|(?<!s)s$", "", re.sub(r"(?<=\w\w)ies$", "y", verb))


def _conjugated(verb: str, who: str) -> str:
    return re.sub(r"^be\b", "am", _base(verb)) if who == "I" else verb
