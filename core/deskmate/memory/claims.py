"""What one message says, before it is known which entities it is about or what it changes."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from deskmate.files import packaged
from deskmate.text import has_chinese

# Topics with a fixed meaning. Any other topic is the relation's own words in a plain form, such as "play".
NAME = "name"  # the value is what the subject is called
NICKNAME = "nickname"  # a further name for the subject
EVENT, PLAN = "event", "plan"  # followed by the day, as in "event:2025-05-07"
DESCRIPTION = "description"
NOTE = "note"  # "Remember that …", kept word for word as the value
NOTE_RELATIONS = ("asked to remember", "请求记住")

Effect = Literal["states", "past", "ends"]


@dataclass(frozen=True)
class Mention:
    """Someone or something, by name, by role ("my sister"), or by both. With neither, it is the speaker."""

    name: str = ""
    role: str = ""  # in one English form for all its spellings and languages: "mother" for mum and 妈妈
    role_words: str = ""  # the role as it was written
    owner: "Mention | None" = None  # whose role it is; set whenever `role` is


SPEAKER = Mention()


@dataclass(frozen=True)
class Claim:
    """Pronouns are already resolved. Subject, relation and value read as a sentence: Maya | lives in | Lyon."""

    subject: Mention
    relation: str  # in the message's language, with any negation in it: "does not eat", 不吃
    value: str  # in the message's words
    quote: str  # a span of the message
    topic: str  # the same for every wording of one relation: "home" for lives in, moved to and 住在
    single: bool = False  # the topic holds one value at a time, so a new value ends the old
    negated: bool = False  # it ends the opposite fact on its topic and value, and the reverse
    # "states": true from `when` on. "past": true once and no longer ("used to").
    # "ends": adds no fact, and ends the subject's facts whose value it names ("I sold the Skoda"); where it names
    # none, it ends those of its `topic`, if it has one ("I quit my job": work; "I sold the car": vehicle).
    effect: Effect = "states"
    when: date | None = None  # if the message says; otherwise the message's own time counts
    object: Mention | None = None  # set when the value names an entity


def listed(name: str) -> Any:
    return packaged("memory/facts/words.toml")[name]


def is_dated(topic: str) -> bool:
    """Whether it is an event or a plan, which has a day of its own and never ends."""
    return topic.startswith((f"{EVENT}:", f"{PLAN}:"))


def note_relation(note: str) -> str:
    """The relation under which a note is filed."""
    return NOTE_RELATIONS[has_chinese(note)]


def with_value(relation: str, value: str) -> str:
    """A Chinese relation with its value, which goes at the end or where "…" keeps its place, as in 对…过敏."""
    before, _, after = relation.partition("…")
    return before + value + after.lstrip("…")
