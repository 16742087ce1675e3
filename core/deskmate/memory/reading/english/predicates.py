"""Turns an English verb and its values into clauses, each with its topic."""

from dataclasses import replace
from typing import Any

from deskmate.memory.claims import NAME, Mention
from deskmate.memory.reading.clause import Clause, Effect, relations
from deskmate.memory.reading.english.forms import identity, role_link
from deskmate.memory.reading.english.phrases import Phrase, Sentence, Verbs
from deskmate.memory.reading.english.tokens import Token, third_person
from deskmate.memory.reading.english.values import ENDED_TOPICS, is_empty, lemma_of, values_after
from deskmate.memory.reading.roles import role_of


def predicate(s: Sentence, subjects: list[Mention], verbs: Verbs, start: int) -> tuple[list[Clause], int]:
    main = verbs.main
    if main.verb == "be" or main.word in ("turned", "hit"):
        first = s.skip_adverbs(verbs.end)
        if found := identity(s, subjects[0], first, start):
            return ([] if verbs.negated or verbs.formerly or main.word in ("was", "were") else found[0]), found[1]
    phrases, end = values_after(s, verbs)
    if main.verb in ("", *_passing(s, verbs)):
        return [], verbs.end
    if not phrases and main.verb == main.word and main.of("pursuits") and not s[verbs.end].of("pointing"):
        lead = " ".join(
            [*map(third_person, verbs.tokens[:1][: len(verbs.tokens) - 1]), *(t.word for t in verbs.tokens[1:-1])]
        )
        effect: Effect = "ends" if verbs.over else "past" if verbs.formerly else "states"
        value, said = s.span(verbs.end - 1, verbs.end), s.span(start, verbs.end)
        relation = "used to" if verbs.formerly else lead or "does"
        return [
            Clause(who, relation, value, said, "do", negated=verbs.negated, effect=effect, sure=True)
            for who in subjects
        ], end
    anymore = any(s[i].word == "anymore" or s.span(i, i + 2) in ("any more", "any longer") for i in range(end, end + 3))
    verbs = replace(verbs, over=verbs.over or (verbs.negated and anymore))
    return [
        _clause(s, who, verbs, between, phrase, s.span(start, phrase.end))
        for who in subjects
        for between, phrase in phrases
        if not is_empty(s, verbs, phrase)
    ], end


def _passing(s: Sentence, verbs: Verbs) -> list[str]:
    """The verb itself, if it is one of the moment. "Give up" and "come from" are not."""
    lasting = (verbs.main.verb, s[verbs.end].word) in (("give", "up"), ("give", "away"), ("come", "from"))
    return [verbs.main.verb] if verbs.main.of("passing") or (lemma_of(verbs.main).of("passing") and not lasting) else []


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
    is_a = verb == "be" and not kept and not phrase.bare
    is_habit = verb != "be" and not main.is_past and (verbs.negated or verbs.tokens[0].word != "can")
    goes_on = main.is_gerund and any(token.word == "been" for token in verbs.tokens)
    habitual = goes_on or (not main.is_gerund and (is_a or is_habit))
    clause = Clause(who, " ".join(shown), value, said, plain, negated=negated, object=phrase.entity, habitual=habitual)
    if phrase.entity and not phrase.entity.role and (role := role_of(s[phrase.start].word)) and verb == "have":
        clause = replace(clause, object=s.cast.meet(Mention(phrase.entity.name, role, s[phrase.start].word, who)))
    named = phrase.bare or phrase.entity is not None
    # "… and obsessed with dinosaurs" has left out its "is".
    forms = [plain, f"be {plain}"] if main.is_past else [plain]
    rule = _rule(forms, named, present=not main.is_past or passive)
    if "ends" in rule and not negated:
        return replace(clause, topic=ENDED_TOPICS.get(s[phrase.end - 1].word, ""), effect="ends", sure=True)
    if rule and "ends" not in rule:
        topic, single = rule.get("topic", plain), rule.get("single", False)
        clause = replace(clause, topic=topic, single=single, negated=negated != rule.get("negated", False), sure=True)
    if clause.topic == NAME and who.role and not who.name:
        return role_link(s.cast.meet(replace(who, name=value)), said)
    if verbs.over:
        return replace(clause, effect="ends", topic="")
    past_state = verbs.tokens[0].word in ("was", "were", "lived", "worked", "had", "drove") and clause.topic != "origin"
    return replace(clause, effect="past") if verbs.formerly or past_state else clause


def _rule(forms: list[str], named: bool, present: bool) -> dict[str, Any]:
    for pattern, rule in relations("english"):
        if any(map(pattern.fullmatch, forms)) and named >= rule.get("named", 0) and present >= rule.get("present", 0):
            return rule
    return {}
