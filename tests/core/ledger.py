"""Feeds claims to memory directly, so that these tests do not depend on how sentences are read."""

from dataclasses import replace
from datetime import datetime, timedelta

from deskmate.memory.claims import SPEAKER, Claim, Mention
from deskmate.records import Draft

START = datetime(2025, 1, 1, 9).astimezone()


def day(number):
    return START + timedelta(number)


def my(role, name="", owner=SPEAKER):
    return Mention(name, role, role, owner)


def claim(relation, value, subject=SPEAKER, topic=None, **more):
    words = " ".join(filter(None, [subject.role, subject.name, relation, value]))
    return Claim(subject, relation, value, words, relation if topic is None else topic, **more)


def lives(place, subject=SPEAKER, **more):
    return claim("lives in", place, subject, "home", single=True, object=Mention(place), **more)


def likes(thing, subject=SPEAKER, **more):
    return claim("likes", thing, subject, "like", **more)


def ends(value, topic="", subject=SPEAKER):
    return claim("gave up", value, subject, topic, effect="ends")


def tell(space, number, *claims, speaker=None):
    """Store a message of day `number` that makes these claims."""
    text = ". ".join(said.quote for said in claims)
    draft = Draft("user", text, day(number), speaker)
    (message,) = space._store.messages.add(space.conversations.open(f"day {number}"), [draft])
    space.facts.learning.record(message, [replace(said, quote=text) for said in claims])
    return message


def known(space, ended=False):
    return sorted(fact.text for fact in space.facts.all(ended))


def fact(space, value):
    (found,) = (fact for fact in space.facts.all(ended=True) if fact.value == value)
    return found
