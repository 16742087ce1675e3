"""Reads a message into claims.

Code finds who is spoken of and cuts each statement out of its sentence, so a claim can only hold words that were said.
The model is asked about the statements whose wording does not settle whether they last, or what they replace.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from deskmate.memory.claims import NOTE, SPEAKER, Claim, note_relation, with_value
from deskmate.memory.reading.chinese import read_chinese
from deskmate.memory.reading.clause import ENDED_TOGETHER, Cast, Clause, Language, words
from deskmate.memory.reading.english import read_english
from deskmate.memory.reading.english.tokens import tokenize
from deskmate.memory.reading.judge import Judge
from deskmate.memory.reading.own_words import note_in, own_sentences, playing
from deskmate.periods import find_period
from deskmate.records import ROLE, Message
from deskmate.text import has_chinese

MAX_CLAUSES = 12
MAX_NOTE = 2000
_CHANGE = re.compile(r"\b(now|these days|nowadays|bec[oa]me|retrained|joined|started|instead|new)\b", re.IGNORECASE)
_OWNING = ("have", "get", "buy", "use", "pick up", "lease", "be on")
_EMPLOYED = re.compile(r"join|(be|become|start|sign|end up)\b.* (at|with|for)")


def read_claims(
    judge: Judge,
    message: Message,
    earlier: Sequence[Message],
    known_names: Container[str],
) -> list[Claim]:
    before = [other.content for other in earlier if other.role == "user" and other.speaker == message.speaker]
    cast = Cast(known_names)
    for text in before:
        list(_clauses(text, cast))  # only to learn who "she" may be
    cast.thing = ""
    note = note_in(message.content)
    if note is None and playing(before) and playing([*before, message.content]):
        return []
    claims: list[Claim] = []
    for sentence, language, found in list(_clauses(note or message.content, cast))[:MAX_CLAUSES]:
        found = replace(found, habitual=True) if note else found
        if claims and claims[-1].topic == "job" and claims[-1].quote == sentence:
            found = _after_job(found, claims[-1])
        if clause := _judged(found, sentence, language, judge):
            topics = ENDED_TOGETHER.get(clause.topic) if clause.effect == "ends" else None
            claims += [_claim(replace(clause, topic=topic), sentence, message) for topic in topics or [clause.topic]]
    if note and not _covers(claims, note):
        claims.append(Claim(SPEAKER, note_relation(note), note[:MAX_NOTE], note[:MAX_NOTE], NOTE))
    return list(dict.fromkeys(claims))


def read_relation(relation: str, value: str) -> Clause | None:
    """How a fact typed by hand would be filed had it been said, where the wording alone settles that."""
    said = f"我{with_value(relation, value)}" if has_chinese(relation) else f"My friend {relation} {value}"
    # "Has sister Maya" is how a role is shown, but nobody says it so.
    naming = _clauses(f"My {relation.lower().removeprefix('has ')} is {value}", Cast(set()))
    roles = [clause for _, _, clause in naming if clause.topic.startswith(ROLE) and clause.value == value]
    found = [*roles, *(clause for _, _, clause in _clauses(said, Cast(set())))]
    return next((c for c in found if c.sure and c.effect == "states" and c.value == value), None)


def _clauses(text: str, cast: Cast) -> Iterator[tuple[str, Language, Clause]]:
    for sentence, own in own_sentences(text):
        language: Language = "chinese" if has_chinese(own[:12]) else "english"
        for clause in (read_chinese if language == "chinese" else read_english)(own, cast):
            yield sentence, language, clause


def _after_job(clause: Clause, job: Claim) -> Clause:
    """In "a nurse at Mercy" and "a nurse in Leeds", what follows the job is where it is done."""
    before, _, word = clause.relation.rpartition(" ")
    topic = {"at": "work", "for": "work", "in": "home"}.get(word)
    if topic and before.endswith(job.value) and not clause.sure:
        return replace(clause, topic=topic, single=job.single and topic == "work", sure=True)
    return clause


def _judged(clause: Clause, sentence: str, language: Language, judge: Judge) -> Clause | None:
    if language == "english" and not clause.negated and clause.effect == "states":
        changed = bool(_CHANGE.search(sentence))
        a_job = clause.topic in ("be", "become") and clause.relation.endswith((" a", " an")) and not clause.object
        named = clause.object and not clause.object.role and clause.object.name == clause.value
        if a_job and clause.value.split()[-1].lower() in words("english", "trades"):
            clause = replace(clause, topic="job", single=changed, sure=True)
        elif a_job or (named and _EMPLOYED.fullmatch(clause.topic)):
            clause = judge.with_topic(clause, changed)
        elif clause.swaps or (clause.topic in _OWNING and (named or not (clause.object or _is_common(clause.value)))):
            clause = judge.with_kind(clause, changed or clause.swaps)
        elif clause.topic == "home" and not named and _is_common(clause.value) and not judge.is_place(clause.value):
            return None  # "I live in fear"
    if not clause.sure and not judge.lasts(clause, language):
        return None
    return clause if clause.value else judge.split(clause)


def _is_common(value: str) -> bool:
    return not any(token.is_unknown for token in tokenize(value))


def _claim(clause: Clause, sentence: str, message: Message) -> Claim:
    today = message.time.date()
    period = find_period(sentence, today)
    # A sentence's date is its statement's only if it tells of a change, and then it lies behind.
    changes = clause.single or clause.effect == "ends"
    when = period.first if period and changes and period.first < today else None
    return Claim(
        clause.subject,
        clause.relation,
        clause.value,
        quote=sentence,
        topic=clause.topic,
        single=clause.single,
        negated=clause.negated,
        effect=clause.effect,
        when=when,
        object=clause.object,
    )


def _covers(claims: Sequence[Claim], note: str) -> bool:
    """Whether the facts say all that the note does: it is one short sentence that ends with a fact's value."""
    ending = note.rstrip(".。!！ ")
    return any(claim.quote == note and claim.value in ending[-len(claim.value) - 3 :] for claim in claims)
