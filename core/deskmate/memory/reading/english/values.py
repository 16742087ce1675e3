"""Finds what follows an English verb, and decides which of it is a value."""

from dataclasses import replace

from deskmate.memory.reading.english.phrases import MAX_WORDS, Phrase, Sentence, Verbs
from deskmate.memory.reading.english.tokens import Token

MAX_VALUES = 4
_TWO_SIDED = ("work", "study", "swap", "trade", "replace", "switch")
ENDED_TOPICS = {"job": "work", "company": "work", "car": "vehicle"}


def values_after(s: Sentence, verbs: Verbs) -> tuple[list[tuple[list[Token], Phrase]], int]:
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
        named = phrase.entity or s[phrase.end - 1].is_unknown or s[phrase.end - 1].of("schools")
        named = named or (verbs.main.verb in _TWO_SIDED and s[verbs.end].word != "on")
        if found and verbs.main.verb == "be" and not found[0][1].bare and s[place - 1].word == "at":
            named = named or (phrase.bare and not s[phrase.end - 1].of("empty"))  # "a nurse at mercy hospital"
        named = named and not s[phrase.end - 1].of("time_nouns")
        if not found or listed or (named and between[-1].word in ("at", "in", "as", "to", "for", "with")):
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
    """Whether the phrase belongs to the relation: "allergic to", "a fan of", "a job at", "listening to"."""
    head, after = s[phrase.end - 1], s[phrase.end]
    if not after.of("prepositions") or not s.noun_phrase(phrase.end + 1):
        return False
    if (head.of("leaning") and after.word == "of") or head.of("bridging"):
        return True
    if phrase.end - phrase.start == 1 and head.is_gerund and lemma_of(head).of("unfinished"):
        return True
    if verbs.main.verb in ("stop", "quit", "give") and head.is_gerund and after.word in ("in", "at", "with", "to"):
        return (
            phrase.end - phrase.start == 1
            and not s[phrase.end + 1].of("time_nouns")
            and not lemma_of(head).of("pursuits")
        )
    describes = verbs.main.verb == "be" and phrase.start == s.skip_adverbs(verbs.end) and head.can_be("ADJ")
    return describes and not head.of("empty") and after.word in ("to", "of", "about", "on", "with", "at", "in")


def _is_listed(s: Sentence, place: int, after: int, last: Phrase) -> bool:
    """Whether what follows "and" or a comma is one more value, and not a new clause."""
    phrase = s.noun_phrase(after)
    if phrase is None or s.has_subject(after) or s[after].is_past:
        return False
    verbal = s[after].verb == s[after].word or (s[after].word.endswith("s") and s[after].verb)
    if verbal and (
        phrase.end - after > 1 or s[phrase.end].of("prepositions", "determiners", "possessives", "pointing")
    ):
        return s[last.start - 1].word == "to"
    if s[after].of("pursuits") or s[after].of("possessives") or (s[after].is_gerund and not s[last.start].is_gerund):
        return False
    # A lone comma begins a list only if the list goes on.
    return s[after - 1].word != "," or s[phrase.end].word in (",", "and", "or")


def is_empty(s: Sentence, verbs: Verbs, phrase: Phrase) -> bool:
    head = s[phrase.end - 1]
    alone = phrase.end - phrase.start == 1
    if alone and (
        lemma_of(head).of("unfinished") or (not phrase.bare and head.can_be("ADJ") and s[phrase.end].word == "and")
    ):
        return True  # "making it better", "an amazing and moving day"
    before = s[phrase.start - 1].word
    purpose = s[phrase.start - 2].word in ("there", "here") and before == "to"  # "go there to relax"
    purpose |= before == "and" and s[phrase.start - 3].word == "to" and s[phrase.start - 4].word in ("there", "here")
    too_long = phrase.end - phrase.start >= MAX_WORDS and s[phrase.end].is_content
    if purpose or too_long or _is_cut_short(s, verbs, phrase):
        return True
    plural = s[phrase.end - 2].word.endswith("s") and s[phrase.end - 2].can_be("NOUN")
    if not alone and head.is_gerund and plural and s[phrase.end - 2].word != "'s":
        return True  # "charities fighting …"
    if s[phrase.end].word == "of" and not phrase.entity:
        return True  # "a piece of …"
    if verbs.main.word == "had" and not verbs.negated and not phrase.entity and not s[phrase.start].is_number:
        return True  # "had a picnic"
    if s[phrase.start].word in ("other", "fun", "much", "sure", "towards") or s[phrase.start + 1].word in (
        "sure",
        "time",
    ):
        return True
    if verbs.main.verb != "be" and not phrase.entity and head.can_be("ADV", "ADJ") and not head.can_be("NOUN", "VERB"):
        return True  # "running farther"
    if phrase.entity and not phrase.entity.name and verbs.main.verb not in ("have", "get", "live"):
        return True  # "took my son" is the start of something else
    if head.word in ENDED_TOPICS and verbs.main.verb in ("quit", "leave", "lose"):
        return False
    return not phrase.entity and (
        head.of("empty") or (head.of("time_nouns") and verbs.main.verb not in ("like", "love"))
    )


def _is_cut_short(s: Sentence, verbs: Verbs, phrase: Phrase) -> bool:
    """Whether the value is a verb that needs what follows it: "hearing about it", "to share this"."""
    first, after = s[phrase.start], s[phrase.end]
    infinitive = verbs.main.verb in ("like", "love", "hate") and s[phrase.start - 1].word == "to"
    if phrase.entity or lemma_of(first).of("pursuits") or not (first.is_gerund or infinitive):
        return False
    needs = (after.of("pointing", "possessives") and after.word != "so") or after.word in ("up", "about")
    return lemma_of(first).of("passing") or (phrase.end - phrase.start == 1 and needs)


def lemma_of(token: Token) -> Token:
    return replace(token, word=token.verb or token.word)
