"""Takes a sentence that the user typed as a fact, by finding the known wording that would write it so.

No model is asked and nothing is guessed: a sentence that fits no wording is kept word for word.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import product
from typing import NamedTuple

from deskmate.memory.claims import DESCRIPTION, NAME, NOTE_RELATIONS, listed, note_relation
from deskmate.memory.facts.claim_reader import filed, is_name
from deskmate.memory.facts.roles import last_role, role_pattern
from deskmate.memory.facts.sentences import called, denied, spoken
from deskmate.records import ROLE, USER, Entity, Fact
from deskmate.text import fold, has_chinese, stop_words

WHO, VALUE = "\ue000", "\ue001"  # stand in while a wording is written out
_SHORT = {"'m": " am", "can't": "cannot", "won't": "will not", "n't": " not"}
_SHORTENED = re.compile(rf"(?:{'|'.join(_SHORT)})\b")


class Reading(NamedTuple):
    subject: Entity | str | None  # a text is the user or a new name; None where the sentence is kept word for word
    relation: str
    value: str
    ended: bool = False


def read(sentence: str, entities: Sequence[Entity], relations: Sequence[str], like: Fact | None = None) -> Reading:
    """`relations` are those in use, and `like` is the fact that is being corrected."""
    sentence = sentence.replace("’", "'")
    texts = dict.fromkeys([sentence, _SHORTENED.sub(lambda short: _SHORT[short[0]], sentence, count=1)])
    subjects: dict[str, Entity | str] = {USER: USER}
    # Of two namesakes, the one that the fact was about.
    for entity in sorted(entities, key=lambda entity: like is not None and entity.id == like.subject_id):
        subjects |= dict.fromkeys([entity.name, *entity.names], entity)
    named = [name for name in subjects if name == USER or _is_in(name, sentence)]
    fits = [
        reading._replace(subject=subjects.get(str(reading.subject), reading.subject))
        for text in texts
        for reading in _readings(text.rstrip(".。"), named, _relations(text, relations, like), like)
    ]
    # The wording that says most leaves the shortest value: "is allergic to" outranks "is".
    best = min(fits, key=lambda fit: (fit.subject not in subjects.values(), len(fit.value)), default=None)
    return best or Reading(None, note_relation(sentence), sentence)


def _is_in(name: str, sentence: str) -> bool:
    return any(fold(called(name, chinese)) in fold(sentence) for chinese in (False, True))


def _relations(text: str, in_use: Sequence[str], like: Fact | None) -> list[str]:
    taught = [relation for relations in listed("relations").values() for relation in relations]
    roles = (last_role(word)[0] for word in re.findall(role_pattern(), fold(text)))
    links = [f"的{words}是" if has_chinese(words) else f"has {words}" for words in roles]
    own = [like.relation, re.sub(r" (?:an?|the)$", "", like.relation)] if like else []
    # One character may be the start of another word, as 开 is of 开心.
    others = [one for one in (*taught, *links, *in_use) if len(one) > 1 or filed(one, "")[0] == DESCRIPTION]
    known = [relation for relation in (*own, *others) if relation not in NOTE_RELATIONS]
    return list(dict.fromkeys([*known, *map(denied, known)]))


def _readings(text: str, names: Sequence[str], relations: Sequence[str], like: Fact | None) -> Iterator[Reading]:
    now, folded = datetime.now(), fold(text)
    blank = Fact(0, "", "", VALUE, "", 0, None, (), now, None, pinned=False, own=False)
    for relation in relations:
        # Of the topics, only a role is written in a way of its own.
        topic = filed(relation, "Name")[0] if relation.startswith("has ") else ""
        topic = like.topic if like and relation == like.relation else topic
        for name, until in product([*names, WHO], (None, now)):
            wording = spoken(replace(blank, subject=name, relation=relation, topic=topic, until=until)).rstrip(".。")
            if all(fold(words) in folded for words in re.split(f"[{WHO}{VALUE}]", wording)) and (
                found := _match(wording, text)
            ):
                who, value = found.get("who", name), found["value"].strip()
                is_own = like is not None and relation == like.relation
                if _suits(value, relation, is_own or value in names) and (name != WHO or _is_new_name(who, relation)):
                    yield Reading(who, relation, value, ended=until is not None)


def _match(wording: str, text: str) -> dict[str, str] | None:
    """Chinese is compared in one script, and the value keeps the script that it was typed in."""
    plain, wanted = ("".join(fold(c)[0] if has_chinese(c) else c for c in one) for one in (text, wording))
    pattern = re.escape(wanted).replace(WHO, "(?P<who>.+?)", 1).replace(VALUE, "(?P<value>.+)", 1)
    found = re.fullmatch(pattern, plain, re.IGNORECASE)
    return {name: text[slice(*found.span(name))] for name in found.groupdict()} if found else None


def _is_new_name(who: str, relation: str) -> bool:
    """Anything may stand before "is"."""
    is_word = fold(who) in stop_words() or who.startswith(("我", "I ", "My ")) or filed(who, "")[2]
    return is_name(who) and not is_word and filed(relation, "")[0] != DESCRIPTION


def _suits(value: str, relation: str, is_expected: bool) -> bool:
    """Chinese does not show what is a name, so there one must be `expected`."""
    topic = filed(relation, "Name")[0]
    if value and (topic == NAME or topic.startswith(ROLE)):  # not "My sister is a nurse"
        return is_name(value) and (is_expected or not has_chinese(value))
    if topic == "age":  # not "I turned vegan"
        return is_expected or any(letter.isdigit() for letter in value)
    # "I am no longer a nurse" must not be filed as something that one is.
    return bool(value) and (has_chinese(value) or not filed(" ".join(value.split()[:2]), "")[2])
