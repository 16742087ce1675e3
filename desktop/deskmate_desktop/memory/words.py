"""How facts, entities and dates are worded."""

import re
from datetime import datetime

from PySide6.QtCore import QCoreApplication, QDate, QLocale

from deskmate.records import USER, Entity, Fact, Message


def day(time: datetime) -> str:
    pattern = QCoreApplication.translate("Memory", "d MMM yyyy")
    return QLocale().toString(QDate(time.year, time.month, time.day), pattern)


def quoted(text: str) -> str:
    return QCoreApplication.translate("Memory", "“{quote}”").format(quote=text)


def name_of(entity: Entity) -> str:
    return _addressed(entity.name)


def speaker_of(message: Message) -> str:
    return message.speaker or (_addressed(USER) if message.role == "user" else "Deskmate")


def wording(fact: Fact, *, subject: bool = True) -> str:
    return " · ".join(filter(None, [_addressed(fact.subject) if subject else "", fact.relation, fact.value]))


def _addressed(name: str) -> str:
    owner, *role = re.split("'s |的", name, maxsplit=1)
    if owner != USER:
        return name
    if role:
        return QCoreApplication.translate("Memory", "Your {role}").format(role=role[0])
    return QCoreApplication.translate("Memory", "You")
