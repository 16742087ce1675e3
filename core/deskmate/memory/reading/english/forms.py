"""English forms that tell a fact without an ordinary verb: names, ages, roles and "my … is" and the like."""

import re
from dataclasses import replace

from deskmate.memory.claims import NAME, NICKNAME, SPEAKER, Mention
from deskmate.memory.reading.clause import Clause, ending, link
from deskmate.memory.reading.english.phrases import Sentence
from deskmate.memory.reading.roles import role_of

_TOPICS = {"car": "vehicle", "employer": "work", "laptop": "computer", "profession": "job", "occupation": "job"}
_DESCRIBED = ("job", "car", "phone", "hair", "eyes", "email")  # "my job is hard" names no job


def read_form(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    """The clauses of the form that begins here, and where it ends."""
    return _attribute(s, place) or _inverse(s, place) or _introduction(s, place) or _occupation(s, place)


def _introduction(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    """Reads "call me Sam" and "as a nurse, I …"."""
    if (s[place].word, s[place + 1].word) in (("call", "me"), ("calls", "me"), ("call", "him"), ("call", "her")):
        who = SPEAKER if s[place + 1].word == "me" else s.cast.resolve("he" if s[place + 1].word == "him" else "she")
        end = s.name(place + 2, expected=True)
        if who and end > place + 2 and not s[place - 1].of("negations"):
            return [Clause(who, "is called", s.span(place + 2, end), s.span(place, end), NICKNAME, sure=True)], end
    if place == 0 and (end := s.name(0)) and s[end].word == "here" and not s[end + 1].word.isalpha():
        return [Clause(SPEAKER, "is called", s.span(0, end), s.span(0, end + 1), NAME, single=True, sure=True)], end + 1
    if s[place].word == "as" and s.opens_clause(place) and s[place + 1].word in ("a", "an"):
        phrase = s.noun_phrase(place + 1)
        if phrase and s[phrase.end + (s[phrase.end].word == ",")].word == "i" and not role_of(s[phrase.end - 1].word):
            value, article = s.span(phrase.start, phrase.end), s[place + 1].word
            return [Clause(SPEAKER, f"is {article}", value, f"I am {article} {value}", "be")], phrase.end
    return None


def _occupation(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    """Reads "my job as a cashier" and "my first day at Corvid", which tell a fact in passing."""
    last = s[place + 1].word in ("last", "final") and s.span(place + 2, place + 4) in ("day at", "shift at")
    if s[place].word == "my" and last and (left := s.noun_phrase(place + 4)):
        return [ending(SPEAKER, s.span(left.start, left.end), s.span(place, left.end))], left.end
    moved = s.span(place, place + 2).lower() == "my new" and s[place + 2].of("homes") and s[place + 3].word == "in"
    if moved and (town := s.noun_phrase(place + 4)) and town.bare:
        value, said = s.span(town.start, town.end), s.span(place, town.end)
        return [Clause(SPEAKER, "lives in", value, said, "home", True, object=town.entity, sure=True)], town.end
    end = place + 1 + (s[place + 1].word in ("new", "first"))
    is_job = s[end].word in ("job", "role") or s.span(end - 1, end + 1) == "first day"
    if s[place].word != "my" or not is_job or s[place - 1].verb in ("quit", "leave", "lose"):
        return None
    topic = {"as": "job", "at": "work"}.get(s[end + 1].word)
    if topic is None or (phrase := s.noun_phrase(end + 2)) is None:
        return None
    relation, value = f"works {s.span(end + 1, phrase.start)}", s.span(phrase.start, phrase.end)
    return [
        Clause(SPEAKER, relation, value, s.span(place, phrase.end), topic, True, object=phrase.entity, sure=True)
    ], phrase.end


def _inverse(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    """Reads "purple is my favourite colour" and "jazz is not my thing"."""
    phrase = s.noun_phrase(place) if s.opens_clause(place) and not s[place].of("possessives") else None
    if phrase is None or s[phrase.end].word not in ("is", "are"):
        return None
    mine = s.skip_adverbs(phrase.end + 1)
    negated = s[mine].word == "not"
    mine = s.skip_adverbs(mine + negated)
    mine += s[mine].word == "more"
    kind = s.noun_phrase(mine) if s[mine].word == "my" else None
    if kind is None or kind.entity or s[kind.end].word == "'s":
        return None
    value, said = s.span(phrase.start, phrase.end), s.span(place, kind.end)
    topic = s.span(kind.start, kind.end).lower().replace("favorite", "favourite")
    if topic in ("thing", "jam", "passion", "favourite", "fave"):
        return [
            Clause(SPEAKER, "does not like" if negated else "likes", value, said, "like", negated=negated, sure=True)
        ], kind.end
    if negated or not (topic.startswith("favourite") or s[kind.end - 1].word in ("language", "hometown", "hobby")):
        return None
    return [Clause(SPEAKER, f"has as {topic}", value, said, topic, single=True, sure=True)], kind.end


def _attribute(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    """Reads "my favourite food is sushi" and "her name is Maya"."""
    if not s[place].of("possessives") and (
        s[place].word not in ("favorite", "favourite", "name") or not s.opens_clause(place)
    ):
        return None
    found = s.person(place)
    if found and s[found[1]].word == "'s":
        owner, start = found[0], found[1] + 1
    else:
        gender = {"his": "he", "her": "she"}.get(s[place].word)
        resolved = s.cast.resolve(gender) if gender else SPEAKER
        if resolved is None or s[place].word == "their":
            return None
        owner, start = resolved, place + s[place].of("possessives")
    end = next((i for i in range(start + 1, start + 6) if s[i].word in ("is", "are", "'s", "has", "would")), start)
    names = [s[i].word.replace("favorite", "favourite") for i in range(start, end)]
    if not names or "to" in names or not (any(name.startswith("fav") for name in names) or s[end - 1].of("attributes")):
        return None
    first = s.skip_adverbs(end + 1)
    if s[end].word in ("has", "would"):  # "has to be", "would be"
        first = next((i + 1 for i in range(end + 1, end + 4) if s[i].word == "be"), len(s.tokens))
    phrase = s.noun_phrase(first + (s[first].word in ("on", "in", "to")))
    if phrase is None or s[phrase.start].is_past or (s[phrase.start].is_gerund and s[end - 1].word in ("car", "phone")):
        return None
    names = [name for name in names if name not in ("new", "current")]
    topic = _TOPICS.get(" ".join(names), " ".join(names))
    value, said = s.span(phrase.start, phrase.end), s.span(place, phrase.end)
    if topic == NAME and owner.role and not owner.name:
        return [role_link(s.cast.meet(replace(owner, name=value)), said)], phrase.end
    single = topic not in ("hobby", "hobbies", "passion", "favourite", NICKNAME)
    sure = not s[phrase.end - 1].can_be("ADJ") or s[end - 1].word not in _DESCRIBED
    return [Clause(owner, f"has as {' '.join(names)}", value, said, topic, single, sure=sure)], phrase.end


def identity(s: Sentence, who: Mention, place: int, start: int) -> tuple[list[Clause], int] | None:
    """What follows "is": an age, a name, or a role."""
    first = place + (s[place].word == "a")
    end = first
    while s[end].is_number:
        end += 1
    years = s[end].word in ("years", "year", "yrs", "yo") and s[end + 1].word in ("old", "", ".", ",")
    if end > first and (years or (first == place and not s[end].is_content and s[end].word not in ("%", "of", "'"))):
        age = Clause(who, "is aged", s.span(first, end), s.span(start, end), "age", single=True, sure=True)
        return [age], end + 2 * years
    if who.name and (other := s.person(place)) and other[0].role and not other[0].name and s[other[1]].word != "'s":
        return [role_link(s.cast.meet(replace(other[0], name=who.name)), s.span(start, other[1]))], other[1]
    end = s.name(
        place, expected=s[start - 2].word in ("hi", "hello", "hey") or bool(re.search("meet you|by the way", s.text))
    )
    # "I'm Noor", but not "I'm Irish".
    if end > place and not s[end].is_content and not re.search("(ish|ese|ian|can|ic|im|ch)$", s[end - 1].word):
        if who.role and not who.name:
            return [role_link(s.cast.meet(replace(who, name=s.span(place, end))), s.span(start, end))], end
        if who == SPEAKER and s[start].word == "i":
            return [Clause(who, "is called", s.span(place, end), s.span(start, end), NAME, True, sure=True)], end
    return None


def role_link(who: Mention, said: str) -> Clause:
    return link(who, f"has {who.role_words}", said)
