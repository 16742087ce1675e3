"""Has the model note what a stretch of conversation says, and checks each note against the words that were said."""

import json
import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from threading import Event
from typing import Any

from deskmate.files import packaged
from deskmate.memory.claims import EVENT, NAME, NOTE, PLAN, SPEAKER, Claim, Mention, listed, note_relation
from deskmate.memory.facts.roles import last_role, role_of, role_pattern, roles_in
from deskmate.memory.intents import intent_of, is_lasting, is_telling
from deskmate.memory.own_words import asserted, note_in, playing
from deskmate.models.few_shot import few_shot
from deskmate.periods import Period, find_period, find_weekday, upcoming
from deskmate.records import ROLE, Message
from deskmate.text import (
    details,
    fold,
    has_chinese,
    is_chinese,
    key_stems,
    sentences,
    shorten,
    stems,
    storable,
    terms,
)
from deskmate.values import key_of
from deskmate_models import ChatModel, Request

LANE, ENDING_LANE = "facts", "endings"
NOTE_TOKENS = 50
SPARE_NOTES = 3  # in a short stretch; a long one gets one note a message, or a 3B model begins to narrate
HELD_SHARE = 0.75  # of a value's words must stand in its message
CONTEXT, CONTEXT_LENGTH = 2, 200  # earlier messages, and their characters
SHORT_ANSWER = 60  # characters
MAX_NOTE = 2000

KINDS = ("fact", EVENT, PLAN, "instruction", "stopped")
_FIELDS = ("m", "who", "rel", "what", "kind", "when")
_NEGATION = re.compile(r"\b(?:does|do|is|can) ?(?:not|n't)\b|\b(?:not|never|no longer)\b|不再?|没有?")
_PAST = re.compile(r"\bused to\b|以前|曾经")
_PRESENT = re.compile(r"\b(?:but|now|(?:am|is|are|['’]m|get|gets|getting|got) used to)\b|现在|如今|目前")
_PRONOUN = re.compile(r"he|she|it|they|you|[他她它你]们?")
_ADVERB = re.compile(r"\b(?:also|now|still|just|currently|recently|really|used to)\b|现在|目前|已经|也|很")
_FAVOURITE = re.compile(r"(?:favou?rite|最喜欢的) ?(.*?)(?: is|是)?\s*$")
_AGE, _BEING = re.compile(r"\d{1,3} ?(?:years old|岁)"), ("is", "是", "今年")
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our|us)\b|[我咱]")
_OWN_SUBJECT = re.compile(r"(?:I|[A-Z]\w+)(?:['’]\w+)? [a-z]+ \w|我")
_REFERS_BACK = re.compile(
    r"\b(?:s?he|him|his|hers?|its?|they|them|their|there|that|this|th[eo]se|one|too|same|instead)\b|[他她它那这也]"
)
_OWNER = re.compile(r"['’]s\s+|的")


def read_claims(
    model: Callable[[], ChatModel], stretch: Sequence[Message], earlier: Sequence[Message], stop: Event | None
) -> dict[int, list[Claim]]:
    """The claims of each of the user's messages in the stretch, by its id. `earlier` is what went before it."""
    said = own_texts(stretch, earlier)
    claims: dict[int, list[Claim]] = {message.id: [] for message in stretch if message.role == "user"}
    every = [*earlier, *stretch]
    if said:
        for written in _notes(model(), _request(said, every), stop):
            if found := _checked(written, said, every):
                claims[found[0].id].append(found[1])
    for message in said:
        # "Remember that …" is kept word for word, unless a fact says all of it.
        if (note := note_in(message.content)) and not any(_says_all(claim, note) for claim in claims[message.id]):
            claims[message.id].append(Claim(SPEAKER, note_relation(note), note[:MAX_NOTE], note[:MAX_NOTE], NOTE))
    return {message_id: list(dict.fromkeys(own)) for message_id, own in claims.items()}


def own_texts(stretch: Sequence[Message], earlier: Sequence[Message]) -> dict[Message, list[str]]:
    """The sentences that each user asserts. The model is not given a paste, a question or a role-play."""
    said, every = {}, [*earlier, *stretch]
    for message in (one for one in stretch if one.role == "user"):
        before = [m.content for m in every if m.id < message.id and (m.role, m.speaker) == ("user", message.speaker)]
        if note := note_in(message.content):
            said[message] = sentences(note[:MAX_NOTE])
        elif not (playing(before) and playing([*before, message.content])) and (own := asserted(message.content)):
            # Between people, most of what is not about oneself is a reaction to the other.
            names = {fold(one.speaker)[:3] for one in every if one.speaker}
            said[message] = [one for one in own if not message.speaker or _tells(one, names, message)]
    return {message: own for message, own in said.items() if own}


def _tells(sentence: str, speakers: Container[str], message: Message) -> bool:
    named = any(fold(detail)[:3] not in speakers for detail in details(sentence))
    return named or bool(_FIRST_PERSON.search(fold(sentence)) or find_period(sentence, message.time.date()))


def is_ended(model: ChatModel, fact: str, message: str, stop: Event | None) -> bool:
    """Whether the model nominates this fact as ended by this message."""
    words = _wording("")
    turns = few_shot(words["still"], words["still_examples"], words["still_form"].format(fact=fact, message=message))
    yes, no = model.weigh(Request(turns, 4, lane=ENDING_LANE), ["Yes", "No"], stop)
    return yes > no + 1


def filed(relation: str, value: str) -> tuple[str, bool, bool]:
    """A relation's topic, whether that holds one value at a time, and whether the relation denies it.

    Code decides this because a 3B model, asked to file its notes by topic, takes an age or a dog for the user's name.
    """
    plain, denials = _NEGATION.subn(" ", _ADVERB.sub(" ", fold(relation).replace("’", "'")))
    key = key_of(plain)
    topic = "age" if _AGE.fullmatch(fold(value)) and key in _BEING else _topics().get(key, key)
    if topic == "dislike":
        return "like", False, not denials
    if (role := last_role(plain)[1]) and (role_of(plain) or plain.startswith(("has ", "的", "有"))) and is_name(value):
        return ROLE + role, role in listed("roles")["sole"], bool(denials)
    if favourite := _FAVOURITE.search(plain):
        return f"favourite {favourite[1]}".strip(), bool(favourite[1]) and not denials, bool(denials)
    return topic, topic in listed("single") and not denials, bool(denials)


@cache
def _topics() -> dict[str, str]:
    return {key_of(relation): topic for topic, relations in listed("relations").items() for relation in relations}


def _request(said: Mapping[Message, list[str]], every: Sequence[Message]) -> Request:
    words, first = _wording(" ".join(text for own in said.values() for text in own)), min(m.id for m in said)
    # Shown earlier lines, a 3B model often notes those instead. So it gets them only if the message needs them.
    opening = " ".join(next(iter(said.values())))
    stands_alone = _OWN_SUBJECT.match(opening) and not _REFERS_BACK.search(fold(opening))
    lines = [
        words["earlier"].format(speaker=_speaker(message, words), text=shorten(" ".join(own), CONTEXT_LENGTH))
        for message in [one for one in every if one.id < first and one.role == "user"][-CONTEXT:]
        if not stands_alone and (own := asserted(message.content))
    ]
    for number, (message, own) in enumerate(said.items(), 1):
        # Told "my sister Maya lives in Lyon", a 3B model notes only the sister. Code gives her the role afterwards.
        text = re.sub(
            rf"\b(?i:my (?:[a-z]+ )?(?:{role_pattern()})),? (?=[A-Z]\w+,? [a-z])", "", " ".join(" ".join(own).split())
        )
        last = [line for one in every if one.id < message.id for line in sentences(one.content)[-1:]][-1:]
        # "The oboe" makes sense only after its question.
        if last and last[0].endswith(("?", "？")) and len(text.encode()) <= SHORT_ANSWER:
            text = words["asked"].format(text=shorten(last[0], CONTEXT_LENGTH)) + text
        lines.append(f"{number}. {_speaker(message, words)}: {text}")
    examples = [(text, _reply(notes)) for text, notes in words["examples"]]
    most = max(len(said), min(len(said), SPARE_NOTES) + SPARE_NOTES)
    turns = few_shot(words["task"], examples, "\n".join(lines))
    return Request(turns, NOTE_TOKENS * most, schema=_schema(len(said), most), lane=LANE)


def _schema(messages: int, most: int) -> dict[str, Any]:
    text = {"type": "string", "maxLength": 100}
    fields = [{"enum": list(range(1, messages + 1))}, text, text, text, {"enum": list(KINDS)}, text]
    note = {"type": "object", "properties": dict(zip(_FIELDS, fields, strict=True)), "required": [*_FIELDS[:-1]]}
    notes = {"type": "array", "items": note, "maxItems": most}
    return {"type": "object", "properties": {"notes": notes}, "required": ["notes"]}


def _reply(notes: Sequence[Sequence[object]]) -> str:
    """Without spaces, which the model then does not spend time on."""
    rows = [dict(zip(_FIELDS, note, strict=False)) for note in notes]
    return json.dumps({"notes": rows}, ensure_ascii=False, separators=(",", ":"))


def _notes(model: ChatModel, request: Request, stop: Event | None) -> Iterator[dict[str, Any]]:
    """Note by note, so that a reply that is cut short keeps those that are whole."""
    request = replace(request, max_tokens=min(request.max_tokens, model.context_size - model.render(request).tokens))
    reply, decoder = "".join(model.stream(request, stop)), json.JSONDecoder()
    for start in re.finditer(r'\{\s*"(?!notes")', reply):
        try:
            note = decoder.raw_decode(reply, start.start())[0]
        except ValueError:
            continue
        yield {name: " ".join(storable(str(note.get(name) or "")).split()) for name in _FIELDS}


def _checked(
    note: Mapping[str, str], said: Mapping[Message, list[str]], every: Sequence[Message]
) -> tuple[Message, Claim] | None:
    """A note goes to the message that holds its words, whichever number the model gave it."""
    relation, value, kind = note["rel"], note["what"].rstrip(".。"), note["kind"]
    if fold(relation) in listed("passing") or not (relation and (wanted := key_stems(value))):
        return None
    ranked = sorted(enumerate(said, 1), key=lambda numbered: str(numbered[0]) != note["m"])
    for _, message in ranked:
        text = " ".join(said[message])
        specifics = (fold(detail) for detail in details(f"- {relation} {value}"))
        if len(wanted & key_stems(text)) < HELD_SHARE * len(wanted) or not all(one in fold(text) for one in specifics):
            continue
        # A word that was taken from another message would outlast the forgetting of that one.
        borrowed = wanted - key_stems(f"{message.speaker or ''} {message.content}")
        if not _is_told(relation, kind, text) or (borrowed and any(borrowed & key_stems(one.content) for one in every)):
            continue
        sources = _sources(relation, value, said[message])
        may_order = not (message.speaker or note_in(message.content))
        if may_order and any(_is_order(source, relation, kind) for source in sources):
            return None
        quote = _span(sources, message.content)
        if found := _subject(note["who"], message, quote, every):
            subject, thing = found
            relation, value = _rejoined(relation, value, sources[0])
            kind, period = _timed(kind, value, note["when"], sources, message)
            return message, _claim(subject, _through(thing, relation), value, kind, period, quote, message)
    return None


def _sources(relation: str, value: str, own: Sequence[str]) -> list[str]:
    """The sentence that is most like a note, and then those that gave its value further words."""
    found = [max(own, key=lambda one: len(key_stems(f"{relation} {value}") & key_stems(one)))]
    missing = key_stems(value) - key_stems(found[0])
    for sentence in sorted(own, key=lambda one: -len(missing & key_stems(one))):
        if missing & key_stems(sentence):
            found.append(sentence)
            missing -= key_stems(sentence)
    return found


def _span(sources: Sequence[str], text: str) -> str:
    """From the first of these sentences to the last."""
    return text[min(text.find(one) for one in sources) : max(text.find(one) + len(one) for one in sources)]


def _rejoined(relation: str, value: str, sentence: str) -> tuple[str, str]:
    """A 3B model notes "my tax form is due" as "has tax form", or even "has form tax", without what is said of it."""
    verb, _, head = relation.partition(" ")
    if verb != "has" or is_name(value) or filed(relation, value)[0] in listed("relations"):
        return relation, value
    noun = re.escape(f"{value} {head}".strip())
    if told := re.search(rf"(?i)\b(?:my|our) ({noun}) is (.+?)(?:[,;.!](?!\w)| (?:and|but|so|because) |$)", sentence):
        return f"has as {told[1]}", told[2]
    whole = re.search(rf"(?i)\b{noun}\b", sentence)
    return ("has", whole[0]) if whole and head else (relation, value)


def _timed(kind: str, value: str, when: str, sources: Sequence[str], message: Message) -> tuple[str, Period | None]:
    """A note's kind and time. Its own sentence counts before any time that the model brings from another."""
    today = message.time.date()
    named = find_period(value, today)
    if kind == "fact" and named and named.is_relative and named.first > today:  # it would not stay true
        return PLAN, named
    told = find_period(when, today) if when and fold(when) in fold(message.content) else None
    own = told if fold(when) in fold(sources[0]) else None
    if kind not in (EVENT, PLAN):
        return kind, own
    own = own or find_period(sources[0], today)
    if kind == EVENT:
        return kind, own or told
    # Of two sentences, each may name a day, and the value tells which is meant.
    period = (named or find_weekday(value, today)) if len(sources) > 1 else None
    period = period or own or find_weekday(sources[0], today) or told
    return kind, period and upcoming(period, today)


def _is_order(sentence: str, relation: str, kind: str) -> bool:
    """Whether it only sets the assistant a task, and so says nothing about the user."""
    if is_telling(sentence) or (kind == "instruction" and is_lasting(sentence)):
        return False
    intent, opening = intent_of(sentence), next(iter(terms(sentence)), "")
    if kind == "instruction":  # "I prefer …" is a wish, and needs no "always"
        return intent == "task" or not _FIRST_PERSON.match(opening)
    # The sorter knows few verbs. An order opens with the bare verb of its note, but so does "Love hiking".
    is_bare = fold(relation).split()[0] in (opening, f"{opening}s", f"{opening}es")
    return intent == "task" or (intent != "talk" and is_bare and filed(relation, "")[0] not in listed("relations"))


def _is_told(relation: str, kind: str, text: str) -> bool:
    """A relation is one that the examples teach, or has a word of the message. "Commented on" has neither."""
    words = key_stems(_ADVERB.sub(" ", fold(relation)))
    is_taught = kind in (PLAN, "instruction") or filed(relation, "")[0] in listed("relations")
    return is_taught or not words or bool(words & stems(terms(text)))


def _through(thing: str, relation: str) -> str:
    """What holds for "Ann's kids" does not hold for Ann, so her fact names them."""
    if not thing:
        return relation
    if has_chinese(relation):
        return f"的{thing}{relation}"
    return f"has as {thing}" if relation == "is" else f"has {thing} that {relation}"


def _claim(
    subject: Mention, relation: str, value: str, kind: str, period: Period | None, quote: str, message: Message
) -> Claim:
    if role_of(relation):
        relation = f"的{relation}是" if has_chinese(relation) else f"has {relation}"
    elif re.search(rf"\b(?:my|our) {re.escape(fold(relation))} (?:is|are)\b", fold(quote)):  # a noun, not a verb
        relation = f"has as {relation}"
    if called := re.search(rf"{re.escape(value)},? (called|named) ([A-Z]\w+)", quote):
        relation, value = f"{relation} {value} {called[1]}", called[2]
    topic, single, negated = filed(relation, value)
    today = message.time.date()
    if kind in (EVENT, PLAN) and (kind == PLAN or not single):  # Each day's is a fact of its own.
        day = period.first if period else today
        return Claim(
            subject, relation, value, quote, f"{kind}:{day}", when=day if period else None, object=_named(value, quote)
        )
    if kind == "stopped" and not negated:
        return Claim(subject, relation, value, quote, "", effect="ends")
    named, topic = _named(value, quote), kind if kind == "instruction" else topic
    if topic.startswith(ROLE):
        words, role, _ = last_role(relation)
        named = Mention(value, role, words, subject)
    since = period.first if period and period.first < today else None
    claim = Claim(
        subject, relation, value, quote, topic, single, negated, when=since, object=None if topic == NAME else named
    )
    lead = _PRESENT.split(fold(quote.partition(value)[0]))[-1][-24:]
    return replace(claim, effect="past") if _PAST.search(f"{_PRESENT.split(fold(relation))[-1]} {lead}") else claim


def _subject(who: str, message: Message, quote: str, every: Sequence[Message]) -> tuple[Mention, str] | None:
    """The speaker, or someone whom the speaker names or gives a role, and what of theirs is meant, if anything."""
    speaker = fold(message.speaker or "")
    selves = {
        "i",
        "me",
        "we",
        "my",
        "我",
        "我们",
        *([speaker, *speaker.split()[:1]] if speaker else ["user", "the user", "用户"]),
    }
    others = {fold(one.speaker or "user") for one in every if one.role == "user"} - selves
    text = fold(
        " ".join(
            one.content
            for one in every
            if one.id <= message.id and one.speaker == message.speaker and one.role == "user"
        )
    )
    owner = SPEAKER
    for place, part in enumerate(_OWNER.split(re.sub(r"(?i)^my ", "I's ", who))):
        words, role, name = last_role(part)
        if not place and fold(part) in selves:
            continue
        # What one says to another ("You are so brave") is no fact about either.
        if fold(name) in others and not re.search(rf"{re.escape(fold(name))}(?:'s)? \w", fold(quote)):
            return None
        if not (role or name) or fold(name) not in text or _PRONOUN.fullmatch(fold(name)):
            return None
        if role and fold(words) not in text and role not in roles_in(text):
            return None
        if place and not role:
            return (owner, name) if key_stems(name) <= key_stems(message.content) else None
        owner = Mention(name, role, words, owner) if role else _placed(name, quote)
    return owner, ""


def _placed(name: str, quote: str) -> Mention:
    """With the role that the quote gives them, as in "my little sister Maya"."""
    mine = re.search(rf"(?:\b[Mm]y |我的?)([\w -]{{1,20}}?),? ?{re.escape(name)}", quote)
    words, role, rest = last_role(mine[1] if mine else "")
    return Mention(name, role, words, SPEAKER) if role and not rest else Mention(name)


def _named(value: str, quote: str) -> Mention | None:
    """A value is an entity if it is written as a name."""
    return _placed(value, quote) if is_name(value) and not has_chinese(value) else None


def is_name(value: str) -> bool:
    words = value.split()
    return len(value) <= 4 if has_chinese(value) else len(words) <= 4 and all(word[0].isupper() for word in words)


def _says_all(claim: Claim, note: str) -> bool:
    said = f"{claim.subject.role_words} {claim.subject.name} {claim.relation} {claim.value}"
    return claim.effect != "ends" and key_stems(note) <= key_stems(said)


def _speaker(message: Message, words: Mapping[str, Any]) -> str:
    return shorten(message.speaker or words["user"], 40)


def _wording(text: str) -> dict[str, Any]:
    words: dict[str, Any] = packaged("memory/facts/claim_reader.toml")["chinese" if is_chinese(text) else "english"]
    return words
