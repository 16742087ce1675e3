"""Turns an English verb and its values into clauses, each with its topic."""

import re
from dataclasses import replace
from typing import Any

from deskmate.memory.claims import NAME, Effect, Mention
from deskmate.memory.reading.clause import CONSUMED, Clause, ending, loss, relations
from deskmate.memory.reading.english.forms import identity, role_link
from deskmate.memory.reading.english.phrases import Phrase, Sentence, Verbs
from deskmate.memory.reading.english.tokens import Token, past_tense, third_person
from deskmate.memory.reading.english.values import ENDED_TOPICS, is_empty, lemma_of, values_after
from deskmate.memory.reading.roles import role_of

_MISLAYS = ("leave", "drop", "lose", "close", "finish")  # these may also tell of one moment
_OVER = re.compile(r"(\w+ ){0,3}?(anymore|any more|any longer)\b")
_LAPSED = re.compile(r"(in|for) (\w+ ){0,2}(years?|months|ages)\b")
_ATTENDS = re.compile(
    r"(go|transfer|switch|move|change)( .+)? to|attend|(be|start|(be )?enroll?)( at| in)?|study( .+)? at"
)


def predicate(s: Sentence, subjects: list[Mention], verbs: Verbs, start: int) -> tuple[list[Clause], int]:
    main = verbs.main
    if main.verb == "be" or main.word in ("turned", "hit"):
        first = s.skip_adverbs(verbs.end)
        if found := identity(s, subjects[0], first, start):
            return ([] if verbs.negated or verbs.formerly or main.word in ("was", "were") else found[0]), found[1]
    phrases, end = values_after(s, verbs)
    said = s.span(start, verbs.end + 1)
    if s[verbs.end].word == "it" and _ends_it(s, verbs):
        return [ending(who, s.cast.thing, said) for who in subjects], verbs.end + 1
    if phrases and _ends_around(s, verbs, gone := phrases[0][1]):
        return [ending(who, s.span(gone.start, gone.end), s.span(start, gone.end + 1)) for who in subjects], gone.end
    if main.verb in ("", *_passing(s, verbs)):
        return [], verbs.end
    rest = " ".join(token.word for token in s.tokens[end : end + 6])
    phrases = [
        (between, phrase) for between, phrase in phrases if not s[phrase.end - 1].of("time_nouns") or not between
    ]
    after = phrases[-1][1].end if phrases else verbs.end
    lapsed = verbs.tokens[0].verb == "have" and main.is_past and _LAPSED.match(s.text[s[after].start :].lower())
    denied = verbs
    if verbs.negated and (_OVER.match(rest) or lapsed or (main.verb == "be" and s[end].word == "now")):
        verbs = replace(verbs, over=True, negated=False)
    bare = main.verb == main.word or verbs.over
    if not phrases and bare and lemma_of(main).of("pursuits") and not s[verbs.end].of("pointing"):
        lead = " ".join(
            [*map(third_person, verbs.tokens[:1][: len(verbs.tokens) - 1]), *(t.word for t in verbs.tokens[1:-1])]
        )
        effect: Effect = "ends" if verbs.over else "past" if verbs.formerly else "states"
        value, said = s.span(verbs.end - 1, verbs.end), s.span(start, verbs.end)
        relation, topic = "used to" if verbs.formerly else lead or "does", "" if verbs.over else "do"
        return [
            Clause(who, relation, value, said, topic, negated=verbs.negated, effect=effect, sure=True)
            for who in subjects
        ], end
    readings = [verbs, denied] if denied != verbs and main.word in CONSUMED else [verbs]
    return [
        clause
        for who in subjects
        for between, phrase in _joined(s, phrases)
        for reading in readings
        for clause in _clauses(s, who, reading, between, phrase, s.span(start, phrase.end))
    ], end


def _ends_it(s: Sentence, verbs: Verbs) -> bool:
    """Reads "I sold it" and "I gave it up", where the same message has said what "it" is."""
    verb = verbs.main.verb
    rule = _rule([verb, f"{verb} {s[verbs.end + 1].word}"], named=True, present=False)
    done = verbs.main.is_past or verb == "quit"
    return "ends" in rule and done and verb not in _MISLAYS and not verbs.negated and bool(s.cast.thing)


def _ends_around(s: Sentence, verbs: Verbs, phrase: Phrase) -> bool:
    """Reads "gave the piano away". A child is put to sleep as well as a pet, but only a pet "had to" be."""
    verb = verbs.main.verb
    particles = (s[phrase.end].word, s.span(phrase.end, phrase.end + 2))
    rule = _rule([f"{verb} {particle}" for particle in particles], named=True, present=False)
    meant = verb == "give" or (verb == "put" and s[verbs.end - 2].word == "to")
    return "ends" in rule and meant and verbs.main.word != "give" and not verbs.negated


def _joined(s: Sentence, phrases: list[tuple[list[Token], Phrase]]) -> list[tuple[list[Token], Phrase]]:
    """A companion makes no second fact: "a game with Deven" is one value, which names Deven."""
    if len(phrases) == 2 and not phrases[0][1].entity and s[phrases[0][1].end - 1].word not in ("job", "role"):
        (between, first), (_, second) = phrases
        if second.entity and second.bare and s.span(first.end, second.start) == "with":
            return [(between, replace(first, end=second.end, entity=second.entity))]
    return phrases


def _passing(s: Sentence, verbs: Verbs) -> list[str]:
    """The verb itself, if it is one of the moment. "Give up" and "come from" are not."""
    lasting = (verbs.main.verb, s[verbs.end].word) in (("give", "up"), ("give", "away"), ("come", "from"))
    return [verbs.main.verb] if (verbs.main.of("passing") or lemma_of(verbs.main).of("passing")) and not lasting else []


def _clauses(s: Sentence, who: Mention, verbs: Verbs, between: list[Token], phrase: Phrase, said: str) -> list[Clause]:
    main, value = verbs.main, s.span(phrase.start, phrase.end)
    passive = main.is_past and any(token.verb == "be" for token in verbs.tokens[:-1])
    verb = "have" if main.word == "got" and len(verbs.tokens) > 1 and not between[1:] else main.verb
    kept = [token.word for token in between if not token.of("determiners", "possessives") and token.word != "no"]
    plain = " ".join(["be"] * (passive and verb != "be") + [verb, *kept])
    shown = ["used to"] if verbs.formerly else [third_person(verbs.tokens[0])] if not verbs.over else ["no longer"]
    shown += [token.word for token in verbs.tokens[not (verbs.formerly or verbs.over) :]]
    shown += ["their" if token.word in ("my", "our") else s.text[token.start : token.end] for token in between]
    negated = verbs.negated or any(token.word == "no" for token in between)
    is_a = verb == "be" and not kept and not phrase.bare
    # "I hit" and "I did not win" may tell of one event, and "we" may be the two who are talking.
    once = (
        main.is_past
        or (past_tense(main).word == main.word and not main.of("pursuits"))
        or verbs.tokens[0].word == "did"
    )
    is_habit = verb != "be" and not once and (verbs.negated or verbs.tokens[0].word != "can")
    is_habit &= not said.lower().startswith("we ")
    goes_on = main.is_gerund and any(token.word == "been" for token in verbs.tokens)
    habitual = goes_on or (not main.is_gerund and (is_a or is_habit))
    clause = Clause(who, " ".join(shown), value, said, plain, negated=negated, object=phrase.entity, habitual=habitual)
    if phrase.entity and not phrase.entity.role and (role := role_of(s[phrase.start].word)) and verb == "have":
        clause = replace(clause, object=s.cast.meet(Mention(phrase.entity.name, role, s[phrase.start].word, who)))
    if who.name and phrase.entity and value.endswith(f" with {phrase.entity.name}") and not main.is_past:
        clause = replace(clause, sure=True)  # it ties two people together
    named = phrase.bare or phrase.entity is not None
    # "… and obsessed with dinosaurs" has left out its "is".
    forms = [plain, f"be {plain}"] if main.is_past else [plain]
    rule = _rule(forms, named, present=not main.is_past or passive)
    if "ends" in rule and not negated and (main.is_past or main.word == "quit" or rule.get("state")):
        return _ended(s, clause, verbs, phrase, rule)
    if is_empty(s, verbs, phrase):
        return []
    rule = _by_value(s.tokens[phrase.start : phrase.end], plain) or rule
    if rule and "ends" not in rule:
        topic, single = rule.get("topic", plain), rule.get("single", False)
        clause = replace(clause, topic=topic, single=single, negated=negated != rule.get("negated", False), sure=True)
        clause = replace(clause, swaps=rule.get("swaps", False))
    phrasal = s[phrase.end].word in ("up", "down", "out", "off")
    outing = main.is_past and not passive and not negated and not lemma_of(main).of("acquiring")
    if not verbs.over and ((outing and not clause.sure) or (phrasal and (verb == "keep" or not clause.sure))):
        return []  # "drove through Jasper", "keeping my spirits up"
    if clause.topic == NAME and who.role and not who.name:
        return [role_link(s.cast.meet(replace(who, name=value)), said)]
    if verbs.over:
        return [replace(clause, effect="ends", topic="", sure=True)]
    past_state = verbs.tokens[0].word in ("was", "were", "lived", "worked", "had", "drove") and clause.topic != "origin"
    if verbs.formerly or past_state:
        return [replace(clause, effect="past")]
    if clause.topic == "eat" and not negated and s[phrase.end - 1].of("meats"):
        return [ending(who, value, said, "diet"), clause] if s[phrase.end].word in ("again", "now") else [clause]
    return [clause]


def _ended(s: Sentence, clause: Clause, verbs: Verbs, phrase: Phrase, rule: dict[str, Any]) -> list[Clause]:
    placed = s[phrase.end].word in ("at", "in", "on", "off") and not s[phrase.end + 1].of("times", "time_nouns")
    whole = verbs.main.verb not in ("finish", "close")  # "finished the job" leaves no employer
    topic = rule["ends"] or ENDED_TOPICS.get(s[phrase.end - 1].word, "") * whole
    if verbs.main.verb in _MISLAYS and placed and topic != "work" and not s[phrase.end + 1].word.startswith("20"):
        return []  # "left my Pixel at home"
    if phrase.entity and phrase.entity.role and not phrase.entity.name:
        return loss(
            phrase.entity, clause.said, "" if verbs.main.verb in ("lose", "rehome", "give", "sell") else "couple"
        )
    if is_empty(s, verbs, phrase):
        return []
    ended = replace(clause, topic=topic, effect="ends", sure=True)
    return [ended, replace(clause, sure=True)] if rule.get("keeps") else [ended]


def _by_value(value: list[Token], plain: str) -> dict[str, Any]:
    """A rule for verbs as loose as "go to", where the value tells the topic."""
    named = len(value) > 1 and (value[-1].of("schools") or value[0].word == "university")
    if named and _ATTENDS.fullmatch(plain) and plain not in ("be", "start at"):
        return {"topic": "school", "single": True}
    if value[-1].of("diets") and plain in ("be", "go", "become", "turn", "switch to"):
        return {"topic": "diet", "single": True}
    return {}


def _rule(forms: list[str], named: bool, present: bool) -> dict[str, Any]:
    for pattern, rule in relations("english"):
        if any(map(pattern.fullmatch, forms)) and named >= rule.get("named", 0) and present >= rule.get("present", 0):
            return rule
    return {}
