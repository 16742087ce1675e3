"""Endings that have no object: "Rex ran away", "we broke up", "I got fired"."""

from typing import Any

from deskmate.memory.claims import SPEAKER, Mention
from deskmate.memory.reading.clause import Clause, ending, loss, relations
from deskmate.memory.reading.english.phrases import Sentence
from deskmate.memory.reading.english.values import ENDED_TOPICS

MAX_WORDS = 6


def read_ending(s: Sentence, place: int) -> tuple[list[Clause], int] | None:
    if not (s.opens_clause(place) or s[place].word in ("i", "we", "my", "our")):
        return None
    if (partner := _with_me(s, place)) and (found := _event(s, partner[1])) and found[0].get("ends") == "couple":
        return loss(partner[0], s.span(place, found[1]), "couple"), found[1]
    person = s.person(place)
    if person and (found := _event(s, person[1])):
        who, (rule, end) = person[0], found
        if s[end - 1].word == "quit" and s.cast.thing:  # "I played chess but I quit"
            return [ending(who, s.cast.thing, s.span(place, end))], end
        if not rule.get("lost"):
            return [ending(who, s.span(person[1], end), s.span(place, end), rule["ends"])], end
        return loss(who, s.span(place, end), rule.get("ends", "")), end
    thing = s.noun_phrase(place) if s[place].word not in ("a", "an", "his", "her", "their") else None
    # A noun phrase runs on into its verb, as in "my Volvo got".
    for cut in range(thing.start + 1, thing.end + 1) if thing else ():
        if thing and (found := _event(s, cut)) and found[0].get("things"):
            topic = ENDED_TOPICS.get(s[cut - 1].word, "") if s[place].of("possessives") else ""
            return [ending(SPEAKER, s.span(thing.start, cut), s.span(place, found[1]), topic)], found[1]
    return None


def _with_me(s: Sentence, place: int) -> tuple[Mention, int] | None:
    """The other one in "Jo and I" or "me and Jo"."""
    mine_first = s[place].word in ("me", "i") and s[place + 1].word == "and"
    start = place + 2 * mine_first
    end = s.name(start, expected=True)
    other = s.person(start) or ((Mention(s.span(start, end)), end) if end > start else None)
    if other is None or mine_first:
        return other
    return (other[0], other[1] + 2) if s[other[1]].word == "and" and s[other[1] + 1].word in ("i", "me") else None


def _event(s: Sentence, place: int) -> tuple[dict[str, Any], int] | None:
    """The rule that reads all that is said from here on, times and places aside."""
    said: list[str] = []
    for end in range(place + 1, place + MAX_WORDS + 1):
        token, after = s[end - 1], s[end]
        if not token.word[:1].isalnum():
            break
        if token.word in ("have", "has", "had") or (token.is_adverb and not token.of("prepositions")):
            continue
        said.append(token.word)
        rule = next(
            (rule for pattern, rule in relations("english", "endings") if pattern.fullmatch(" ".join(said))), None
        )
        timed = after.of("times") or any(s[i].of("time_nouns") for i in range(end + 1, end + 4))
        timed &= after.of("times", "determiners") or after.is_number or after.word in ("this", "in", "back", "after")
        goes_on = after.is_content or after.of("determiners", "possessives", "pointing", "prepositions")
        if rule and (
            timed or not goes_on or after.word in ("on", "because", "so") or s.span(end, end + 2) == "for good"
        ):
            return rule, end
    return None
