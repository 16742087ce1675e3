"""How facts, entities and dates are worded."""

import re
from datetime import datetime

from PySide6.QtCore import QCoreApplication, QDate, QLocale

from deskmate.records import USER, Entity, Fact, Message
from deskmate.services import Edge, Facts
from deskmate.text import has_chinese


def day(time: datetime) -> str:
    pattern = QCoreApplication.translate("Memory", "d MMM yyyy")
    return QLocale().toString(QDate(time.year, time.month, time.day), pattern)


def own_date(fact: Fact, facts: Facts) -> str:
    """Empty unless it is an event or a plan."""
    when = facts.when(fact, chinese=QLocale().language() == QLocale.Language.Chinese)
    if when and fact.topic.startswith("plan"):
        return QCoreApplication.translate("Memory", "Planned for {when}").format(when=when)
    return when


def origin(fact: Fact) -> str:
    """Of one that the user had a hand in."""
    if fact.kept:
        return QCoreApplication.translate("Memory", "Kept from a deleted chat")
    if fact.sources:
        return QCoreApplication.translate("Memory", "Corrected by you")
    return QCoreApplication.translate("Memory", "Added by you")


def quoted(text: str) -> str:
    return QCoreApplication.translate("Memory", "“{quote}”").format(quote=text)


def name_of(entity: Entity) -> str:
    return _addressed(entity.name)


def speaker_of(message: Message) -> str:
    return message.speaker or (_addressed(USER) if message.role == "user" else "Deskmate")


def relation_of(edge: Edge, target: Entity | None) -> str:
    """The core names a role in English, as in "has sister", even if the user said it in Chinese."""
    labels = target.labels if target and not edge.fact else ()
    said = (label.words for label in labels if label.owner_id == edge.source_id and has_chinese(label.words))
    return next(said, _plain(edge.relation))


def _plain(relation: str) -> str:
    """A role without the grammar that joins it to a sentence: 朋友 for 的朋友是."""
    return re.sub("^的(.+)是$", r"\1", relation)


def _addressed(name: str) -> str:
    owner, *role = re.split("'s |的", name, maxsplit=1)
    if owner != USER:
        return name
    if role:
        return QCoreApplication.translate("Memory", "Your {role}").format(role=role[0])
    return QCoreApplication.translate("Memory", "You")
