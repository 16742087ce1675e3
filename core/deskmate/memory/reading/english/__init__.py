"""Walks an English sentence for statements, and keeps those that are asserted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from deskmate.memory.claims import SPEAKER, Mention
from deskmate.memory.reading.clause import Cast, Clause
from deskmate.memory.reading.english.endings import read_ending
from deskmate.memory.reading.english.forms import read_form, role_link
from deskmate.memory.reading.english.phrases import Sentence
from deskmate.memory.reading.english.predicates import predicate
from deskmate.memory.reading.english.tokens import Token

_UNTRUE = re.compile(r"\b(not (true|the case)|untrue|false|a lie|lied|deny|denied)( that)?$|\bneither\b")
# What follows a statement can make it a question, a joke or someone else's words.
_TAKEN_BACK = re.compile(
    r"\?|, (right|correct) \?|\W*((just|only) )?(kidding|joking|jk)\b|, (said|says|wrote) "
    r"|\W*(but )?(which|that|it) (is|was) (\w+ )?(a (\w+ )?(lie|joke)|not true|untrue|false)\b"
)
_REPORTING = ("tell", "claim", "pretend", "convince", "assure")


def read_english(text: str, cast: Cast) -> Iterator[Clause]:
    sentence = Sentence(text, cast)
    subjects: list[Mention] = []
    place = 0
    if (topic := sentence.noun_phrase(0)) and sentence[topic.end].of("auxiliaries"):
        cast.thing = sentence.span(topic.start, topic.end)
    while place < len(sentence.tokens):
        start = place
        clauses, subjects, place = _at(sentence, place, subjects)
        if _is_asserted(sentence, start, place):
            yield from clauses
            cast.thing = clauses[-1].value if clauses else cast.thing
        elif clauses:
            subjects = []


def _at(s: Sentence, place: int, before: list[Mention]) -> tuple[list[Clause], list[Mention], int]:
    """The clauses that begin here, their subjects, and where to go on."""
    if found := read_ending(s, place) or read_form(s, place):
        return found[0], before, found[1]
    subjects, end = _subjects(s, place)
    is_pronoun = s[place].word in ("i", "we", "he", "she") or s[place].of("possessives")
    if not is_pronoun and len(subjects) == 1 and not subjects[0].role and s[end].word in ("are", "were", "have"):
        subjects = []  # a plural is a common noun that the dictionary lacks
    listed = s[place - 1].word == "and" and s[place - 2].is_content and not s[end].of("auxiliaries", "human")
    if not is_pronoun and listed and subjects and not subjects[0].role and s[end].can_be("NOUN"):
        subjects = []  # "strategy and RPG games"
    if subjects and (is_pronoun or s.opens_clause(place)) and (verbs := s.verbs(end + (s[end].word == "who"))):
        clauses, end = predicate(s, [s.cast.meet(who) for who in subjects], verbs, place)
        # What follows "plan to ski and …" is planned too.
        planned = not clauses and s[verbs.end].word == "to"
        return clauses or _links(s, subjects, place, end), [] if planned else subjects, end
    if subjects and subjects[0].role:
        return _links(s, [s.cast.meet(who) for who in subjects], place, end), before, end
    if s[place].word in ("you", "it", "they", "that", "this", "there", "i", "we", "he", "she"):
        return [], [], place + 1
    return _without_subject(s, place, before)


def _without_subject(s: Sentence, place: int, before: list[Mention]) -> tuple[list[Clause], list[Mention], int]:
    # "… and work in Leeds" goes on with the last subject. "Moved to Porto!" has dropped its "I".
    opener = place - 1
    while s[opener].is_adverb and s[opener].word != "so":
        opener -= 1
    goes_on = bool(before) and s[opener].word in ("and", "but")
    goes_on &= not s[opener - 1].is_past or s[place].word in ("is", "am")
    elliptic = s[place].word in ("been", "can", "am", "love", "hate") or (
        s[place].is_past and not s[place].of("auxiliaries")
    )
    dropped = elliptic and not before and (opener < 0 or s[opener].word in (".", "!", ":", "-", "–", "—", "so"))
    dropped &= s[opener].word != "so" or opener == 0
    if s[place].word == "my" and (phrase := s.noun_phrase(place)) and phrase.entity and s[phrase.start].capital:
        value = s.span(phrase.start, phrase.end)  # "my Corsa" says that there is one
        return [Clause(SPEAKER, "has a", value, f"I have a {value}", "have", habitual=True)], before, phrase.end
    # "Living in Porto now" and "No longer coaching" have dropped "I am".
    if opener < 0 and (verbs := s.verbs(place, after_am=True)) and verbs.main.is_gerund:
        clauses, end = predicate(s, [SPEAKER], verbs, place)
        if verbs.over or s[end].word == "now":
            return [replace(clause, said=f"I am {clause.said}") for clause in clauses], [SPEAKER], end
    if (goes_on or dropped) and (verbs := s.verbs(place)):
        clauses, end = predicate(s, before or [SPEAKER], verbs, place)
        # A plain verb after "and" may be an order, as in "… and make it short".
        finite = s[place].word != s[place].verb and (goes_on or not s[place].can_be("NOUN"))
        if before == [SPEAKER] and s[place].word.endswith("s") and not s[place].of("auxiliaries"):
            return [], before, place + 1  # a plural, as in "I raised awareness and funds"
        lead = (before[0].name if before else "") or "I"
        kept = [
            replace(clause, said=f"{lead} {clause.said}")
            for clause in clauses
            if finite or (clause.sure and (clause.effect != "ends" or s[place].word == "quit"))
        ]
        return kept, before or [SPEAKER], end
    return [], before, place + 1


def _is_asserted(s: Sentence, start: int, end: int) -> bool:
    """Not a question, a condition or a report."""
    first = start
    while s[first - 1].word[:1].isalnum() and s[first - 1].word not in ("but", "so", "because"):
        first -= 1
    lead = [s[place] for place in range(first, start)]
    near = [token for token in lead[-3:] if token.word not in ("that", "him", "her", "them", "you", "me", "everyone")]
    inverted = bool(near) and near[-1].of("auxiliaries", "unreal") and not s[start - 2].word.isalpha()
    framed = bool(near) and near[-1].of("unasserted") and not (near[-1].word == "think" and s[start - 2].word == "i")
    framed |= any(token.verb in _REPORTING for token in takewhile(lambda token: token.word != "and", reversed(lead)))
    framed |= [token.word for token in lead[-2:]] in (["how", "about"], ["what", "about"])
    supposed = any(token.word in ("if", "unless", "wish", "whether") for token in lead)
    denied = _is_denied(s, lead, start, end)
    while s[end].word[:1].isalnum() and not s[end].of("joiners", "auxiliaries", "pointing", "unreal"):
        end += 1
    # In "the things I love make …" the verb's object has gone before it.
    relative = s[start].word in ("i", "we") and s[start - 1].is_content and s[start - 1].can_be("NOUN")
    relative &= any(token.of("determiners") or token.word in ("this", "these") for token in lead[-3:]) and s[0].capital
    return not (relative or inverted or framed or supposed or denied or _TAKEN_BACK.match(_rest(s, end)))


def _is_denied(s: Sentence, lead: list[Token], start: int, end: int) -> bool:
    """Negation without a "not" on the verb: "I almost moved", "I hardly eat", "it is not true that I …"."""
    if _UNTRUE.search(" ".join(token.word for token in lead)):
        return True
    nearly = any(s[i].word in ("almost", "nearly") and s[i + 1].is_past for i in range(start, end))
    return nearly or any(s[i].of("denying") for i in range(start - 1, end))


def _rest(s: Sentence, place: int) -> str:
    return " ".join(token.word for token in s.tokens[place : place + 8])


def _subjects(s: Sentence, place: int) -> tuple[list[Mention], int]:
    first = s.person(place)
    if first is None:
        return [], place
    second = s.person(first[1] + 1) if s[first[1]].word == "and" and s.opens_clause(place) else None
    return ([first[0], second[0]], second[1]) if second and s.verbs(second[1]) else ([first[0]], first[1])


def _links(s: Sentence, people: list[Mention], start: int, end: int) -> list[Clause]:
    said = s.span(start, end)
    return [role_link(who, said) for who in people if who.owner and who.name and who.name in said]
