"""Finds people, verbs and noun phrases in an English sentence. Each reader takes a place and says where it ended."""

from dataclasses import dataclass, replace

from deskmate.memory.claims import SPEAKER, Mention
from deskmate.memory.reading.clause import Cast
from deskmate.memory.reading.english.tokens import END, PRONOUNS, Token, past_tense, tokenize
from deskmate.memory.reading.roles import role_of
from deskmate.text import fold

MAX_WORDS = 5
_GENDERS = {"he": "he", "his": "he", "she": "she", "her": "she"}
_PLAIN_PARTICIPLES = ("come", "become", "run", "put", "read", "quit", "split", "hit", "set", "cut")


@dataclass(frozen=True)
class Verbs:
    tokens: tuple[Token, ...]  # auxiliaries, negation and the main verb
    end: int
    negated: bool
    over: bool  # "no longer"
    formerly: bool  # "used to"

    @property
    def main(self) -> Token:
        return [token for token in self.tokens if not token.of("negations")][-1]


@dataclass(frozen=True)
class Phrase:
    start: int  # after any article
    end: int
    bare: bool  # it has no article
    entity: Mention | None = None


class Sentence:
    def __init__(self, text: str, cast: Cast) -> None:
        self.text = text
        self.cast = cast
        self.tokens = tokenize(text)

    def __getitem__(self, place: int) -> Token:
        return self.tokens[place] if 0 <= place < len(self.tokens) else END

    def span(self, start: int, end: int) -> str:
        return self.text[self[start].start : self[end - 1].end] if start < end else ""

    def skip_adverbs(self, place: int) -> int:
        while self[place].is_adverb:
            place += 1
        return place

    def opens_clause(self, place: int) -> bool:
        before = self[place - 1]
        return not before.word[:1].isalnum() or before.of("joiners", "times") or before.is_adverb

    def name(self, place: int, expected: bool = False) -> int:
        """Where a name ends. One in lower case counts if it is known, or is `expected` and in no dictionary."""
        end = place
        while (token := self[end]).is_content and not token.is_number and not role_of(token.word) and end - place < 3:
            # The first word of a sentence has a capital anyway.
            capital = token.capital and (end > 0 or token.is_unknown or (self[1].of("human") and not token.is_gerund))
            odd = token.is_unknown or (not token.can_be("NOUN", "ADJ") and self[end + 1].word == "is")
            if not (capital or fold(token.word) in self.cast.known_names or (expected and odd)):
                break
            end += 1
        return end

    def person(self, place: int) -> tuple[Mention, int] | None:
        """Reads "I", "she", "Maya", "my older sister Maya" and "Maya's husband"."""
        word, owned = self[place].word, True
        if word in ("i", "we", "my", "our"):
            who: Mention | None = SPEAKER
            end, owned = place + 1, word in ("my", "our")
        elif word in _GENDERS:
            who, end, owned = self.cast.resolve(_GENDERS[word]), place + 1, word in ("his", "her")
        elif place == 0 and role_of(word) in ("mother", "father", "grandmother", "grandfather"):
            who, end = SPEAKER, place  # "Mum lives in Ripon"
        else:
            end = self.name(place)
            who, owned = Mention(self.span(place, end)) if end > place else None, False
        while who and (owned or self[end].word == "'s"):
            found = self._role(end + (not owned), who)
            if found is None:
                return None if owned else (who, end)
            (who, end), owned = found, False
        return (who, end) if who else None

    def _role(self, place: int, owner: Mention) -> tuple[Mention, int] | None:
        start = place
        while not role_of(self[place].word) or role_of(self[place + 1].word):
            if not self[place].is_content or place - start == 3:
                return None
            place += 1
        first = place + 1 + (self[place + 1].word in (",", "called", "named", "("))
        end = self.name(first, expected=self[place + 1].word != ",")
        if self[place + 1].word == "," and self[end].word not in (",", ".", "!", ""):
            end = first
        who = Mention(self.span(first, end), role_of(self[place].word), self.span(place, place + 1), owner)
        return who, (end + (self[end].word in (",", ")") and first > place + 1) if end > first else place + 1)

    def verbs(self, place: int, after_am: bool = False) -> Verbs | None:
        """None where no verb follows, or where it speaks of what might be."""
        found = [replace(END, word="am")] if after_am else []
        over = formerly = False
        while True:
            place = self.skip_adverbs(place)
            token, after = self[place], self[place + 1]
            last = next((verb for verb in reversed(found) if not verb.of("negations")), None)
            if not any(verb.of("negations") for verb in found) and (done := self._carried_out(place)):
                return Verbs(done[0], done[1], False, False, False)
            intends = after.word == "to" and token.word in ("going", "have", "has", "had", "got", "about")
            if token.of("unreal") or (intends and self[place + 2].verb == self[place + 2].word != "school"):
                return None
            if (token.word, after.word) in (("no", "longer"), ("used", "to")) and (not last or token.word == "no"):
                over, formerly, place = token.word == "no", token.word == "used", place + 2
            elif token.of("negations") or _continues(last, token):
                found.append(token)
                place += 1
            elif last is None:
                return None
            else:
                return Verbs(tuple(found), place, any(verb.of("negations") for verb in found), over, formerly)

    def _carried_out(self, place: int) -> tuple[tuple[Token, ...], int] | None:
        """Reads "had to sell" as "sold", and "started learning" as "am learning"."""
        first, second, third = self[place], self[place + 1], self[place + 2]
        if first.word in ("started", "began", "begun") and second.is_gerund and self.noun_phrase(place + 2):
            return (replace(first, word="am"), second), place + 2
        # To decide to stop is to stop, but to decide to move is not yet to move.
        decided = first.word == "decided" and third.word in ("quit", "stop", "drop")
        done = decided or (first.word, second.word) in (("had", "to"), ("managed", "to"), ("ended", "up"))
        return ((past_tense(third),), place + 3) if done and third.verb else None

    def noun_phrase(self, place: int) -> Phrase | None:
        if self[place].of("possessives") and (found := self.person(place)):
            who, end = found
            if self[end - 1].word in (",", ")"):
                end -= 1
            return Phrase(place + 1, end, False, who)
        start = place
        while self[start].of("determiners", "possessives") or (start > place and self[start].is_adverb):
            start += 1
        end = self._words_end(start)
        if self[end - 1].of("time_nouns") and end > start:
            end = self._before_time(start, end)
        end -= end > start + 1 and self[end - 1].word in ("best", "more", "please")
        if end == start:
            return None
        if self[end].word in ("called", "named") and self[end + 1].is_content:
            last = max(self.name(end + 1, expected=True), end + 2)
            return Phrase(start, last, False, Mention(self.span(end + 1, last)))
        if (
            self[end].word == ","
            and (last := self.name(end + 1)) > end + 1
            and self[last].word in (",", ".")
            and start > place
            and self[place].word != "the"  # "Love the quote, Sam" speaks to Sam
        ):
            return Phrase(start, last, False, Mention(self.span(end + 1, last)))
        named = self.name(start) > start and (self[end - 1].capital or self[end - 1].is_number)
        return Phrase(start, end, start == place, Mention(self.span(start, end)) if named else None)

    def _words_end(self, start: int) -> int:
        end = start
        while end - start < MAX_WORDS and (self[end].is_content or self._binds(start, end)):
            if end > start and self[end].word in ("called", "named"):
                break
            end += 1
        return end - (end > start and not self[end - 1].is_content)

    def _binds(self, start: int, place: int) -> bool:
        """Whether a small word stands inside a phrase."""
        before, token, after = self[place - 1], self[place], self[place + 1]
        if place > start and "of the" in (self.span(place, place + 2), self.span(place - 1, place + 1)):
            of = place - (token.word == "the")
            return self[of - 1].capital and self[of + 2].capital  # Lord of the Rings
        if not after.is_content:
            return False
        if place == start:
            return token.word == "one"
        return (
            token.word == "'s"
            or (token.word in ("of", "&") and before.capital and after.capital)  # Bank of England
            or (token.of("determiners") and place == start + 1 and self._is_action(start))  # playing the guitar
            or (
                token.word == "and"
                and before.can_be("ADJ")
                and not before.can_be("NOUN")
                and self[place + 2].is_content
            )
            or (token.word == "," and self[place - 2].of("determiners") and before.can_be("ADJ"))  # a safe, warm place
        )

    def _is_action(self, place: int) -> bool:
        return self[place].is_gerund or (self[place - 1].word == "to" and self[place].verb == self[place].word)

    def _before_time(self, start: int, end: int) -> int:
        """Cuts "two years" from "moved to Porto two years ago"."""
        cuts = (place for place in range(start, end) if self[place].is_number or self[place].of("determiners"))
        return next(cuts, end)

    def has_subject(self, place: int) -> bool:
        """Whether a new clause begins here."""
        if self[place].word in PRONOUNS:
            return True
        found = self.person(place) or (None, (phrase.end if (phrase := self.noun_phrase(place)) else place))
        asks = self[found[1] + 1].word in PRONOUNS  # "… and chess do you?"
        return (self[found[1]].of("auxiliaries", "unreal") and not asks) or bool(found[0] and self.verbs(found[1]))


def _continues(last: Token | None, token: Token) -> bool:
    """Whether `token` is the next verb of a group such as "have been living"."""
    if token.word == "'s" or token.of("times") or not (token.verb or token.of("auxiliaries")):
        return False
    if last is None:
        return not token.is_gerund
    if not last.of("auxiliaries"):
        return False
    if last.verb == "be":
        return token.is_gerund or token.is_past
    if last.verb == "have":
        return token.is_past or token.word in _PLAIN_PARTICIPLES
    # "I do like jazz" has a second verb, and "I do yoga" has none.
    return token.verb == token.word
