"""Finds the statements in an English sentence: who, which verb, and what follows it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deskmate.memory.claims import NAME, NICKNAME, ROLE, SPEAKER, Mention
from deskmate.memory.reading.clause import Cast, Clause, relations
from deskmate.memory.reading.phrases import Phrase, Sentence, Verbs
from deskmate.memory.reading.roles import role_of
from deskmate.memory.reading.tokens import Token, third_person

MAX_VALUES = 4
_ENDED_TOPICS = {"job": "work", "work": "work", "company": "work", "car": "vehicle"}


def read_english(text: str, cast: Cast) -> Iterator[Clause]:
    sentence = Sentence(text, cast)
    subjects: list[Mention] = []
    place = 0
    while place < len(sentence.tokens):
        start = place
        clauses, subjects, place = _at(sentence, place, subjects)
        if _is_asserted(sentence, start, place):
            yield from clauses
        elif clauses:
            subjects = []


def _at(s: Sentence, place: int, before: list[Mention]) -> tuple[list[Clause], list[Mention], int]:
    """The clauses that begin here, their subjects, and where to go on."""
    if found := _attribute(s, place) or _introduction(s, place):
        return found[0], before, found[1]
    subjects, end = _subjects(s, place)
    is_pronoun = s[place].word in ("i", "we", "he", "she") or s[place].of("possessives")
    if subjects and (is_pronoun or s.opens_clause(place)) and (verbs := s.verbs(end + (s[end].word == "who"))):
        clauses, end = _predicate(s, [s.cast.meet(who) for who in subjects], verbs, place)
        return clauses or _links(s, subjects, place, end), subjects, end
    if subjects and subjects[0].role:
        return _links(s, [s.cast.meet(who) for who in subjects], place, end), before, end
    if s[place].word in ("you", "it", "they", "that", "this", "there", "i", "we", "he", "she"):
        return [], [], place + 1
    # "… and work in Leeds" goes on with the last subject. "Moved to Porto!" has dropped its "I".
    goes_on = bool(before) and s[place - 1].word in ("and", "but", "now", "also")
    dropped = s.opens_clause(place) and (s[place].is_past or s[place].word in ("can", "am")) and not before
    if (goes_on or dropped) and (verbs := s.verbs(place)):
        clauses, end = _predicate(s, before or [SPEAKER], verbs, place)
        return [clause for clause in clauses if clause.sure], before or [SPEAKER], end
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
    supposed = any(token.word in ("if", "unless", "wish", "whether") for token in lead)
    while s[end].word[:1].isalnum() and not s[end].of("joiners", "auxiliaries", "pointing", "unreal"):
        end += 1
    return not (inverted or framed or supposed or s[end].word == "?")


def _subjects(s: Sentence, place: int) -> tuple[list[Mention], int]:
    first = s.person(place)
    if first is None:
        return [], place
    second = s.person(first[1] + 1) if s[first[1]].word == "and" and s.opens_clause(place) else None
    return ([first[0], second[0]], second[1]) if second and s.verbs(second[1]) else ([first[0]], first[1])


def _links(s: Sentence, people: list[Mention], start: int, end: int) -> list[Clause]:
    """To speak of "my sister Maya" says who Maya is."""
    return [_link(who, s.span(start, end)) for who in people if who.name and who.owner]


def _link(who: Mention, said: str) -> Clause:
    return Clause(who.owner or SPEAKER, f"has {who.role_words}", who.name, said, ROLE + who.role, object=who, sure=True)


def _introduction(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    """Reads "call me Sam" and "as a nurse, I …"."""
    if (s[place].word, s[place + 1].word) in (("call", "me"), ("calls", "me"), ("call", "him"), ("call", "her")):
        who = SPEAKER if s[place + 1].word == "me" else s.cast.resolve("he" if s[place + 1].word == "him" else "she")
        end = s.name(place + 2, expected=True)
        if who and end > place + 2 and not s[place - 1].of("negations"):
            return [Clause(who, "is called", s.span(place + 2, end), s.span(place, end), NICKNAME, sure=True)], end
    if s[place].word == "as" and s.opens_clause(place) and s[place + 1].word in ("a", "an"):
        phrase = s.noun_phrase(place + 1)
        if phrase and s[phrase.end + (s[phrase.end].word == ",")].word == "i" and not role_of(s[phrase.end - 1].word):
            value, article = s.span(phrase.start, phrase.end), s[place + 1].word
            return [Clause(SPEAKER, f"is {article}", value, f"I am {article} {value}", "be")], phrase.end
    return None


def _attribute(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    """Reads "my favourite food is sushi" and "her name is Maya"."""
    if not s[place].of("possessives") and s[place].word not in ("favorite", "favourite"):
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
    end = next((i for i in range(start + 1, start + 6) if s[i].word in ("is", "are", "'s")), start)
    names = [s[i].word.replace("favorite", "favourite") for i in range(start, end)]
    if not names or not (any(name.startswith("fav") for name in names) or s[end - 1].of("attributes")):
        return None
    first = s.skip_adverbs(end + 1)
    phrase = s.noun_phrase(first + (s[first].word in ("on", "in", "to")))
    if phrase is None or s[phrase.start].is_past or (s[phrase.start].is_gerund and s[end - 1].word in ("car", "phone")):
        return None
    names = [name for name in names if name not in ("new", "current")]
    topic = {"name": NAME, "nickname": NICKNAME, "car": "vehicle"}.get(" ".join(names), " ".join(names))
    value, said = s.span(phrase.start, phrase.end), s.span(place, phrase.end)
    if topic == NAME and owner.role and not owner.name:
        return [_link(s.cast.meet(replace(owner, name=value)), said)], phrase.end
    single = topic not in ("hobby", "hobbies", "passion", "favourite", NICKNAME)
    sure = not s[phrase.end - 1].can_be("ADJ") or s[end - 1].word not in ("job", "car", "phone", "hair", "eyes", "email")
    return [Clause(owner, f"has as {' '.join(names)}", value, said, topic, single, sure=sure)], phrase.end


def _predicate(s: Sentence, subjects: list[Mention], verbs: Verbs, start: int) -> tuple[list[Clause], int]:
    main = verbs.main
    if main.verb == "be" or main.word == "turned":
        first = s.skip_adverbs(verbs.end)
        if found := _identity(s, subjects[0], first, start):
            return ([] if verbs.negated or verbs.formerly or main.word in ("was", "were") else found[0]), found[1]
    phrases, end = _values(s, verbs)
    if main.verb in ("", *_passing(s, verbs)):
        return [], verbs.end
    anymore = any(s[i].word == "anymore" or s.span(i, i + 2) in ("any more", "any longer") for i in range(end, end + 3))
    verbs = replace(verbs, over=verbs.over or (verbs.negated and anymore))
    return [
        _clause(s, who, verbs, between, phrase, s.span(start, phrase.end))
        for who in subjects
        for between, phrase in phrases
        if not _is_empty(s, verbs, phrase)
    ], end


def _passing(s: Sentence, verbs: Verbs) -> list[str]:
    """The verb itself, if it is one of the moment. "Give up" and "come from" are not."""
    lasting = (verbs.main.verb, s[verbs.end].word) in (("give", "up"), ("give", "away"), ("come", "from"))
    return [verbs.main.verb] if verbs.main.of("passing") or (_lemma_of(verbs.main).of("passing") and not lasting) else []


def _lemma_of(token: Token) -> Token:
    return replace(token, word=token.verb or token.word)


def _identity(s: Sentence, who: Mention, place: int, start: int) -> tuple[list[Clause], int] | None:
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
        return [_link(s.cast.meet(replace(other[0], name=who.name)), s.span(start, other[1]))], other[1]
    end = s.name(place, expected=s[start - 2].word in ("hi", "hello", "hey") or s[start - 1].word in ("hi", "hello"))
    # "I'm Noor", but not "I'm Irish".
    if end > place and not s[end].is_content and not re.search("(ish|ese|ian|can|ic|im|ch)$", s[end - 1].word):
        if who.role and not who.name:
            return [_link(s.cast.meet(replace(who, name=s.span(place, end))), s.span(start, end))], end
        if who == SPEAKER and s[start].word == "i":
            return [Clause(who, "is called", s.span(place, end), s.span(start, end), NAME, True, sure=True)], end
    return None


def _values(s: Sentence, verbs: Verbs) -> tuple[list[tuple[list[Token], Phrase]], int]:
    """Each value, with the words that stand between the verb and it."""
    found: list[tuple[list[Token], Phrase]] = []
    between: list[Token] = []
    place = end = verbs.end
    while len(found) < MAX_VALUES and len(between) < 7:
        place = s.skip_adverbs(place)
        if s[place].of("prepositions") or s[place].word == "no":
            between.append(s[place])
            place += 1
            continue
        phrase = s.noun_phrase(place)
        if phrase is None or (found and s.has_subject(place)):
            break
        lead = [*between, *s.tokens[place : phrase.start]]
        whole = [*lead, *s.tokens[phrase.start : phrase.end]]
        if _leans(s, verbs, phrase):
            between, place = whole, phrase.end
            continue
        # After the first value, a phrase counts only if it names something, or says as what someone works.
        listed = bool(found) and between == found[-1][0][: len(between)] and s[place - 1].word in ("and", ",", "or")
        named = phrase.entity or s[phrase.end - 1].is_unknown or verbs.main.verb == "work"
        if not found or listed or (named and between[-1].word in ("at", "in", "as", "to", "for")):
            found.append((lead, phrase))
            end = phrase.end
            if phrase.entity and phrase.entity.role:
                s.cast.meet(phrase.entity)
        place = phrase.end
        after = place + (s[place].word == ",") + (s[place + (s[place].word == ",")].word in ("and", "or"))
        if after > place and _is_listed(s, place, after, phrase):
            place = after
        elif s[place].of("prepositions"):
            between = whole
        else:
            break
    return found, end


def _leans(s: Sentence, verbs: Verbs, phrase: Phrase) -> bool:
    """Whether the phrase belongs to the relation: "allergic to", "a fan of", "a job at", "to go"."""
    head, after = s[phrase.end - 1], s[phrase.end]
    if not after.of("prepositions") or not s.noun_phrase(phrase.end + 1):
        return False
    if verbs.main.verb == "be" and phrase.bare and head.can_be("ADJ") and s[phrase.start - 1].word not in ("in", "from"):
        return after.word in ("to", "of", "about", "on", "with", "at", "in")
    return (head.of("leaning") and after.word == "of") or head.word in ("job", "notice", "allergy", "go", "going", "listen", "listening")


def _is_listed(s: Sentence, place: int, after: int, last: Phrase) -> bool:
    """Whether what follows "and" or a comma is one more value, and not a new clause."""
    phrase = s.noun_phrase(after)
    if phrase is None or s.has_subject(after) or s[after].is_past:
        return False
    verbal = s[after].verb == s[after].word or (s[after].word.endswith("s") and s[after].verb)
    if verbal and (phrase.end - after > 1 or s[phrase.end].of("prepositions", "determiners", "possessives", "pointing")):
        return s[last.start - 1].word == "to"
    # A lone comma begins a list only if the list goes on.
    return s[after - 1].word != "," or s[phrase.end].word in (",", "and", "or")


def _is_empty(s: Sentence, verbs: Verbs, phrase: Phrase) -> bool:
    head = s[phrase.end - 1]
    if head.word in _ENDED_TOPICS and verbs.main.verb in ("quit", "leave", "lose"):
        return False
    return not phrase.entity and (head.of("empty") or (head.of("time_nouns") and verbs.main.verb not in ("like", "love")))


def _clause(s: Sentence, who: Mention, verbs: Verbs, between: list[Token], phrase: Phrase, said: str) -> Clause:
    main, value = verbs.main, s.span(phrase.start, phrase.end)
    passive = main.is_past and any(token.verb == "be" for token in verbs.tokens[:-1])
    verb = "have" if main.word == "got" and len(verbs.tokens) > 1 and not between[1:] else main.verb
    kept = [token.word for token in between if not token.of("determiners", "possessives") and token.word != "no"]
    plain = " ".join(["be"] * (passive and verb != "be") + [verb, *kept])
    shown = ["used to"] if verbs.formerly else [third_person(verbs.tokens[0])] if not verbs.over else ["no longer"]
    shown += [token.word for token in verbs.tokens[not (verbs.formerly or verbs.over) :]]
    shown += ["their" if token.word in ("my", "our") else s.text[token.start : token.end] for token in between]
    negated = verbs.negated or any(token.word == "no" for token in between)
    clause = Clause(who, " ".join(shown), value, said, plain, negated=negated, object=phrase.entity)
    if phrase.entity and not phrase.entity.role and (role := role_of(s[phrase.start].word)) and verb == "have":
        clause = replace(clause, object=s.cast.meet(Mention(phrase.entity.name, role, s[phrase.start].word, who)))
    named = phrase.bare or phrase.entity is not None
    for pattern, rule in relations("english"):
        if pattern.fullmatch(plain) and (named or not rule.get("named")):
            if "ends" in rule:
                topic = _ENDED_TOPICS.get(s[phrase.end - 1].word, "")
                return replace(clause, topic=topic, effect="ends", sure=True, subject=who) if not negated else clause
            negated = negated != rule.get("negated", False)
            clause = replace(clause, topic=rule.get("topic", plain), single=rule.get("single", False), negated=negated, sure=True)
            break
    if clause.topic == NAME and who.role and not who.name:
        return _link(s.cast.meet(replace(who, name=value)), said)
    if verbs.over:
        return replace(clause, effect="ends", topic="")
    past_state = verbs.tokens[0].word in ("was", "were", "lived", "worked", "had", "drove") and clause.topic != "origin"
    return replace(clause, effect="past") if verbs.formerly or past_state else clause
